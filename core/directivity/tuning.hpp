#pragma once

#include "soundrose/base/progress.hpp"
#include "soundrose/directivity/l_curve.hpp"
#include "soundrose/directivity/tikhonov.hpp"

/// Choosing the degree and lambda: Bellows and Katz, section 2.5.
namespace soundrose {

/// The degree that the paper takes as converged.
inline constexpr int converged_degree = 35;

struct SweepSettings {
  double band_hz = 1000;
  int max_degree = 20;
  double lowest_lambda = 1e-3;
  double highest_lambda = 1e3;
  int lambdas = 50;
  Weighting weighting = Weighting::smooth;

  bool operator==(const SweepSettings&) const = default;
};

struct ObjectiveSurface {
  std::vector<double> lambdas;
  Matrix objective;             ///< J of eq. 20, a row for each degree from 0, a column a lambda.
  std::vector<double> corners;  ///< Each degree's L-curve corner among the lambdas, or NaN.
};

/// The fits are eq. 15: the reference is only compared with.
ObjectiveSurface objective_surface(const Pattern& pattern, const Pattern& reference, const SweepSettings& settings,
                                   const Progress& progress = {});

/// L_Q in dB of the fit of each degree from 0, against that of `converged_degree`: the paper's figure 5a.
Vector convergence(const Pattern& pattern, const Pattern* reference, int band, double lambda, Weighting weighting);

/// The lowest degree from which on every band has converged to 0.25 dB. There is a lambda for each band.
int sufficient_degree(const Pattern& pattern, const Pattern* reference, std::span<const double> lambdas,
                      Weighting weighting, const Progress& progress = {});

}  // namespace soundrose
