#pragma once

#include "soundrose/locate/awd/likelihoods.hpp"
#include "soundrose/locate/estimator.hpp"
#include "soundrose/signal/stft.hpp"

namespace soundrose::awd {

/// Mansour's estimator. The votes are eq. 12, raised by a constant so that none is negative.
class WaveEstimator final : public Estimator {
 public:
  WaveEstimator(const MicrophoneArray& array, int sample_rate_hz, const Settings& settings = {});

  [[nodiscard]] const SearchGrid& grid() const override { return grid_; }
  void push(const SampleView& block, Scene scene, Eigen::ArrayXf& votes) override;

 private:
  void analyse(float eta, Eigen::ArrayXf& votes);

  /// Eq. 11 for one wave.
  void spread(const Direction& direction, float likelihood);

  Settings settings_;
  SearchGrid grid_;
  Eigen::Matrix3Xf cell_vectors_;
  Bins bins_;
  Stft stft_;
  Snapshot sound_;
  NoiseFloor floor_;
  Covariance noise_;
  Covariance recent_;
  Covariance unwanted_;
  Decomposition decomposition_;
  Eigen::ArrayXf power_;
  Eigen::ArrayXf recent_power_;
  Eigen::ArrayXf mean_power_;
  Eigen::ArrayXf weights_;
  Eigen::ArrayXf load_;
  Eigen::ArrayXf chi_;  ///< Above its floor.
  std::vector<Likelihood> likelihoods_;
};

}  // namespace soundrose::awd
