#include "soundrose/locate/activity_detector.hpp"

namespace soundrose {

ActivityDetector::ActivityDetector(const Bins& bins)
    : floor_(bins), emphasis_(Eigen::ArrayXf::Zero(bins.padded())), threshold_(emphasis_), excess_db_(emphasis_) {
  // A voice has its power below 1.5 kHz, and clatter, hiss and sloshing have theirs above.
  for (int bin = 0; bin < bins.count; ++bin)
    emphasis_[bin] = static_cast<float>(0.01 + 1 / (1 + std::pow(bins.hertz(bin) / 1500, 6)));
  emphasis_ /= emphasis_.sum();
}

ActivityDetector::Reading ActivityDetector::read(const Eigen::ArrayXf& power, Scene scene) {
  floor_.update(power, scene);
  // Only what is well above the noise counts, which the noise itself seldom is.
  threshold_ = 2.5F * floor_.power() + least_power;
  excess_db_ = (power / threshold_).max(1).log() * (10 / std::numbers::ln10_v<float>);
  return {(emphasis_ * excess_db_).sum(), excess_db_.mean(), (emphasis_ * (power - threshold_).max(0)).sum()};
}

}  // namespace soundrose
