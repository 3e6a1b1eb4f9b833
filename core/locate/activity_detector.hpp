#pragma once

#include "soundrose/locate/noise_floor.hpp"

namespace soundrose {

/// Tells when a sound stands out from the steady noise. It allocates only when built.
class ActivityDetector {
 public:
  /// It is given the mean power in `bins` once in each of their hops.
  explicit ActivityDetector(const Bins& bins);

  struct Reading {
    float excess_db = 0;        ///< How far the bins of a voice stand above the noise, on average.
    float broad_excess_db = 0;  ///< The same over all bins.
    float energy = 0;           ///< Above the noise.
  };

  Reading read(const Eigen::ArrayXf& power, Scene scene);

 private:
  NoiseFloor floor_;
  Eigen::ArrayXf emphasis_;
  Eigen::ArrayXf threshold_;
  Eigen::ArrayXf excess_db_;
};

}  // namespace soundrose
