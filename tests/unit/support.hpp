#pragma once

#include <ostream>

#include <doctest/doctest.h>

#include "soundrose/base/error.hpp"
#include "soundrose/sphere/direction.hpp"

namespace soundrose::testing {

inline Direction towards(double azimuth_deg, double elevation_deg = 0) {
  return Direction::from_azimuth_elevation(degrees(azimuth_deg), degrees(elevation_deg));
}

/// The message of the InputError that `work` throws, or "no error".
template <class Work>
doctest::String error_of(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// How many times this thread has asked for heap memory.
long allocations();

}  // namespace soundrose::testing
