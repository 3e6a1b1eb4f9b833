#include "soundrose/directivity/tuning.hpp"

#include "soundrose/directivity/compare.hpp"
#include "soundrose/directivity/metrics.hpp"
#include "soundrose/directivity/tikhonov_fitter.hpp"
#include "unit/sources.hpp"
#include "unit/support.hpp"

using namespace soundrose;
using namespace soundrose::testing;
using doctest::Approx;
using doctest::Contains;

namespace {

FitSettings tikhonov(std::optional<int> degree, std::optional<double> lambda) {
  return {.method = FitMethod::tikhonov, .degree = degree, .lambda = lambda};
}

/// The magnitude `omni` + (1 - `omni`) cos(angle from the axis), fitted exactly.
Fit first_order(double omni, const Direction& axis = {}) {
  const Point dipole = (1 - omni) * std::sqrt(4 * pi / 3) * axis.unit();
  Fit fit{.balloon = {{1000},
                      Quantity::magnitude,
                      Eigen::Vector4d(omni * std::sqrt(4 * pi), dipole.y(), dipole.z(), dipole.x())}};
  fit.inferred.values = Matrix::Zero(SphereMap::nodes().size(), 1);
  return fit;
}

}  // namespace

TEST_CASE("analysis on a Gaussian grid undoes synthesis") {
  const Matrix coefficients = rippled_source(1).coefficients;
  const RingGrid grid = RingGrid::gaussian(10);
  CHECK(analyse(10, grid, synthesise(coefficients, grid.directions())).isApprox(coefficients, 1e-10));
}

TEST_CASE("a sphere map interpolates, across the seam and at the poles") {
  const SphereMap map{unit_vectors(SphereMap::nodes().directions())};
  const Directions places{towards(358, 12), towards(91, -89), towards(0, 90), towards(0, -90)};
  CHECK((map.at(places) - unit_vectors(places)).cwiseAbs().maxCoeff() < 0.003);
}

TEST_CASE("the factorised fit is the direct one, and its cross-validation is that of really leaving points out") {
  const Pattern reference = sampled(rippled_source(2), even_grid(300));
  for (Pattern pattern :
       {sampled(rippled_source(1), even_grid(50), 0.5), mirrored(sampled(rippled_source(1), even_grid(25), 0.5))}) {
    pattern.levels_db(4, 2) = missing;
    for (const int degree : {3, 9}) {
      Warnings warnings;
      Fitter fitter(pattern, &reference);
      for (const double lambda : {0.01, 2.0}) {
        CHECK(fitter.fit(tikhonov(degree, lambda))
                  .balloon.coefficients.isApprox(
                      fit_tikhonov(pattern, &reference, {degree, lambda}, warnings).coefficients, 1e-7));
      }
      Pattern rest = pattern;
      rest.levels_db.row(7).setConstant(missing);
      const Matrix predicted_db = fit_tikhonov(rest, nullptr, {degree, 0.1}, warnings).levels_db(pattern.directions);
      CHECK(rms(fit_pattern(pattern, nullptr, tikhonov(degree, 0.1)).cross_validated_db.row(7) -
                (pattern.levels_db - predicted_db).row(7)) < 1e-6);
    }
  }
  CHECK(error_of([] { fit_pattern(sampled(rippled_source(1), even_grid(9)), nullptr, tikhonov(5, 0)); }) ==
        Contains("Raise lambda"));
}

TEST_CASE("the L-curve holds the fits' own norms, and its curvature is that of its points") {
  const Pattern pattern = sampled(rippled_source(3), rotating_arc_grid(), 0.5);
  const LCurve curve = TikhonovFitter(pattern, nullptr, 12, Weighting::smooth).l_curve(1);
  Warnings warnings;
  const Vector a = fit_tikhonov(pattern, nullptr, {12, curve[110].lambda}, warnings).coefficients.col(1);
  CHECK(curve[110].misfit ==
        Approx((synthesise(a, pattern.directions) - db_to_magnitudes(pattern.levels_db.col(1))).squaredNorm()));
  CHECK(curve[110].penalty == Approx(a.cwiseAbs2().dot(harmonic_weights(12, Weighting::smooth))));

  const auto at = std::ranges::find(curve, corner(curve).value().lambda, &LCurvePoint::lambda);
  const auto place = [](const LCurvePoint& point) { return Point(std::log(point.misfit), std::log(point.penalty), 0); };
  const Point in = place(at[0]) - place(at[-1]);
  const Point out = place(at[1]) - place(at[0]);
  CHECK(at->curvature() == Approx(2 * cross(in, out).z() / (in.norm() * out.norm() * (in + out).norm())).epsilon(0.02));
}

