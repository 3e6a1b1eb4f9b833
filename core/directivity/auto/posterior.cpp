#include "soundrose/directivity/auto/posterior.hpp"

#include "soundrose/base/parallel.hpp"
#include "soundrose/directivity/auto/tiles.hpp"

namespace soundrose::automatic {
namespace {

using Eigen::ArrayXd;
using Eigen::placeholders::all;

/// How many degrees of freedom it takes to move a tile's variance halfway from the whole sphere's.
constexpr double local_prior = 20;

/// One tile's part of the posterior.
class TileSolver {
 public:
  TileSolver(const Cells& cells, const Tiling::Tile& tile, const Kernel& kernel, const Units& nodes)
      : cells_(cells),
        tile_(tile),
        units_(cells.units(tile.rows, all)),
        levels_db_(cells.levels_db(tile.rows, all)),
        at_nodes_(kernel.between(units_, nodes)),
        node_variances_(kernel.variances(nodes)),
        solutions_(levels_db_.rows(), levels_db_.cols()),
        part_{.variances = Matrix(nodes.rows(), levels_db_.cols()),
              .shifts_db = Matrix(tile.owned, levels_db_.cols())} {}

  /// Bands with the same noise in every cell are solved together, so that each steadies its neighbours.
  void solve_together(const std::vector<int>& bands, const Decomposition& data, const BandModel& model, double scale) {
    const Eigensystem mixed = model.mixtures(bands);
    const Matrix amounts = product(data.amounts(all, bands), mixed.vectors);
    // Each mixture's variance may differ a little more from place to place.
    ArrayXd gains = ArrayXd::Ones(amounts.cols());
    for (int step = 0; step < 3 && tile_.owned < cells_.size(); ++step) {
      const auto [seen, expected] = evidence(data, amounts, model, scale * gains * mixed.values.array());
      gains = (gains * seen + local_prior) / (expected + local_prior);
    }
    const Vector variances = scale * gains * mixed.values.array();
    const Matrix precision = model.precisions(data, variances);
    const Matrix solved = product(data.vectors, amounts.cwiseProduct(precision));
    solutions_(all, bands) = product(solved * variances.asDiagonal(), mixed.vectors.transpose());

    const Matrix explained =
        product(transposed_product(at_nodes_, data.vectors).cwiseAbs2(), precision) * variances.asDiagonal();
    const Matrix left = ((-explained).colwise() + node_variances_).cwiseMax(0) * variances.asDiagonal();
    part_.variances(all, bands) = product(left, mixed.vectors.cwiseAbs2().transpose());
    const Matrix diagonal = product(data.vectors.topRows(tile_.owned).cwiseAbs2(), precision);
    const Matrix own = solved.topRows(tile_.owned);
    part_.shifts_db(all, bands) = product(
        own.cwiseQuotient(diagonal) - noises(model).head(tile_.owned).asDiagonal() * own, mixed.vectors.transpose());
  }

  /// A band with missing levels or a poor SNR has a matrix of its own.
  void solve_alone(int band, const Matrix& covariances, const BandModel& model, double variance) {
    const Vector noise = (noises(model) + cells_.extra_variance(tile_.rows, band)).cwiseMax(1e-10 * variance);
    Matrix matrix = variance * covariances;
    matrix.diagonal() += noise;
    const Cholesky factor(std::move(matrix));
    const Vector solved = factor.solve(levels_db_.col(band));
    solutions_.col(band) = variance * solved;

    const Vector explained = variance * factor.forward(at_nodes_).colwise().squaredNorm();
    part_.variances.col(band) = variance * (node_variances_ - explained).cwiseMax(0);
    const Vector diagonal = factor.forward(Matrix::Identity(solved.size(), tile_.owned)).colwise().squaredNorm();
    part_.shifts_db.col(band) =
        solved.head(tile_.owned).cwiseProduct(diagonal.cwiseInverse() - noise.head(tile_.owned));
  }

  Posterior finish(const Kernel& kernel, const Units& targets) {
    part_.levels_db = transposed_product(kernel.between(units_, targets), solutions_);
    return std::move(part_);
  }

  /// For each mixture, how much signal was seen and how much its variance expects, in degrees of freedom.
  static std::pair<ArrayXd, ArrayXd> evidence(const Decomposition& data, const Matrix& amounts, const BandModel& model,
                                              const Vector& variances) {
    const Matrix precision = model.precisions(data, variances);
    return {transposed_product(amounts.cwiseProduct(precision).cwiseAbs2(), data.strengths).cwiseProduct(variances),
            transposed_product(precision, data.strengths).cwiseProduct(variances)};
  }

