# What the tests assert on once, and the benchmark measures many times.
add_library(soundrose_scenes STATIC tracking_scenes.cpp)
soundrose_expose(soundrose_scenes scenes)
target_link_libraries(soundrose_scenes PUBLIC soundrose::core)
