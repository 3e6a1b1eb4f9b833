# What only the window and the page need.

soundrose_fetch(imgui github.com/ocornut/imgui v1.90.1)
soundrose_source_library(imgui "${imgui_SOURCE_DIR}" imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
                         backends/imgui_impl_opengl3.cpp)
# A heatmap has more vertices than 16 bits count, and WebGL cannot offset them.
target_compile_definitions(imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS ImDrawIdx=unsigned IMGUI_DISABLE_DEBUG_TOOLS
                                        IMGUI_DISABLE_OBSOLETE_KEYIO)
target_compile_options(imgui PRIVATE ${SOUNDROSE_FOR_SIZE})

soundrose_fetch(implot github.com/epezent/implot v0.16)
soundrose_source_library(implot "${implot_SOURCE_DIR}" implot.cpp implot_items.cpp)
target_compile_definitions(implot PRIVATE "IMPLOT_CUSTOM_NUMERIC_TYPES=(float)(double)")
target_compile_options(implot PRIVATE ${SOUNDROSE_FOR_SIZE})
target_link_libraries(implot PUBLIC imgui)

if(EMSCRIPTEN)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
else()
  set(OpenGL_GL_PREFERENCE LEGACY)
  find_package(OpenGL)
  find_package(glfw3 3.3 CONFIG)
  if(NOT OPENGL_FOUND OR NOT glfw3_FOUND)
    message(FATAL_ERROR "The viewer needs OpenGL and GLFW. On Debian: apt-get install libgl-dev libglfw3-dev. "
                        "Or leave it out with -DSOUNDROSE_VIEWER=OFF.")
  endif()
  target_sources(imgui PRIVATE "${imgui_SOURCE_DIR}/backends/imgui_impl_glfw.cpp")
  target_compile_definitions(imgui PUBLIC GL_GLEXT_PROTOTYPES)
  target_link_libraries(imgui PUBLIC glfw OpenGL::GL)
endif()

find_file(
  SOUNDROSE_FONT DejaVuSans.ttf
  PATHS ${CMAKE_PREFIX_PATH} /usr/share/fonts
  PATH_SUFFIXES fonts truetype/dejavu dejavu-sans-fonts TTF
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT SOUNDROSE_FONT)
  message(FATAL_ERROR "The viewer needs DejaVuSans.ttf. On Debian: apt-get install fonts-dejavu-core. "
                      "Or give its path with -DSOUNDROSE_FONT=.")
endif()

# The whole font is a quarter of what the first view may weigh, so only the letters of ui/kit/theme.cpp are kept.
find_program(SOUNDROSE_FONT_SUBSETTER pyftsubset NO_CMAKE_FIND_ROOT_PATH)
set(SOUNDROSE_EMBEDDED_FONT "${PROJECT_BINARY_DIR}/font/DejaVuSans.ttf")
set(make_font "${CMAKE_COMMAND}" -E copy "${SOUNDROSE_FONT}" "${SOUNDROSE_EMBEDDED_FONT}")
if(SOUNDROSE_FONT_SUBSETTER)
  set(make_font "${SOUNDROSE_FONT_SUBSETTER}" "${SOUNDROSE_FONT}" "--output-file=${SOUNDROSE_EMBEDDED_FONT}"
                --unicodes=20-17F,250-2FF,370-45F,2010-209F,2190-21BB,2200-2265,25A0-25D1 --no-hinting
                --drop-tables+=FFTM,GDEF,GPOS,GSUB,MATH,kern)
endif()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/font")
execute_process(COMMAND ${make_font} COMMAND_ERROR_IS_FATAL ANY)
