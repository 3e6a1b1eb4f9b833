#pragma once

#include "soundrose/directivity/measure/measure.hpp"

namespace soundrose {

/// One take's spectra: a row a bin, and a column for each of the rig's microphones.
struct TakeResponse {
  int sample_rate_hz = 0;
  double bin_hz = 0;
  Eigen::ArrayXd reference;  ///< G_xx
  Eigen::ArrayXXf gains;     ///< |H|^2 of eq. 1, calibrated.
  Eigen::ArrayXXf noises;    ///< The power that the reference does not explain, on the same scale.
};

/// Streams one take. `lag` is the rig's lag behind the reference microphone in samples: a guess going in, and what
/// was found coming out. A wrong guess costs a second reading.
TakeResponse read_response(const Take& take, const MeasureSettings& settings, const OpenRecording& open, int& lag,
                           Warnings& warnings, const std::function<void()>& on_block);

}  // namespace soundrose
