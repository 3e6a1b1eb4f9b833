soundrose_core_layer(ABOVE directivity locate USES soundrose_uses::json miniaudio)
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/arrays/*.json")
soundrose_embed(soundrose_io array_preset_files ${presets})

# HDF5 is large, so sofa/ is a library of its own. A program does without it by defining those functions of
# sofa.hpp and sofa_responses.hpp that it reaches.
get_target_property(io_sources soundrose_io SOURCES)
file(GLOB sofa_sources sofa/*.cpp)
list(REMOVE_ITEM io_sources ${sofa_sources})
set_target_properties(soundrose_io PROPERTIES SOURCES "${io_sources}")
add_library(soundrose_sofa STATIC ${sofa_sources})
soundrose_expose(soundrose_sofa soundrose/io)
target_compile_definitions(soundrose_sofa PRIVATE SOUNDROSE_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  soundrose_sofa
  PUBLIC soundrose_directivity soundrose_array
  PRIVATE soundrose_uses::hdf5)
# A linker reads its libraries once, so the caller comes first.
target_link_libraries(soundrose_core INTERFACE soundrose_io soundrose_sofa)
