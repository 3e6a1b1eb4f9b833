#pragma once

#include <cmath>
#include <cstdint>

#include "soundrose/base/units.hpp"

namespace soundrose {

/// SplitMix64. Unlike the standard distributions, it draws the same numbers natively and in the browser.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  double uniform(double low = 0, double high = 1) {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return low + (high - low) * static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
  }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(uniform(0, 2 * pi));
  }

 private:
  std::uint64_t state_;
};

}  // namespace soundrose
