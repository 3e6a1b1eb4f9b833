#include "soundrose/locate/noise_floor.hpp"

namespace soundrose {
namespace {

constexpr int spans = 6;
constexpr double span_s = 0.25;
constexpr float unseen = std::numeric_limits<float>::max() / 100;

/// Steady noise, smoothed, stays within this factor of its minimum.
constexpr float noise_spread = 4;

}  // namespace

NoiseFloor::NoiseFloor(const Bins& bins)
    : smoothing_rate_(bins.rate(0.06)),
      learning_rate_(bins.rate(0.5)),
      teaching_rate_(bins.rate(2)),
      frames_per_span_(static_cast<int>(span_s / bins.hop_s)),
      least_taught_frames_(static_cast<int>(0.2 / bins.hop_s)),
      smoothed_(Eigen::ArrayXf::Zero(bins.padded())),
      span_minima_(Eigen::ArrayXXf::Constant(bins.padded(), spans, unseen)),
      earlier_minimum_(span_minima_.col(0)),
      minimum_(earlier_minimum_),
      learnt_frames_(smoothed_),
      rates_(smoothed_),
      noise_(smoothed_) {}

void NoiseFloor::track_minimum(const Eigen::ArrayXf& power) {
  const bool settled = static_cast<float>(frames_) * smoothing_rate_ >= 1;
  smoothed_ += (settled ? smoothing_rate_ : 1 / static_cast<float>(++frames_)) * (power - smoothed_);
  if (!settled) return;
  span_minima_.col(span_) = span_minima_.col(span_).min(smoothed_);
  minimum_ = earlier_minimum_.min(span_minima_.col(span_));
  if (++span_frames_ == frames_per_span_) {
    span_frames_ = 0;
    span_ = (span_ + 1) % spans;
    span_minima_.col(span_) = unseen;
    earlier_minimum_ = span_minima_.rowwise().minCoeff();
  }
}

void NoiseFloor::update(const Eigen::ArrayXf& power, Scene scene) {
  if (scene == Scene::talker && taught_frames_ >= least_taught_frames_) {
    rates_.setZero();
    return;
  }
  track_minimum(power);
  if (scene == Scene::noise) {
    taught_frames_ = std::min(taught_frames_ + 1, least_taught_frames_);
    learnt_frames_ += 1;
    rates_ = learnt_frames_.inverse().max(teaching_rate_);
  } else {
    rates_ = (smoothed_ <= noise_spread * minimum_ && power <= 3 * noise_spread * minimum_).cast<float>();
    learnt_frames_ += rates_;
    // An estimate far above the minimum was learnt from speech, as when the talker starts at the first sample.
    rates_ *= (noise_ > noise_spread * minimum_)
                  .select(3 * smoothing_rate_, learnt_frames_.max(1).inverse().max(learning_rate_))
                  .min(1);
  }
  noise_ += rates_ * (power + least_power - noise_);
}

}  // namespace soundrose
