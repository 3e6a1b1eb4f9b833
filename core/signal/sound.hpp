#pragma once

#include <Eigen/Core>

#include "soundrose/base/error.hpp"
#include "soundrose/base/limits.hpp"

namespace soundrose {

/// A row a channel and a column an instant, so the samples lie interleaved. Full scale is 1.
using Samples = Eigen::MatrixXf;
using SampleView = Eigen::Ref<const Samples>;

struct Sound {
  int sample_rate_hz = 0;
  Samples samples;

  [[nodiscard]] double duration_s() const { return static_cast<double>(samples.cols()) / sample_rate_hz; }
};

inline void require_valid_sample_rate(int sample_rate_hz) {
  if (sample_rate_hz < limits::lowest_sample_rate_hz || sample_rate_hz > limits::highest_sample_rate_hz) {
    throw InputError("Its sample rate is {} Hz, but it must be from {} to {} Hz.", sample_rate_hz,
                     limits::lowest_sample_rate_hz, limits::highest_sample_rate_hz);
  }
}

}  // namespace soundrose
