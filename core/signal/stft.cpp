#include "soundrose/signal/stft.hpp"

#include <algorithm>
#include <numbers>

namespace soundrose {

Stft::Stft(int channels, int size, int hop)
    : fft_(size), hop_(hop), windowed_(size), held_(size, channels), spectra_(fft_.bins(), channels) {
  const auto count = static_cast<float>(size);
  window_ = (Eigen::ArrayXf::LinSpaced(size, 0, count - 1) * (std::numbers::pi_v<float> / count)).sin().square();
  window_ /= window_.matrix().norm();
}

const Eigen::MatrixXcf& Stft::transform() {
  for (Eigen::Index channel = 0; channel < held_.cols(); ++channel) {
    float* const samples = held_.col(channel).data();
    windowed_ = held_.col(channel).array() * window_;
    fft_.forward(windowed_.data(), spectra_.col(channel).data());
    std::copy(samples + hop_, samples + size(), samples);
  }
  filled_ -= hop_;
  return spectra_;
}

}  // namespace soundrose
