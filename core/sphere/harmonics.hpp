#pragma once

#include "soundrose/base/linear_algebra.hpp"
#include "soundrose/sphere/direction.hpp"
#include "soundrose/sphere/grids.hpp"

/// Real orthonormal spherical harmonics in ACN order, without the Condon-Shortley sign.
/// n is the degree and m the order; m < 0 goes with sin(|m| azimuth).
namespace soundrose {

constexpr int harmonic_count(int degree) { return (degree + 1) * (degree + 1); }
constexpr int harmonic_index(int n, int m) { return n * (n + 1) + m; }

/// The degree of the harmonic at an ACN index.
inline int harmonic_degree(Index index) { return static_cast<int>(std::sqrt(static_cast<double>(index))); }

/// All harmonics, or only those that keep or change their sign when left and right are exchanged.
enum class Parity : std::uint8_t { both, even, odd };

/// The ACN indices of the harmonics of one parity, rising.
std::vector<int> harmonic_indices(int degree, Parity parity);

/// Y of Bellows and Katz's eq. 10: a row a direction, and a column for each of harmonic_indices.
Matrix harmonic_basis(int degree, DirectionSpan directions, Parity parity = Parity::both);

/// Y A, for any number of directions. `coefficients` has a row a harmonic.
Matrix synthesise(const MatrixView& coefficients, DirectionSpan directions);

/// Y A, at a cost that grows only with the degree, not its square, for each point.
Matrix synthesise(const MatrixView& coefficients, const RingGrid& grid);

/// The coefficients of values on the grid, by its quadrature: exact on RingGrid::gaussian(degree) for that degree.
Matrix analyse(int degree, const RingGrid& grid, const MatrixView& values);

/// Y' V, for any number of directions. `values` has a row a direction.
Matrix project(int degree, DirectionSpan directions, const MatrixView& values, Parity parity = Parity::both);

/// The lower triangle of Y S Y' for a diagonal S that depends only on the degree, by the addition theorem:
/// the sum over n of S_n (2n + 1) / (4 pi) P_n(cosine).
Matrix harmonic_kernel(const Vector& spectrum, DirectionSpan directions, Parity parity = Parity::both);

/// The sum over n of series_n P_n(cosine).
Eigen::ArrayXd legendre_series(const Vector& series, const Eigen::ArrayXd& cosines);

/// Calls `visit(first, count)` for runs of directions whose basis stays in the cache.
template <class Visit>
void in_blocks(Index total, Index block, const Visit& visit) {
  for (Index first = 0; first < total; first += block) visit(first, std::min(block, total - first));
}

}  // namespace soundrose
