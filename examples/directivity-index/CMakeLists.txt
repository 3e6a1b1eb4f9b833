cmake_minimum_required(VERSION 3.25)
project(directivity-index LANGUAGES CXX)

find_package(soundrose 0.1 REQUIRED)
add_executable(directivity-index main.cpp)
target_link_libraries(directivity-index PRIVATE soundrose::core)
