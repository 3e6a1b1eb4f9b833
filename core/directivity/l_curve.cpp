#include "soundrose/directivity/l_curve.hpp"

#include <algorithm>
#include <cmath>

namespace soundrose {

double LCurvePoint::curvature() const {
  // The misfit's derivative is -lambda times the penalty's, so the curve's slope is -t, and no second derivative is
  // needed.
  const double t = misfit / (lambda * penalty);
  const double turning = penalty_slope / penalty * (1 + t) + t / lambda;
  const double speed = -lambda * penalty_slope / misfit;
  return turning / (speed * std::pow(1 + t * t, 1.5));
}

std::optional<LCurvePoint> corner(std::span<const LCurvePoint> curve) {
  std::optional<LCurvePoint> sharpest;
  if (curve.empty()) return sharpest;
  // A well determined fit's curvature only levels off as lambda vanishes, and that is no corner.
  double greatest = std::max({0.0, 1.05 * curve.front().curvature(), curve.back().curvature()});
  for (const LCurvePoint& point : curve) {
    if (const double curvature = point.curvature(); curvature > greatest && std::isfinite(curvature)) {
      greatest = curvature;
      sharpest = point;
    }
  }
  return sharpest;
}

std::vector<double> geometric_steps(double low, double high, int count) {
  std::vector<double> steps;
  for (int step = 0; step < count; ++step) {
    steps.push_back(low * std::pow(high / low, count > 1 ? step / (count - 1.0) : 0));
  }
  return steps;
}

}  // namespace soundrose
