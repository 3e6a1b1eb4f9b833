#pragma once

#include "soundrose/locate/awd/decomposition.hpp"

/// M. F. Mansour, "Maximum Likelihood Estimation of the Direction of Sound in a Reverberant Noisy Environment".
namespace soundrose::awd {

/// The paper gives no values. docs/methods.md says where these come from.
struct Settings {
  int waves = 2;
  float ridge = 0.1F;
  float load = 0.3F;            ///< The share of each bin's power that joins the noise in the whitening.
  float recent_s = 0.01F;       ///< The time constant over which the last frames count as noise.
  float bin_midpoint_db = 6;    ///< Of W.
  float frame_midpoint_db = 3;  ///< Of eta.
  float slope_per_db = 0.5F;    ///< Of both sigmoids.
  float least_eta = 0.1F;       ///< Frames with less weight are not decomposed.
  float sigma_s = 1e-3F;        ///< Eq. 6.
  float least_correlation = 0.3F;
  float nu = 0.8F;        ///< Eq. 10.
  float epsilon = -6;     ///< Eq. 10.
  float kappa_deg2 = 25;  ///< Eq. 11.
  float floor = -3;       ///< Where chi starts in each frame.
};

/// Eq. 3 to 5: tau_k - tau_l, positive if wave k comes later. Delta is one bin, so it holds to half a frame.
float delay_s(const Wave& l, const Wave& k, const Eigen::ArrayXf& weights, double spacing_hz);

/// The waves' correlation coefficient at its best lag within `spread_s` of `delay_s`: 1 if one is an echo of the other.
float correlation(const Wave& l, const Wave& k, const Eigen::ArrayXf& weights, double spacing_hz, float delay_s,
                  float spread_s);

/// How likely one wave is to be the line of sight.
struct Likelihood {
  float energy = 0;  ///< Eq. 9.
  float beta = 0;    ///< Eq. 8: that it came first.
  float gamma = 0;   ///< Eq. 10: that it is among the strongest.

  [[nodiscard]] float total() const { return beta + gamma; }
};

/// Fills in a Likelihood for each wave.
void weigh(std::span<const Wave> waves, const Eigen::ArrayXf& weights, double spacing_hz, const Settings& settings,
           std::span<Likelihood> likelihoods);

}  // namespace soundrose::awd
