#pragma once

#include "soundrose/directivity/fit.hpp"

namespace soundrose {

/// The figures that acousticians ask for, in one band.
struct BandMetrics {
  double band_hz = 0;
  Direction main_lobe;
  double directivity_factor = 1;  ///< Q of eq. 23 at the main lobe.
  double directivity_index_db = 0;
  double front_index_db = 0;  ///< The same towards the front, as loudspeaker data sheets give it.

  /// Between the points 6 dB down, on the great circles through the main lobe. Empty if the level never falls so far.
  std::optional<Angle> horizontal_beamwidth;
  std::optional<Angle> vertical_beamwidth;

  double front_to_back_db = 0;

  // Root mean squares over the measured points, each by its weight; NaN for a fit without diagnostics.
  double residual_db = missing;
  double cross_validated_db = missing;

  double inferred_share = 0;
};

std::vector<BandMetrics> band_metrics(const Fit& fit);

}  // namespace soundrose
