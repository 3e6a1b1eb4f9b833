#include "soundrose/directivity/tikhonov.hpp"

#include "soundrose/base/random.hpp"
#include "unit/support.hpp"

using namespace soundrose;
using namespace soundrose::testing;
using doctest::Approx;
using doctest::Contains;

namespace {

/// Positive everywhere, and with no symmetry.
Balloon random_balloon(int degree, int seed) {
  Random random(seed);
  Balloon balloon{.bands_hz = {500, 1000},
                  .coefficients = Matrix::NullaryExpr(harmonic_count(degree), 2, [&] { return random.normal(); })};
  balloon.coefficients.row(0).setConstant(8.0 * (degree + 1));
  return balloon;
}

Pattern measure(const Balloon& balloon, const Directions& directions) {
  return {.directions = directions, .bands_hz = balloon.bands_hz, .levels_db = balloon.levels_db(directions)};
}

Balloon fit(const Pattern& pattern, const TikhonovSettings& settings, const Pattern* reference = nullptr) {
  Warnings warnings;
  return fit_tikhonov(pattern, reference, settings, warnings);
}

}  // namespace

TEST_CASE("the fit is where the gradient of eq. 17 vanishes, on every path through the solver") {
  const Pattern reference = measure(random_balloon(3, 2), even_grid(400));
  Directions symmetric = mirrored(measure(random_balloon(1, 1), even_grid(30))).directions;
  symmetric.insert(symmetric.end(), {towards(0), towards(180, 20), towards(0, 90)});
  for (const Directions& directions : {even_grid(60), symmetric, Directions{towards(0), towards(180)}}) {
    const Pattern pattern = measure(random_balloon(12, 1), directions);
    for (const int degree : {0, 4, 7, 11}) {
      for (const Weighting weighting : {Weighting::smooth, Weighting::identity}) {
        for (const Pattern* const known : {static_cast<const Pattern*>(nullptr), &reference}) {
          const TikhonovProblem problem(pattern, known, degree, weighting);
          const Matrix a = problem.solve(0.3).coefficients;
          const Matrix y = harmonic_basis(degree, directions);
          Matrix penalty = a - problem.prior().coefficients;
          for (int n = 0; n <= degree && weighting == Weighting::smooth; ++n) {
            penalty.middleRows(Index{n} * n, 2 * n + 1) *= 1 + n * (n + 1);
          }
          const Matrix gradient =
              transposed_product(y, product(y, a) - db_to_magnitudes(pattern.levels_db)) + 0.3 * penalty;
          CHECK(gradient.cwiseAbs().maxCoeff() < 1e-9);
        }
      }
    }
  }
}

TEST_CASE("least squares recovers a balloon of its degree from the paper's grid") {
  const Balloon truth = random_balloon(6, 3);
  const Balloon fitted = fit(measure(truth, rotating_arc_grid()), {.degree = 6, .lambda = 0});
  CHECK(fitted.coefficients.isApprox(truth.coefficients, 1e-9));
}

TEST_CASE("least squares refuses directions that do not determine it") {
  Directions circle;
  for (int step = 0; step < 72; ++step) circle.push_back(towards(5 * step + 1));
  const Balloon truth = random_balloon(2, 4);
  CHECK(error_of([&] { fit(measure(truth, circle), {.degree = 2, .lambda = 0}); }) == Contains("Raise lambda"));
  CHECK(error_of([&] { fit(measure(truth, even_grid(10)), {.degree = 5, .lambda = 0}); }) == Contains("10 directions"));
  CHECK(error_of([&] { fit(measure(truth, circle), {.degree = 101}); }) == Contains("from 0 to 100"));
  CHECK(error_of([&] { fit(measure(truth, circle), {.lambda = -1}); }) == Contains("0 or more"));
}

TEST_CASE("a reference fills the gap, at the data's level whatever its own") {
  const Balloon truth = random_balloon(5, 5);
  Pattern reference = measure(truth, even_grid(500));
  reference.levels_db.col(0).array() -= 40;
  reference.levels_db.col(1).array() += 13;
  reference.bands_hz = {501, 1000};
  const Pattern pattern = measure(truth, rotating_arc_grid());
  const Directions below{towards(0, -90)};
  const TikhonovSettings settings{.degree = 8, .lambda = 10};
  CHECK(fit(pattern, settings, &reference).levels_db(below).isApprox(truth.levels_db(below), 1e-8));
  CHECK(!fit(pattern, settings).levels_db(below).isApprox(truth.levels_db(below), 1e-2));
}

TEST_CASE("a band that the reference lacks is fitted without it, with a warning") {
  const Pattern pattern = measure(random_balloon(4, 6), even_grid(50));
  Pattern reference = measure(random_balloon(4, 7), even_grid(300));
  reference.bands_hz = {500, 2000};
  Warnings warnings;
  const Balloon fitted = fit_tikhonov(pattern, &reference, {.degree = 5}, warnings);
  CHECK(fitted.coefficients.col(1).isApprox(fit(pattern, {.degree = 5}).coefficients.col(1)));
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].c_str() == Contains("1 kHz"));
}

TEST_CASE("a gappy reference brings no false lobe of its own") {
  Random random(8);
  Pattern reference{.directions = rotating_arc_grid(), .bands_hz = {1000}};
  reference.levels_db = Matrix::NullaryExpr(1008, 1, [&] { return 0.5 * random.normal(); });
  CHECK(expand_reference(reference, 15).levels_db(even_grid(500)).cwiseAbs().maxCoeff() < 3);
}

TEST_CASE("a missing level leaves out that point in that band alone") {
  const Pattern whole = measure(random_balloon(6, 9), even_grid(40));
  Pattern gappy = whole;
  gappy.levels_db(39, 1) = missing;
  const Matrix fitted = fit(gappy, {.degree = 4}).coefficients;
  CHECK(fitted.col(0).isApprox(fit(whole, {.degree = 4}).coefficients.col(0)));
  CHECK(fitted.col(1).isApprox(fit(subset(whole, all_of(39), all_of(2)), {.degree = 4}).coefficients.col(1)));
}

TEST_CASE("mirroring makes the fit symmetric, and counts the median plane once") {
  const Pattern pattern =
      mirrored(measure(random_balloon(3, 10), {towards(0), towards(40, 10), towards(90), towards(-90)}));
  CHECK(pattern.directions.size() == 5);
  const Matrix levels_db = fit(pattern, {.degree = 6}).levels_db(Directions{towards(70, 30), towards(-70, 30)});
  CHECK(levels_db(0, 0) == Approx(levels_db(1, 0)));
}

TEST_CASE("negative magnitudes are counted, and written as the level of their absolute value") {
  Balloon dipole{.bands_hz = {1000}, .coefficients = Matrix::Zero(4, 1)};
  dipole.coefficients(harmonic_index(1, 1), 0) = std::sqrt(4 * pi / 3);
  Warnings warnings;
  const Pattern sampled = sample(dipole, Directions{towards(0), towards(180), towards(120)}, warnings);
  CHECK(sampled.levels_db(1, 0) == Approx(0));
  CHECK(sampled.levels_db(2, 0) == Approx(-6.0206));
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].c_str() == Contains("2 negative magnitudes"));
}
