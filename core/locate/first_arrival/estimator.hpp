#pragma once

#include <array>

#include "soundrose/locate/estimator.hpp"
#include "soundrose/locate/first_arrival/voter.hpp"

namespace soundrose::first_arrival {

/// Listens only to the few milliseconds in which a bin's power jumps: the direct sound has then arrived, and its
/// reflections have not. A frame votes 50 ms after it is heard, once it is known whether the sound went on.
class OnsetEstimator final : public Estimator {
 public:
  OnsetEstimator(const MicrophoneArray& array, int sample_rate_hz);

  [[nodiscard]] double lag_s() const override;

 private:
  /// A bin that rose.
  struct Candidate {
    int bin;
    float over_last_6_ms;
    float over_last_30_ms;
    float over_noise;
  };

  struct Frame {
    Snapshot sound;  ///< Kept only if there are candidates.
    Eigen::ArrayXf power;
    std::vector<Candidate> candidates;
    float crowd = 0;
    Scene scene = Scene::noise;
  };

  void hear(Scene scene, Eigen::ArrayXf& votes) override;
  void find_candidates(Frame& frame);

  /// Deals with the frame whose future is now known.
  void settle(Eigen::ArrayXf& votes);
  void vote(const Frame& frame, Eigen::ArrayXf& votes);
  void learn_noise_onsets(const Frame& frame);

  /// The frame so many hops before the newest.
  Frame& past(int hops);

  std::vector<Frame> history_;
  NoiseFloor floor_;
  Covariance noise_;
  Covariance noise_onsets_;  ///< Of unit vectors.
  Eigen::ArrayXf noise_onset_count_;
  Eigen::ArrayXf last_6_ms_;
  Eigen::ArrayXf last_30_ms_;
  Eigen::ArrayXf last_second_;
  std::array<float, 3> rates_;
  Eigen::ArrayXf later_;
  Eigen::ArrayXf scratch_;
  Snapshot unit_sound_;
  std::vector<std::complex<float>> values_;
  Voter voter_;
};

}  // namespace soundrose::first_arrival
