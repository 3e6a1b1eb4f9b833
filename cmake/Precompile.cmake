# Parsing Eigen and the standard library takes half the time of a typical source, so ./dev parses them once.
# CMake's own precompiled headers hold their build folder's path, which defeats ccache across checkouts. These are kept
# in the shared cache instead. Nothing there notices a changed system header, so they are for pinned tools only.
option(SOUNDROSE_PRECOMPILE "Precompile the common headers into SOUNDROSE_CACHE; for tools that never change in place" OFF)

# Sets `header` to a file beside which lies its compiled form for these flags.
function(soundrose_precompiled_header header)
  set(content "")
  foreach(name algorithm array format functional map memory optional span string vector Eigen/Core)
    string(APPEND content "#include <${name}>\n")
  endforeach()
  set(command "${CMAKE_CXX_COMPILER}" ${ARGN})
  set(extension gch)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(APPEND command -fpch-instantiate-templates -Xclang -fno-pch-timestamp)
    set(extension pch)
  endif()
  string(SHA256 key "${content} ${command}")
  string(SUBSTRING "${key}" 0 10 key)
  set(path "${SOUNDROSE_CACHE}/precompiled/${key}/common.hpp")
  set(${header} "${path}" PARENT_SCOPE)

  file(LOCK "${path}.lock" GUARD FUNCTION)
  if(NOT EXISTS "${path}.${extension}.sum")
    file(WRITE "${path}" "${content}")
    execute_process(COMMAND ${command} -x c++-header -c "${path}" -o "${path}.${extension}" COMMAND_ERROR_IS_FATAL ANY)
    # ccache reads this in place of the large file.
    file(WRITE "${path}.${extension}.sum" "${key}")
  endif()
endfunction()

# Call it last, when every target has its options.
function(soundrose_precompile_headers)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} -std=c++${CMAKE_CXX_STANDARD}")
  get_target_property(eigen soundrose_uses::eigen INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM SOUNDROSE_EIGEN_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)
  get_property(targets GLOBAL PROPERTY SOUNDROSE_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(options ${target} COMPILE_OPTIONS)
    soundrose_precompiled_header(header ${flags} ${options} ${definitions} -isystem "${eigen}")
    target_compile_options(${target} PRIVATE "SHELL:-include \"${header}\"")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      target_compile_options(${target} PRIVATE -fpch-preprocess -Winvalid-pch)
    endif()
  endforeach()
endfunction()
