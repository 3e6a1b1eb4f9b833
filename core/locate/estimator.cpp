#include "soundrose/locate/estimator.hpp"

namespace soundrose {

Estimator::Estimator(SearchGrid grid, const Bins& bins, int microphones)
    : grid_(std::move(grid)),
      bins_(bins),
      stft_(microphones, bins.frame_size, bins.hop),
      sound_(bins, microphones),
      power_(Eigen::ArrayXf::Zero(bins.padded())),
      power_sum_(power_) {}

void Estimator::push(const SampleView& block, Scene scene, Eigen::ArrayXf& votes) {
  stft_.push(block, [&](const Eigen::MatrixXcf& spectra) {
    sound_.assign(bins_, spectra);
    sound_.mean_power(power_);
    power_sum_ += power_;
    ++summed_;
    hear(scene, votes);
    ++frames_;
  });
}

bool Estimator::take_mean_power(Eigen::ArrayXf& power) {
  if (summed_ == 0) return false;
  power = power_sum_ / static_cast<float>(summed_);
  power_sum_.setZero();
  summed_ = 0;
  return true;
}

}  // namespace soundrose
