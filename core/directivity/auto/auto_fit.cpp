#include "soundrose/directivity/auto/auto_fit.hpp"

#include "soundrose/directivity/l_curve.hpp"

namespace soundrose {

using Eigen::ArrayXd;

Fit fit_automatically(const Pattern& pattern, const Pattern* /*reference*/, bool /*with_diagnostics*/,
                      const Progress& progress) {
  constexpr int degree = 30;
  constexpr std::size_t most_points = 700;
  const Matrix unmeasured = Matrix::Constant(pattern.levels_db.rows(), pattern.levels_db.cols(), missing);
  Fit fit{.balloon = {pattern.bands_hz, Quantity::level_db, Matrix(harmonic_count(degree), unmeasured.cols())},
          .uncertainty_db = {Matrix(SphereMap::nodes().size(), unmeasured.cols())},
          .weights = unmeasured,
          .cross_validated_db = unmeasured};
  const Vector spectrum = degree_weights(degree, Weighting::smooth).array().pow(-2);
  const Vector variances = harmonic_weights(degree, Weighting::smooth).array().pow(-2);
  for (const CompletePart& where : complete_parts(pattern)) {
    std::vector<int> rows;
    const std::size_t count = std::min(most_points, where.rows.size());
    for (std::size_t index = 0; index < count; ++index) rows.push_back(where.rows[index * where.rows.size() / count]);
    const Pattern part = subset(pattern, rows, where.bands);
    const Matrix kernel = harmonic_kernel(spectrum, part.directions);
    const Eigensystem system = eigensystem(kernel);
    progress(0.5);
    const Matrix modes = variances.asDiagonal() * project(degree, part.directions, system.vectors);
    const Matrix squares = synthesise(modes, SphereMap::nodes()).cwiseAbs2();
    for (Index column = 0; column < part.levels_db.cols(); ++column) {
      const int band = where.bands[column];
      const double mean_db = part.levels_db.col(column).mean();
      const ArrayXd turned =
          transposed_product(system.vectors, (part.levels_db.col(column).array() - mean_db).matrix());
      const auto scale = [&](double noise) { return (turned.square() / (system.values.array() + noise)).mean(); };
      const double noise = std::ranges::min(geometric_steps(1e-7, 1, 50), {}, [&](double tried) {
        return std::log(scale(tried)) + (system.values.array() + tried).log().mean();
      });
      const Vector filter = (system.values.array() + noise).inverse();
      const Vector solution = filter.array() * turned;
      fit.balloon.coefficients.col(band) = product(modes, solution);
      fit.balloon.coefficients(0, band) += std::sqrt(4 * pi) * mean_db;
      fit.uncertainty_db.values.col(band) =
          (scale(noise) * (kernel(0, 0) - product(squares, filter).array())).max(0).sqrt();
      fit.weights.col(band)(where.rows).setOnes();
      fit.cross_validated_db.col(band)(rows) =
          product(system.vectors, solution).cwiseQuotient(product(system.vectors.cwiseAbs2(), filter));
    }
  }
  fit.residuals_db = pattern.levels_db - fit.balloon.levels_db(pattern.directions);
  return fit;
}

}  // namespace soundrose
