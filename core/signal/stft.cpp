#include "soundrose/signal/stft.hpp"

#include <algorithm>
#include <numbers>

#include <kiss_fftr.h>

namespace soundrose {
namespace {

using Eigen::Index;

/// The channels that one transform takes: 4 where KissFFT has vector instructions (see CMakeLists.txt), else 1.
constexpr int group_size = sizeof(kiss_fft_scalar) / sizeof(float);
using Group = Eigen::Matrix<float, group_size, 1>;

}  // namespace

Stft::Stft(int channels, int size, int hop)
    : hop_(hop),
      held_(Eigen::MatrixXf::Zero((channels + group_size - 1) / group_size * group_size, size)),
      windowed_(group_size * size),
      transformed_(group_size * (size + 2)),
      spectra_(size / 2 + 1, channels) {
  const auto count = static_cast<float>(size);
  window_ = (Eigen::ArrayXf::LinSpaced(size, 0, count - 1) * (std::numbers::pi_v<float> / count)).sin().square();
  window_ /= window_.matrix().norm();
  std::size_t bytes = 0;
  kiss_fftr_alloc(size, 0, nullptr, &bytes);
  plan_.resize(static_cast<Index>(bytes / sizeof(float)) + 1);
  kiss_fftr_alloc(size, 0, plan_.data(), &bytes);
}

Index Stft::hold(const SampleView& block) {
  const Index count = std::min({block.cols(), size() - filled_, size() - next_});
  if (block.rows() == held_.rows() && block.outerStride() == held_.rows()) {
    std::copy_n(block.data(), count * held_.rows(), held_.col(next_).data());
  } else {
    for (Index channel = 0; channel < block.rows(); ++channel) {
      held_.row(channel).segment(next_, count) = block.row(channel).head(count);
    }
  }
  filled_ += count;
  next_ = (next_ + count) % size();
  return count;
}

const Eigen::MatrixXcf& Stft::transform() {
  const Index stride = held_.rows();
  for (Index first = 0; first < spectra_.cols(); first += group_size) {
    const auto weigh = [&](Index to, Index from, Index count) {
      float* const target = windowed_.data() + to * group_size;
      const float* const source = &held_(first, from);
      const float* const weights = window_.data() + to;
      for (Index instant = 0; instant < count; ++instant) {
        Group::Map(target + instant * group_size) = weights[instant] * Group::Map(source + instant * stride);
      }
    };
    weigh(0, next_, size() - next_);
    weigh(size() - next_, 0, next_);
    kiss_fftr(reinterpret_cast<kiss_fftr_cfg>(plan_.data()), reinterpret_cast<const kiss_fft_scalar*>(windowed_.data()),
              reinterpret_cast<kiss_fft_cpx*>(transformed_.data()));
    for (Index lane = 0; lane < std::min<Index>(group_size, spectra_.cols() - first); ++lane) {
      const float* source = transformed_.data() + lane;
      for (std::complex<float>& bin : spectra_.col(first + lane)) {
        bin = {source[0], source[group_size]};
        source += 2 * group_size;
      }
    }
  }
  filled_ -= hop_;
  return spectra_;
}

}  // namespace soundrose
