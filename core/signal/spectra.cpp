#include "soundrose/signal/spectra.hpp"

namespace soundrose {

using Eigen::Index;

Welch::Welch(int channels, int reference, int size, int lag)
    : stft_(channels, size, size / 2),
      reference_(reference),
      lag_(lag),
      held_(channels, 0),
      recent_squares_(Eigen::ArrayXXf::Zero(size + 2, channels)),
      recent_cross_(Eigen::ArrayXXcf::Zero(size / 2 + 1, channels)) {}

void Welch::add_frame(const Eigen::MatrixXcf& frame) {
  recent_squares_ +=
      Eigen::ArrayXXf::Map(reinterpret_cast<const float*>(frame.data()), 2 * frame.rows(), frame.cols()).square();
  for (Index channel = 0; channel < frame.cols(); ++channel) {
    recent_cross_.col(channel) += frame.col(channel).array() * frame.col(reference_).array().conjugate();
  }
  constexpr int most_recent = 128;
  if (++frames_ % most_recent != 0) return;
  if (total_squares_.size() == 0) {
    total_squares_.setZero(recent_squares_.rows(), frame.cols());
    total_cross_.setZero(frame.rows(), frame.cols());
  }
  total_squares_ += recent_squares_.cast<double>();
  total_cross_ += recent_cross_.cast<std::complex<double>>();
  recent_squares_.setZero();
  recent_cross_.setZero();
}

void Welch::push(const SampleView& block) {
  const auto on_frame = [this](const Eigen::MatrixXcf& frame) { add_frame(frame); };
  if (lag_ == 0) {
    stft_.push(block, on_frame);
    return;
  }
  held_.conservativeResize(Eigen::NoChange, held_.cols() + block.cols());
  held_.rightCols(block.cols()) = block;
  const Index count = held_.cols() - std::abs(lag_);
  if (count <= 0) return;
  const Samples rest = held_.rightCols(std::abs(lag_));
  auto aligned = held_.middleCols(std::max(lag_, 0), count);
  aligned.row(reference_) = held_.row(reference_).segment(std::max(-lag_, 0), count).eval();
  stft_.push(aligned, on_frame);
  held_ = rest;
}

CrossSpectra Welch::spectra() const {
  Eigen::ArrayXXd squares = recent_squares_.cast<double>();
  CrossSpectra spectra{.cross = recent_cross_.cast<std::complex<double>>(), .frames = frames_};
  if (total_squares_.size() > 0) {
    squares += total_squares_;
    spectra.cross += total_cross_;
  }
  const Index bins = spectra.cross.rows();
  Eigen::ArrayXd scales = Eigen::ArrayXd::Constant(bins, 2.0 / stft_.size() / std::max(frames_, 1));
  scales[0] = scales[bins - 1] = scales[0] / 2;
  const auto parts = [&](Index first) { return squares(Eigen::seqN(first, bins, 2), Eigen::placeholders::all); };
  spectra.powers = (parts(0) + parts(1)).colwise() * scales;
  for (auto channel : spectra.cross.colwise()) channel *= scales;
  return spectra;
}

int remaining_lag(const CrossSpectra& spectra, int reference) {
  RealFft fft(2 * static_cast<int>(spectra.cross.rows() - 1));
  Eigen::ArrayXf correlation(fft.size());
  Eigen::ArrayXf energy = Eigen::ArrayXf::Zero(fft.size());
  // A few channels tell it as well as all.
  for (Index channel = 0; channel < spectra.cross.cols(); channel += spectra.cross.cols() / 6 + 1) {
    if (channel == reference) continue;
    const Eigen::ArrayXd scales = (spectra.powers.col(channel) * spectra.powers.col(reference) + 1e-200).rsqrt();
    const Eigen::ArrayXcf coherency = (spectra.cross.col(channel) * scales).cast<std::complex<float>>();
    fft.inverse(coherency.data(), correlation.data());
    energy += correlation.square();
  }
  int peak = 0;
  energy.maxCoeff(&peak);
  return peak > fft.size() / 2 ? peak - fft.size() : peak;
}

}  // namespace soundrose
