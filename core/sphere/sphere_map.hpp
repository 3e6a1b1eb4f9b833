#pragma once

#include "soundrose/sphere/grids.hpp"

namespace soundrose {

/// Slowly varying quantities, held every 5 degrees and interpolated in between. Unlike an expansion in harmonics,
/// it never rings: a value stays within its neighbours' range.
struct SphereMap {
  Matrix values;  ///< A row for each point of nodes(), a column a quantity.

  static const RingGrid& nodes();

  [[nodiscard]] SphereMap column(int index) const { return {values.col(index)}; }

  /// A row a direction.
  [[nodiscard]] Matrix at(DirectionSpan directions) const;
  [[nodiscard]] Matrix at(const RingGrid& grid) const;
};

}  // namespace soundrose
