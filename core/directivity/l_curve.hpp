#pragma once

#include <optional>
#include <span>
#include <vector>

namespace soundrose {

struct LCurvePoint {
  double lambda = 0;
  double misfit = 0;         ///< |Y a - d|^2
  double penalty = 0;        ///< |Gamma (a - a0)|^2
  double penalty_slope = 0;  ///< Its derivative with respect to lambda.

  /// Of log penalty against log misfit; positive where the curve bends like an L.
  [[nodiscard]] double curvature() const;
};

/// Lambdas rise.
using LCurve = std::vector<LCurvePoint>;

/// Where the curvature is greatest. Empty if the curve never bends like an L, or does so most at an end.
std::optional<LCurvePoint> corner(std::span<const LCurvePoint> curve);

/// `count` values from `low` to `high`, evenly spaced in the logarithm.
std::vector<double> geometric_steps(double low, double high, int count);

}  // namespace soundrose
