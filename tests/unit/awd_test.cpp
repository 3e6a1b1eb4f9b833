#include "soundrose/base/random.hpp"
#include "soundrose/locate/awd/likelihoods.hpp"
#include "unit/sounds.hpp"

using namespace soundrose;
using namespace soundrose::awd;
using namespace soundrose::testing;
using doctest::Approx;

namespace {

/// One frame of eq. 1 and 2: a wave from 30 degrees, and its echo from 150.
struct TwoWaves {
  TwoWaves(double echo_gain, double echo_delay_s, bool is_echo = true) {
    Random random(1);
    for (int bin = 0; bin < bins.count; ++bin) {
      const double omega = 2 * pi * bins.hertz(bin);
      const std::complex<double> source{random.normal(), random.normal()};
      const std::complex<double> other{random.normal(), random.normal()};
      const std::array<std::complex<double>, 2> alphas{
          source, (is_echo ? source : other) * std::polar(echo_gain, -omega * echo_delay_s)};
      for (int microphone = 0; microphone < array.size(); ++microphone) {
        const auto psi = [&](double azimuth_deg) {
          return std::polar(1.0, omega * towards(azimuth_deg).unit().dot(array.microphones[microphone]) / 343);
        };
        sound.set(bin, microphone, std::complex<float>(alphas[0] * psi(30) + alphas[1] * psi(150)));
      }
      true_amplitudes(bin, 0) = alphas[0];
      true_amplitudes(bin, 1) = alphas[1];
      weights[bin] = 1;
    }
    const std::span<const Wave> found = decomposition.decompose(sound, weights);
    waves.assign(found.begin(), found.end());
    std::ranges::sort(waves, {}, [](const Wave& wave) { return wave.direction.azimuth(); });
    weigh(waves, weights, bins.spacing_hz, Settings(), likelihoods);
  }

  [[nodiscard]] float delay() const { return delay_s(waves[0], waves[1], weights, bins.spacing_hz); }

  MicrophoneArray array = ring(8, 0.045);
  Bins bins{array, 16000, 0.016, 2, 300, 7500};
  Snapshot sound{bins, 8};
  Eigen::ArrayXf weights = Eigen::ArrayXf::Zero(bins.padded());
  Eigen::MatrixXcf true_amplitudes = Eigen::MatrixXcf::Zero(bins.padded(), 2);
  Decomposition decomposition{array, bins, 2, 0.002F};
  std::vector<Wave> waves;
  std::array<Likelihood, 2> likelihoods;
};

}  // namespace

TEST_CASE("the decomposition recovers both waves' directions and amplitudes") {
  const TwoWaves frame(0.7, 0.002);
  CHECK(frame.waves[0].direction.angle_to(towards(30)).degrees() < 1);
  CHECK(frame.waves[1].direction.angle_to(towards(150)).degrees() < 1);
  CHECK(frame.waves[0].amplitude.matrix().isApprox(frame.true_amplitudes.col(0), 0.01F));
  CHECK(frame.waves[1].amplitude.matrix().isApprox(frame.true_amplitudes.col(1), 0.01F));
}

TEST_CASE("eq. 5 gives the delay in size and sign, far past where the phase wraps") {
  for (const double delay_ms : {0.3, 2.0, 6.5, -0.3, -4.0}) {
    CAPTURE(delay_ms);
    CHECK(1e3 * TwoWaves(0.9, delay_ms / 1e3).delay() == Approx(delay_ms).epsilon(0.005));
  }
}

TEST_CASE("eq. 6 to 8: a lead of one sigma is first with a probability of 0.8413") {
  const TwoWaves frame(1, Settings().sigma_s);
  CHECK(std::exp(frame.likelihoods[0].beta) / 2 == Approx(0.8413).epsilon(0.002));
  CHECK(std::exp(frame.likelihoods[1].beta) / 2 == Approx(0.1587).epsilon(0.002));
}

TEST_CASE("eq. 9 and 10: an earlier wave that is slightly weaker wins, and a much weaker one does not") {
  const TwoWaves close(1.06, 0.002);
  CHECK(close.likelihoods[1].energy / close.likelihoods[0].energy == Approx(1.06 * 1.06).epsilon(0.01));
  CHECK(close.likelihoods[0].gamma == Approx(-std::log(2)));
  CHECK(close.likelihoods[1].gamma == Approx(-std::log(2)));
  CHECK(close.likelihoods[0].total() > close.likelihoods[1].total() + 3);

  const TwoWaves reversed(1 / 1.06, -0.002);
  CHECK(reversed.likelihoods[1].total() > reversed.likelihoods[0].total() + 3);

  const TwoWaves far(2, 0.001);
  CHECK(far.likelihoods[0].gamma == Settings().epsilon);
  CHECK(far.likelihoods[1].gamma == Approx(0));
  CHECK(far.likelihoods[1].total() > far.likelihoods[0].total());
}

TEST_CASE("waves that are no echo of each other fail the correlation test, and get no delay likelihood") {
  const TwoWaves echo(1, 0.003);
  CHECK(correlation(echo.waves[0], echo.waves[1], echo.weights, echo.bins.spacing_hz, echo.delay(), 1e-3F) > 0.85);
  const TwoWaves strangers(1, 0.003, false);
  CHECK(strangers.likelihoods[0].beta == 0);
  CHECK(strangers.likelihoods[1].beta == 0);
}
