soundrose_sources(sources)
add_library(soundrose_audio STATIC ${sources})
soundrose_expose(soundrose_audio audio)
target_link_libraries(
  soundrose_audio
  PUBLIC soundrose_signal
  PRIVATE miniaudio)