TEST_CASE("the objective surface is eq. 20 of separate fits, with the same corners") {
  const Pattern reference = sampled(rippled_source(4), even_grid(500));
  for (const Directions& grid : {rotating_arc_grid(), capped_grid(400)}) {
    const Pattern pattern = sampled(rippled_source(4), grid, 0.5);
    const ObjectiveSurface surface = objective_surface(pattern, reference, {.max_degree = 9, .lambdas = 61});
    const Vector known = expand_reference(reference, 9).coefficients.col(1);
    Warnings warnings;
    for (const int degree : {0, 4, 9}) {
      const Vector a = fit_tikhonov(pattern, nullptr, {degree, 1}, warnings).coefficients.col(1);
      CHECK(surface.objective(degree, 30) ==
            Approx(1 - known.head(a.size()).dot(a) / known.norm() / a.norm()).scale(0));
    }
    const double exact = TikhonovFitter(pattern, nullptr, 9, Weighting::smooth).corners(warnings)[1];
    CHECK(std::abs(std::log10(surface.corners[9] / exact)) < 0.11);
  }
}

TEST_CASE("the two steps stop at the source's own degree") {
  Balloon truth{{1000}, Quantity::magnitude, Vector::Zero(36)};
  truth.coefficients(0) = 10;
  truth.coefficients(harmonic_index(5, 3)) = 2;
  const Pattern pattern = sampled(truth, mirrored(sampled(truth, even_grid(400))).directions, 0.1);
  CHECK(fit_pattern(pattern, nullptr, tikhonov({}, {})).balloon.degree() == 5);
  const Vector levels_db = convergence(pattern, nullptr, 0, 0.1, Weighting::smooth);
  CHECK(levels_db[4] > 1);
  CHECK(levels_db[5] < 0.1);
}

TEST_CASE("L_Q has its closed form, and ignores the level") {
  // A dipole's Q is 3 cos^2, and the mean of |3 x^2 - 1| is 4 / sqrt(27).
  CHECK(compare(first_order(0), first_order(1)).sigma(0) == Approx(4 / std::sqrt(27)).epsilon(0.001));
  Fit louder = first_order(0.5);
  louder.balloon.coefficients *= 10;
  CHECK(compare(louder, first_order(0.5)).mean_db() < 1e-9);
}

TEST_CASE("repeats are compared with each other") {
  std::vector<Fit> fits(4, first_order(0.5));
  for (const auto& [index, name] : {std::pair{0, "a #1"}, {1, "i #1"}, {2, "a #2"}, {3, "i #2"}})
    fits[index].name = name;
  const std::vector<Comparison> repeats = compare(fits, nullptr, Pairing::automatic);
  REQUIRE(repeats.size() == 2);
  CHECK(repeats[1].against == "i #1");
  CHECK(compare(fits, nullptr, Pairing::all).size() == 6);
  CHECK(compare(fits, fits.data(), Pairing::automatic).size() == 4);
}

TEST_CASE("a cardioid has the textbook's figures, wherever it points") {
  const BandMetrics cardioid = band_metrics(first_order(0.5, towards(70, 25)))[0];
  CHECK(cardioid.directivity_factor == Approx(3));
  CHECK(cardioid.main_lobe.angle_to(towards(70, 25)).degrees() < 0.02);
  const double width_deg = 2 * radians(std::acos(2 * db_to_magnitude(-6) - 1)).degrees();
  CHECK(cardioid.horizontal_beamwidth.value().degrees() == Approx(width_deg).epsilon(1e-4));
  CHECK(cardioid.vertical_beamwidth.value().degrees() == Approx(width_deg).epsilon(1e-4));
  const BandMetrics wide = band_metrics(first_order(0.8))[0];
  CHECK(wide.front_to_back_db == Approx(magnitude_to_db(1 / 0.6)));
  CHECK_FALSE(wide.horizontal_beamwidth);
  CHECK(band_metrics(first_order(1))[0].directivity_index_db == Approx(0));
}
