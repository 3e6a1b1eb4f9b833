#include "unit/sounds.hpp"

#include "soundrose/base/random.hpp"
#include "soundrose/room/synthesis.hpp"

namespace soundrose::testing {

MicrophoneArray ring(int count, double radius_m) {
  MicrophoneArray array;
  for (int index = 0; index < count; ++index)
    array.microphones.emplace_back(radius_m * towards(360.0 * index / count).unit());
  return array;
}

MicrophoneArray pyramid() {
  MicrophoneArray array = ring(3, 0.04);
  array.microphones.emplace_back(0, 0, 0.05);
  return array;
}

Samples plane_wave(const MicrophoneArray& array, const Eigen::VectorXf& signal, int sample_rate_hz,
                   const std::function<Direction(double)>& direction_at, double delay_s) {
  constexpr int reach = 12;
  constexpr Eigen::Index run = 64;
  Samples heard = Samples::Zero(array.size(), signal.size());
  Eigen::VectorXf padded = Eigen::VectorXf::Zero(signal.size() + 4000);
  padded.segment(2000, signal.size()) = signal;
  for (Eigen::Index first = 0; first < signal.size(); first += run) {
    const Eigen::Index count = std::min(run, signal.size() - first);
    const Point source = direction_at(static_cast<double>(first) / sample_rate_hz).unit();
    for (int microphone = 0; microphone < array.size(); ++microphone) {
      // A microphone nearer the source hears it sooner.
      const double late = (delay_s - source.dot(array.microphones[microphone]) / 343) * sample_rate_hz + 1e-7;
      for (int tap = static_cast<int>(late) - reach; tap <= static_cast<int>(late) + reach; ++tap) {
        const double x = pi * (tap - late);
        const auto sinc = static_cast<float>(std::sin(x) / x * (0.5 + 0.5 * std::cos(x / (reach + 1))));
        heard.row(microphone).segment(first, count) += sinc * padded.segment(2000 + first - tap, count);
      }
    }
  }
  return heard;
}

Samples plane_wave(const MicrophoneArray& array, const Eigen::VectorXf& signal, int sample_rate_hz,
                   const Direction& from, double delay_s) {
  return plane_wave(array, signal, sample_rate_hz, [&](double /*time_s*/) { return from; }, delay_s);
}

Samples hiss(Eigen::Index channels, Eigen::Index instants, float level, int seed) {
  Random random(seed);
  return Samples::NullaryExpr(channels, instants,
                              [&] { return level * static_cast<float>(std::numbers::sqrt3 * random.uniform(-1, 1)); });
}

Sound talker(const MicrophoneArray& array, const Direction& from, int sample_rate_hz) {
  const Samples voice = plane_wave(array, 0.05F * synthesise_voice(1, sample_rate_hz, 1), sample_rate_hz, from);
  Sound sound{sample_rate_hz, hiss(array.size(), voice.cols() + sample_rate_hz * 3 / 10, 0.001F)};
  sound.samples.rightCols(voice.cols()) += voice;
  return sound;
}

}  // namespace soundrose::testing
