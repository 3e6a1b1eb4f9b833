soundrose_core_layer(USES soundrose_uses::fast_float)
target_link_libraries(soundrose_base PUBLIC soundrose_uses::eigen)
target_compile_features(soundrose_base PUBLIC cxx_std_20)
# Eigen's alignment would otherwise follow each user's compiler flags.
target_compile_definitions(soundrose_base PUBLIC EIGEN_MAX_ALIGN_BYTES=32 EIGEN_MAX_STATIC_ALIGN_BYTES=32)
if(NOT EMSCRIPTEN)
  target_link_libraries(soundrose_base PRIVATE Threads::Threads)
endif()
