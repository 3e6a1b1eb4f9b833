#include "soundrose/locate/activity_detector.hpp"

namespace soundrose {

ActivityDetector::ActivityDetector(int sample_rate_hz)
    : bins_(sample_rate_hz, 0.032, 2, 200, 5000),
      stft_(1, bins_.frame_size, bins_.hop),
      floor_(bins_),
      frame_power_(bins_.count),
      power_(Eigen::ArrayXf::Zero(bins_.padded())) {}

void ActivityDetector::push(const SampleView& one_channel, Scene scene) {
  stft_.push(one_channel, [&](const Eigen::MatrixXcf& spectra) {
    // One bin of one microphone fluctuates widely, so it is averaged with its neighbours.
    frame_power_ = spectra.col(0).segment(bins_.first, bins_.count).cwiseAbs2();
    const int inner = bins_.count - 4;
    power_.setZero();
    for (int shift = 0; shift <= 4; ++shift) power_.head(inner) += frame_power_.segment(shift, inner) / 5;
    floor_.update(power_, scene);

    // Only what is more than 3 dB above the noise counts, which the noise itself seldom is.
    const auto noise = 2 * floor_.power().head(inner) + least_power;
    const float excess_db = (power_.head(inner) / noise).max(1).log().mean() * 10 / std::numbers::ln10_v<float>;
    reading_.excess_db = std::max(reading_.excess_db, excess_db);
    reading_.energy += (power_.head(inner) - noise).max(0).sum();
  });
}

}  // namespace soundrose
