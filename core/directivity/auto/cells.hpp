#pragma once

#include "soundrose/directivity/pattern.hpp"

namespace soundrose::automatic {

/// Unit vectors, one a row.
using Units = Eigen::MatrixX3d;

/// How well a level repeats when its SNR is high, as a variance in dB squared: Bellows and Katz, section 4.2.
inline constexpr double repeatability = 0.25;

/// How much each level counts: 1 at a high SNR, a half at 10 dB, and 0 where it is missing.
Matrix snr_weights(const Pattern& pattern);

/// What the process is fitted to. A cell is a measured direction or, on a very dense grid, the mean of a few.
struct Cells {
  Units units;
  Vector counts;  ///< How many directions each holds.

  // A column a band.
  Matrix levels_db;       ///< 0 where nothing was measured.
  Matrix extra_variance;  ///< What a poor SNR adds to the noise, in dB squared; vast where nothing was measured.

  std::vector<int> of_row;   ///< The cell of each of the pattern's directions.
  std::vector<bool> copies;  ///< Whether each cell only repeats an earlier one's mirror image.
  bool symmetric = false;    ///< The whole pattern was mirrored, and only one side is kept.

  [[nodiscard]] Index size() const { return units.rows(); }

  /// The levels at some cells, with those that count for little moved towards their neighbours'.
  [[nodiscard]] Matrix filled_levels_db(std::span<const int> rows) const;

  /// From 0 to 1, like snr_weights.
  [[nodiscard]] Eigen::ArrayXXd trust() const { return repeatability / (repeatability + extra_variance.array()); }
};

Cells gather_cells(DirectionSpan directions, const MatrixView& levels_db, const MatrixView& weights);

}  // namespace soundrose::automatic