 private:
  [[nodiscard]] Vector noises(const BandModel& model) const {
    return model.noise * cells_.counts(tile_.rows).cwiseInverse();
  }

  const Cells& cells_;
  const Tiling::Tile& tile_;
  Units units_;
  Matrix levels_db_;
  Matrix at_nodes_;
  Vector node_variances_;
  Matrix solutions_;
  Posterior part_;
};

/// How much more than usual the levels vary in one tile: a source's shadow is rougher than its main lobe.
double local_scale(const Decomposition& data, const BandModel& model) {
  const Eigensystem mixed = model.mixtures();
  const Matrix amounts = product(data.amounts, mixed.vectors);
  double scale = 1;
  for (int step = 0; step < 4; ++step) {
    const auto [seen, expected] = TileSolver::evidence(data, amounts, model, scale * mixed.values);
    scale = (scale * seen.sum() + local_prior) / (expected.sum() + local_prior);
  }
  return scale;
}

void add_shares(Matrix& whole, const Tiling::Reach& reach, const Matrix& part) {
  whole(reach.rows, all) += Vector::Map(reach.shares.data(), part.rows()).asDiagonal() * part;
}

}  // namespace

Posterior condition(const Cells& cells, Model model, const Units& targets, const Units& nodes,
                    const Progress& progress) {
  const Tiling tiling(cells.units, model.kernel.symmetry() > 0.98);
  const std::vector<Tiling::Tile>& tiles = tiling.tiles();
  const auto decompose = [&](const Tiling::Tile& tile, const Matrix& covariances) {
    return Decomposition(covariances, cells.counts(tile.rows), cells.filled_levels_db(tile.rows));
  };
  const auto covariances_in = [&](const Tiling::Tile& tile) { return model.kernel.among(cells.units(tile.rows, all)); };

  // The tiles hold nearer neighbours than the sample did, and so tell the noise better.
  const std::size_t stride = (tiles.size() + 7) / 8;
  std::vector<Decomposition> teachers;
  for (std::size_t index = 0; index < tiles.size(); index += stride) {
    teachers.push_back(decompose(tiles[index], covariances_in(tiles[index])));
  }
  model.bands.improve(teachers, 8);
  // Filling in what was not measured made a band look calmer than it is.
  const Vector calmness = cells.trust().colwise().mean().max(0.1);

  const std::vector<Tiling::Reach> to_targets = tiling.reaches(targets);
  const std::vector<Tiling::Reach> to_nodes = tiling.reaches(nodes);
  std::vector<Posterior> parts(tiles.size());
  const auto solve = [&](std::size_t index) {
    const Tiling::Tile& tile = tiles[index];
    const Matrix covariances = covariances_in(tile);
    const Decomposition data = index % stride == 0 ? teachers[index / stride] : decompose(tile, covariances);
    const double scale = local_scale(data, model.bands);
    TileSolver solver(cells, tile, model.kernel, nodes(to_nodes[index].rows, all));
    std::vector<int> even;
    for (int band = 0; band < calmness.size(); ++band) {
      if (cells.extra_variance(tile.rows, band).cwiseProduct(cells.counts(tile.rows)).maxCoeff() <
          model.bands.noise / 2) {
        even.push_back(band);
      } else {
        solver.solve_alone(band, covariances, model.bands, scale * model.bands.covariance(band, band) / calmness[band]);
      }
    }
    if (!even.empty()) solver.solve_together(even, data, model.bands, scale);
    parts[index] = solver.finish(model.kernel, targets(to_targets[index].rows, all));
  };
  parallel_for(std::ssize(tiles), solve, progress);

  Posterior whole{Matrix::Zero(targets.rows(), calmness.size()), Matrix::Zero(nodes.rows(), calmness.size()),
                  Matrix(cells.size(), calmness.size()), model.bands.noise};
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    add_shares(whole.levels_db, to_targets[index], parts[index].levels_db);
    add_shares(whole.variances, to_nodes[index], parts[index].variances);
    whole.shifts_db(std::span(tiles[index].rows).first(tiles[index].owned), all) = parts[index].shifts_db;
  }
  return whole;
}

}  // namespace soundrose::automatic
