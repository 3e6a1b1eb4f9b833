option(SOUNDROSE_FUZZ "Link the fuzzers with libFuzzer, which comes with Clang; see tools/sanitize.sh" OFF)
if(EMSCRIPTEN)
  return()
endif()

# One program holds every family of parsers, and its environment picks one. In other builds it is only compiled.
soundrose_sources(sources)
if(SOUNDROSE_FUZZ)
  add_executable(soundrose-fuzz ${sources})
  target_link_options(soundrose-fuzz PRIVATE -fsanitize=fuzzer)
  # Coverage slows arithmetic down, so only the parsers have it.
  target_compile_options(soundrose_io PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(soundrose_sofa PRIVATE -fsanitize=fuzzer-no-link)
else()
  add_library(soundrose-fuzz OBJECT ${sources})
endif()
soundrose_expose(soundrose-fuzz fuzz)
target_include_directories(soundrose-fuzz PRIVATE "${PROJECT_BINARY_DIR}/include/soundrose-tests")
target_link_libraries(soundrose-fuzz PRIVATE soundrose::core)
