#include "soundrose/directivity/auto/learning.hpp"

#include "soundrose/base/random.hpp"

namespace soundrose::automatic {
namespace {

using Eigen::ArrayXd;
using Eigen::placeholders::all;

/// A random sample holds near pairs as well as far ones, and so tells roughness from noise.
std::vector<int> sample_rows(const Cells& cells) {
  constexpr std::size_t most = 128;
  std::vector<int> rows = all_of(cells.size());
  std::erase_if(rows, [&](int row) { return cells.copies[row]; });
  // The order depends on the directions alone, so a table's rows may come in any order.
  std::vector<double> keys;
  for (const auto& unit : cells.units.rowwise()) {
    keys.push_back(Random(std::llround(1e4 * unit.dot(Point(53.77, 73.13, 41.96)))).uniform());
  }
  std::ranges::sort(rows, {}, [&](int row) { return keys[row]; });
  rows.resize(std::min(most, rows.size()));
  return rows;
}

/// Generalised least squares in each band, drawn towards the bands' common share.
Vector reference_shares(const Decomposition& data, const Matrix& levels, const Matrix& reference,
                        const BandModel& bands) {
  constexpr double spread = 0.04;  // The variance of the share from band to band.
  const Matrix weighted = bands.precisions(data, bands.covariance.diagonal()).cwiseProduct(reference);
  const ArrayXd evidence = weighted.cwiseProduct(levels).colwise().sum();
  const ArrayXd certainty = weighted.cwiseProduct(reference).colwise().sum();
  const double common =
      (evidence / (1 + spread * certainty)).sum() / (1 + (certainty / (1 + spread * certainty)).sum());
  return ((spread * evidence + common) / (spread * certainty + 1)).max(0).min(1.5);
}

/// The derivative of the log likelihood with respect to the kernel matrix's lower triangle.
Matrix likelihood_slope(const Decomposition& data, const BandModel& bands) {
  const Eigensystem mixed = bands.mixtures();
  const Matrix precision = bands.precisions(data, mixed.values);
  const Matrix solved = product(data.vectors, product(data.amounts, mixed.vectors).cwiseProduct(precision));
  Matrix slope = Matrix::Zero(solved.rows(), solved.rows());
  add_gram(slope, (data.vectors * product(precision, mixed.values).col(0).cwiseSqrt().asDiagonal()).transpose());
  slope = -slope;
  add_gram(slope, (solved * mixed.values.cwiseSqrt().asDiagonal()).transpose());
  slope.diagonal() /= 2;
  return slope;
}

}  // namespace

Model learn(const Cells& cells, const MatrixView& reference_db) {
  const std::vector<int> rows = sample_rows(cells);
  const Units units = cells.units(rows, all);
  const Matrix levels_db = cells.filled_levels_db(rows);
  const Matrix known_db = reference_db(rows, all);
  Model model{Kernel(units, levels_db, cells.symmetric), BandModel(levels_db), Vector::Zero(levels_db.cols())};

  // Neighbouring bands repeat each other's evidence more than the model knows, so the likelihood is tempered.
  const double temperature = std::max(1.0, static_cast<double>(levels_db.cols()) / 5);
  // Resilient propagation: each setting has a step of its own, which shrinks when its slope changes sign.
  Kernel::Settings settings = Kernel::Settings::Zero();
  Kernel::Settings steps = Kernel::Settings::Constant(0.5);
  Kernel::Settings before = Kernel::Settings::Zero();
  constexpr int rounds = 8;
  for (int round = 0; round < rounds; ++round) {
    const Matrix covariances = model.kernel.with(settings).among(units);
    Decomposition data(covariances, cells.counts(rows), levels_db);
    const Matrix levels = data.amounts;
    const Matrix reference = transposed_product(data.vectors, known_db);
    for (int pass = 0; pass < 2; ++pass) {
      model.reference_shares = reference_shares(data, levels, reference, model.bands);
      data.amounts = levels - reference * model.reference_shares.asDiagonal();
      model.bands.improve({&data, 1}, 3);
    }
    if (round + 1 == rounds) break;
    const Matrix slope = likelihood_slope(data, model.bands) / temperature;
    const Kernel::Settings from = settings;
    for (Index index = 0; index < settings.size(); ++index) {
      constexpr double nudge = 1e-5;
      const Matrix nudged = model.kernel.with(from + nudge * Kernel::Settings::Unit(index)).among(units);
      const double rise = slope.cwiseProduct(nudged - covariances).sum() / nudge - from[index];
      if (round > 0) steps[index] *= rise * before[index] > 0 ? 1.1 : 0.5;
      // The prior's curvature is 1, so the optimum is no farther than the slope.
      settings[index] = std::clamp(from[index] + std::clamp(rise, -steps[index], steps[index]), -4.0, 4.0);
      before[index] = rise;
    }
  }
  model.kernel = model.kernel.with(settings);
  // A reference that is only partly like the source where both are known is even less like it in a gap.
  model.reference_shares.array() *= (model.reference_shares.array() / 0.8).min(1);
  return model;
}

}  // namespace soundrose::automatic
