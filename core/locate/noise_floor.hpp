#pragma once

#include "soundrose/locate/bins.hpp"

namespace soundrose {

/// What the user has said about a stretch of sound.
enum class Scene : std::uint8_t { unknown, noise, talker };

/// A running estimate of the noise's power in each bin. Where it is not told what is noise, it learns from the bins
/// that stay near their least power of the last second and a half, after Cohen's minima-controlled averaging.
class NoiseFloor {
 public:
  explicit NoiseFloor(const Bins& bins);

  void update(const Eigen::ArrayXf& power, Scene scene);

  [[nodiscard]] const Eigen::ArrayXf& power() const { return noise_; }

  /// The share of the estimate that the last frame replaced in each bin, so that a covariance can follow it.
  [[nodiscard]] const Eigen::ArrayXf& rates() const { return rates_; }

 private:
  void track_minimum(const Eigen::ArrayXf& power);

  float smoothing_rate_;
  float learning_rate_;
  float teaching_rate_;
  int frames_per_span_;
  int least_taught_frames_;
  int taught_frames_ = 0;
  int frames_ = 0;  ///< Counted only while the smoothing settles.
  int span_frames_ = 0;
  int span_ = 0;
  Eigen::ArrayXf smoothed_;
  Eigen::ArrayXXf span_minima_;  ///< A column for each recent span of time.
  Eigen::ArrayXf earlier_minimum_;
  Eigen::ArrayXf minimum_;
  Eigen::ArrayXf learnt_frames_;
  Eigen::ArrayXf rates_;
  Eigen::ArrayXf noise_;
};

}  // namespace soundrose
