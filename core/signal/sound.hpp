#pragma once

#include <Eigen/Core>

namespace soundrose {

/// A row a channel and a column an instant, so the samples lie interleaved. Full scale is 1.
using Samples = Eigen::MatrixXf;
using SampleView = Eigen::Ref<const Samples>;

struct Sound {
  int sample_rate_hz = 0;
  Samples samples;

  [[nodiscard]] double duration_s() const { return static_cast<double>(samples.cols()) / sample_rate_hz; }
};

}  // namespace soundrose
