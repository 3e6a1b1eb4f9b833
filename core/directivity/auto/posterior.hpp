#pragma once

#include "soundrose/base/progress.hpp"
#include "soundrose/directivity/auto/learning.hpp"

namespace soundrose::automatic {

/// What the process believes, given the cells. Each matrix has a column a band.
struct Posterior {
  Matrix levels_db;  ///< At the targets.
  Matrix variances;  ///< At the nodes, in dB squared.
  Matrix shifts_db;  ///< How much each cell's residual grows when the cell is left out.
  double noise = 0;  ///< A measurement's variance.
};

/// There may be no nodes.
Posterior condition(const Cells& cells, Model model, const Units& targets, const Units& nodes,
                    const Progress& progress);

}  // namespace soundrose::automatic
