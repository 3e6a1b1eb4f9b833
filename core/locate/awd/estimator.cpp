#include "soundrose/locate/awd/estimator.hpp"

namespace soundrose::awd {
namespace {

/// One dimension where the array cannot tell elevation, which is then averaged out; otherwise two.
SearchGrid likelihood_grid(const MicrophoneArray& array) {
  const ArrayShape shape = SearchGrid::shape_of(array);
  if (shape == ArrayShape::line || shape == ArrayShape::level) return {array, degrees(1), std::nullopt};
  return {array, degrees(2.5), degrees(2.5)};
}

}  // namespace

WaveEstimator::WaveEstimator(const MicrophoneArray& array, int sample_rate_hz, const Settings& settings)
    : settings_(settings),
      grid_(likelihood_grid(array)),
      cell_vectors_(unit_vectors(grid_.directions()).transpose().cast<float>()),
      bins_(sample_rate_hz, 0.016, 2, 300, 7500),
      stft_(array.size(), bins_.frame_size, bins_.hop),
      sound_(bins_, array.size()),
      floor_(bins_),
      noise_(bins_, array.size()),
      recent_(noise_),
      unwanted_(noise_),
      decomposition_(array, bins_, settings.waves, settings.ridge),
      power_(Eigen::ArrayXf::Zero(bins_.padded())),
      recent_power_(power_),
      mean_power_(power_),
      weights_(power_),
      load_(power_),
      chi_(grid_.size()),
      likelihoods_(settings.waves) {}

void WaveEstimator::push(const SampleView& block, Scene scene, Eigen::ArrayXf& votes) {
  stft_.push(block, [&](const Eigen::MatrixXcf& spectra) {
    sound_.assign(bins_, spectra);
    sound_.mean_power(power_);
    mean_power_ += bins_.rate(settings_.power_s) * (power_ - mean_power_);
    if (scene != Scene::noise) {
      // The last frames count as noise too: what they left in the room is not the line of sight.
      weights_ = power_ / (floor_.power() + recent_power_ + least_power);
      const Eigen::Array<float, 1, 1> frame_snr(weights_.head(bins_.count).mean());
      const float eta = sigmoid_db(frame_snr, settings_.frame_midpoint_db, settings_.slope_per_db)[0];
      if (eta >= settings_.least_eta) {
        weights_ = sigmoid_db(weights_, settings_.bin_midpoint_db, settings_.slope_per_db);
        analyse(eta, votes);
      }
    }
    floor_.update(power_, scene);
    noise_.learn(sound_, floor_.rates());
    recent_power_ += bins_.rate(settings_.recent_s) * (power_ + least_power - recent_power_);
    recent_.learn(sound_, bins_.rate(settings_.recent_s));
  });
}

void WaveEstimator::analyse(float eta, Eigen::ArrayXf& votes) {
  unwanted_.assign_sum(noise_, recent_, settings_.reverberation);
  load_ = settings_.load * mean_power_;
  decomposition_.set_noise(unwanted_, load_);
  const std::span<const Wave> waves = decomposition_.decompose(sound_, weights_);
  weigh(waves, weights_, bins_.spacing_hz, settings_, likelihoods_);
  chi_.setZero();
  for (std::size_t wave = 0; wave < waves.size(); ++wave) spread(waves[wave].direction, likelihoods_[wave].total());
  votes += eta * chi_;
}

void WaveEstimator::spread(const Direction& direction, float likelihood) {
  const float height = likelihood - settings_.floor;
  if (height <= 0) return;
  const Eigen::Vector3f centre = grid_.direction(grid_.locate(direction)).unit().cast<float>();
  const auto kappa = static_cast<float>(settings_.kappa_deg2 * std::pow(degrees(1).radians, 2));
  const float least_cosine = std::cos(std::sqrt(2 * kappa * height));
  for (Eigen::Index cell = 0; cell < chi_.size(); ++cell) {
    const float cosine = cell_vectors_.col(cell).dot(centre);
    if (cosine <= least_cosine) continue;
    const float angle = std::acos(std::min(cosine, 1.0F));
    chi_[cell] = std::max(chi_[cell], height - angle * angle / (2 * kappa));
  }
}

}  // namespace soundrose::awd
