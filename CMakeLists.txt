cmake_minimum_required(VERSION 3.25)
project(
  soundrose
  VERSION 0.1.0
  DESCRIPTION "Directivity balloons and talker localization"
  LANGUAGES C CXX)

option(SOUNDROSE_VIEWER "Build the window, or the page under Emscripten" ON)
option(SOUNDROSE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})

if(DEFINED ENV{SOUNDROSE_CACHE})
  set(default_cache "$ENV{SOUNDROSE_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache "$ENV{XDG_CACHE_HOME}/soundrose")
else()
  set(default_cache "$ENV{HOME}/.cache/soundrose")
endif()
set(SOUNDROSE_CACHE "${default_cache}" CACHE PATH "Where built dependencies are kept")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Flags.cmake)
include(cmake/Layers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Precompile.cmake)
include(cmake/Licences.cmake)

add_subdirectory(core)
if(SOUNDROSE_VIEWER)
  include(cmake/Viewer.cmake)
  add_subdirectory(ui)
endif()
if(NOT EMSCRIPTEN)
  add_subdirectory(native)
  include(cmake/Install.cmake)
elseif(SOUNDROSE_VIEWER)
  add_subdirectory(web)
endif()
if(SOUNDROSE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SOUNDROSE_PRECOMPILE)
  soundrose_precompile_headers()
endif()
