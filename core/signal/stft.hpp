#pragma once

#include "soundrose/signal/fft.hpp"
#include "soundrose/signal/sound.hpp"

namespace soundrose {

/// A streaming short-time Fourier transform with Hann frames. It allocates only when built.
/// White noise of unit variance has unit power in every bin.
class Stft {
 public:
  Stft(int channels, int size, int hop);

  /// Calls `on_frame(spectra)` for each frame that `block` completes; `spectra` has a row a bin, a column a channel.
  template <class OnFrame>
  void push(const SampleView& block, const OnFrame& on_frame) {
    for (Eigen::Index done = 0; done < block.cols();) {
      const Eigen::Index count = std::min(block.cols() - done, held_.rows() - filled_);
      held_.middleRows(filled_, count) = block.middleCols(done, count).transpose();
      done += count;
      filled_ += count;
      if (filled_ == held_.rows()) on_frame(transform());
    }
  }

  /// Drops the samples of the unfinished frame.
  void restart() { filled_ = 0; }

  [[nodiscard]] int size() const { return fft_.size(); }
  [[nodiscard]] int hop() const { return hop_; }

 private:
  const Eigen::MatrixXcf& transform();

  RealFft fft_;
  int hop_;
  Eigen::ArrayXf window_;
  Eigen::ArrayXf windowed_;
  Eigen::MatrixXf held_;  ///< A column a channel.
  Eigen::Index filled_ = 0;
  Eigen::MatrixXcf spectra_;
};

}  // namespace soundrose
