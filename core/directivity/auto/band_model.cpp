#include "soundrose/directivity/auto/band_model.hpp"

namespace soundrose::automatic {
namespace {

/// In dB squared. It keeps a constant pattern from dividing by zero.
constexpr double least_variance = 1e-8;

}  // namespace

Decomposition::Decomposition(const Matrix& lower, const Vector& counts, const MatrixView& levels_db) {
  const Vector roots = counts.cwiseSqrt();
  const Eigensystem system = eigensystem(roots.asDiagonal() * lower * roots.asDiagonal());
  strengths = system.values.cwiseMax(0);
  vectors = roots.asDiagonal() * system.vectors;
  amounts = transposed_product(vectors, levels_db);
}

BandModel::BandModel(const MatrixView& levels_db) {
  const Vector variances = levels_db.cwiseAbs2().colwise().mean().array() + least_variance;
  covariance = variances.asDiagonal();
  noise = expected_noise = std::min(0.8 * repeatability, variances.minCoeff());
}

Eigensystem BandModel::mixtures(std::span<const int> bands) const {
  Eigensystem system = eigensystem(covariance(bands, bands));
  system.values = system.values.cwiseMax(least_variance);
  return system;
}

Matrix BandModel::precisions(const Decomposition& data, const Vector& variances) const {
  return (data.strengths.lazyProduct(variances.transpose()).array() + noise).inverse();
}

void BandModel::improve(std::span<const Decomposition> data, int steps) {
  const Index bands = covariance.rows();
  // How many observations each prior is worth.
  const double noise_prior = 2 * static_cast<double>(bands);
  constexpr double decay_prior = 30;
  for (int step = 0; step < steps; ++step) {
    const Eigensystem mixed = mixtures();
    Matrix seen = Matrix::Zero(bands, bands);
    Vector expected = Vector::Zero(bands);
    double noise_seen = noise_prior * expected_noise;
    double noise_count = noise_prior;
    for (const Decomposition& part : data) {
      const Matrix precision = precisions(part, mixed.values);
      const Matrix solved = product(part.amounts, mixed.vectors).cwiseProduct(precision);
      seen += transposed_product(part.strengths.asDiagonal() * solved, solved);
      expected += transposed_product(precision, part.strengths);
      noise_seen += noise * noise * solved.squaredNorm();
      noise_count += noise * precision.sum();
    }
    noise = std::max(noise_seen / noise_count, least_variance);
    const Matrix back = mixed.vectors * mixed.values.cwiseQuotient(expected).cwiseSqrt().asDiagonal();
    covariance = product(product(back, seen), back.transpose());
    covariance.diagonal().array() += least_variance;

    const Vector spreads = covariance.diagonal().cwiseSqrt();
    const Matrix correlation = spreads.cwiseInverse().asDiagonal() * covariance * spreads.cwiseInverse().asDiagonal();
    const double decay = bands > 1 ? std::clamp(correlation.diagonal(1).mean(), 0.0, 0.95) : 0;
    const double pull = decay_prior / (decay_prior + mixed.values.dot(expected) / static_cast<double>(bands));
    for (Index apart = 1; apart < bands; ++apart) {
      const auto prior = std::pow(decay, apart) * spreads.head(bands - apart).cwiseProduct(spreads.tail(bands - apart));
      covariance.diagonal(apart) = (1 - pull) * covariance.diagonal(apart) + pull * prior;
      covariance.diagonal(-apart) = covariance.diagonal(apart);
    }
  }
}

}  // namespace soundrose::automatic
