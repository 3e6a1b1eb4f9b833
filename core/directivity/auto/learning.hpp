#pragma once

#include "soundrose/directivity/auto/band_model.hpp"

namespace soundrose::automatic {

struct Model {
  Kernel kernel;
  BandModel bands;
  Vector reference_shares;  ///< By band, how much of the reference's shape the levels hold: 1 for the same source.
};

/// Maximises the marginal likelihood of a sample of the cells, under mild priors. The cells' levels and
/// `reference_db`, which has their shape and is zero where there is no reference, have a mean near zero.
Model learn(const Cells& cells, const MatrixView& reference_db);

}  // namespace soundrose::automatic
