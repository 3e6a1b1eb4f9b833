#pragma once

#include <utility>

#include "soundrose/locate/noise_floor.hpp"
#include "soundrose/signal/stft.hpp"

namespace soundrose {

/// Tells when one microphone's sound stands out from the noise. It allocates only when built.
class ActivityDetector {
 public:
  explicit ActivityDetector(int sample_rate_hz);

  struct Reading {
    float excess_db = 0;  ///< How far the bins stand above the noise, on average, in the frame where that is most.
    float energy = 0;     ///< Above the noise.
  };

  void push(const SampleView& one_channel, Scene scene);

  /// What was heard since the last call.
  Reading take() { return std::exchange(reading_, {}); }

 private:
  Bins bins_;
  Stft stft_;
  NoiseFloor floor_;
  Eigen::ArrayXf frame_power_;
  Eigen::ArrayXf power_;
  Reading reading_;
};

}  // namespace soundrose
