#pragma once

#include "soundrose/signal/stft.hpp"

namespace soundrose {

/// A row a bin and a column a channel. A channel's bins add up to its mean square.
struct CrossSpectra {
  Eigen::ArrayXXd powers;  ///< G_yy
  Eigen::ArrayXXcd cross;  ///< G_xy, with x the reference.
  int frames = 0;
};

/// Welch's estimate, from Hann frames that overlap by half, of each channel's spectrum and its cross-spectrum with a
/// reference channel. Its memory does not grow with the sound's length.
class Welch {
 public:
  /// `lag` is by how many samples the other channels hear the sound after the reference. They are aligned first,
  /// because a lag within a frame would pass for noise.
  Welch(int channels, int reference, int size, int lag = 0);

  void push(const SampleView& block);
  [[nodiscard]] CrossSpectra spectra() const;

 private:
  void add_frame(const Eigen::MatrixXcf& frame);

  Stft stft_;
  int reference_;
  int lag_;
  Samples held_;

  // Single precision is quicker, and holds the latest frames; the totals keep long sounds exact.
  Eigen::ArrayXXf recent_squares_;  ///< Of the real and imaginary parts in turn.
  Eigen::ArrayXXcf recent_cross_;
  Eigen::ArrayXXd total_squares_;
  Eigen::ArrayXXcd total_cross_;
  int frames_ = 0;
};

/// The lag that is left in the spectra, in samples, taken over all channels but the reference.
int remaining_lag(const CrossSpectra& spectra, int reference);

}  // namespace soundrose
