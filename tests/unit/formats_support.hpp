#pragma once

#include "soundrose/directivity/pattern.hpp"
#include "unit/support.hpp"

namespace soundrose::testing {

/// The level at exactly this direction, or NaN if the pattern has none there.
inline double level_towards(const Pattern& pattern, const Direction& direction, Index band = 0) {
  for (Index row = 0; row < pattern.levels_db.rows(); ++row) {
    if (pattern.directions[row].angle_to(direction) < degrees(0.001)) return pattern.levels_db(row, band);
  }
  return missing;
}

}  // namespace soundrose::testing
