#include "soundrose/locate/localizer.hpp"

#include "soundrose/base/limits.hpp"
#include "soundrose/locate/awd/estimator.hpp"

namespace soundrose {
namespace {

constexpr int ticks_per_second = 20;
constexpr float least_excess_db = 1.5F;
constexpr int hold_ticks = 10;        ///< A direction outlasts the pauses between words.
constexpr float tick_memory = 0.85F;  ///< What remains of the recent votes after a tick.

std::vector<int> checked_rows(const MicrophoneArray& array, int sample_rate_hz, int channels,
                              const LocateSettings& settings) {
  require_valid(array);
  if (sample_rate_hz < limits::lowest_sample_rate_hz || sample_rate_hz > limits::highest_sample_rate_hz) {
    throw InputError("Its sample rate is {} Hz, but it must be from {} to {} Hz.", sample_rate_hz,
                     limits::lowest_sample_rate_hz, limits::highest_sample_rate_hz);
  }
  if (!(settings.start_s.value_or(0) >= 0 && settings.start_s.value_or(0) < settings.end_s.value_or(HUGE_VAL))) {
    throw InputError("The start must be 0 s or later, and before the end.");
  }
  return pick_channels(array, channels);
}

std::int64_t sample_at(double time_s, int sample_rate_hz) {
  return std::llround(std::min(time_s * sample_rate_hz, 1e18));
}

}  // namespace

Localizer::Localizer(const MicrophoneArray& array, int sample_rate_hz, int channels, const LocateSettings& settings)
    : sample_rate_hz_(sample_rate_hz),
      rows_(checked_rows(array, sample_rate_hz, channels, settings)),
      told_(settings.start_s || settings.end_s),
      start_(sample_at(settings.start_s.value_or(0), sample_rate_hz)),
      end_(sample_at(settings.end_s.value_or(HUGE_VAL), sample_rate_hz)),
      estimator_(std::make_unique<awd::WaveEstimator>(array, sample_rate_hz)),
      monitor_(rows_, sample_rate_hz),
      detector_(sample_rate_hz),
      cell_vectors_(unit_vectors(grid().directions()).transpose().cast<float>()),
      tick_(array.size(), sample_rate_hz / ticks_per_second),
      fresh_(Eigen::ArrayXf::Zero(grid().size())),
      held_(fresh_),
      recent_(fresh_),
      overall_(fresh_) {}

void Localizer::gather(const SampleView& block) {
  for (Eigen::Index row = 0; row < tick_.rows(); ++row) {
    tick_.row(row).segment(filled_, block.cols()) = block.row(rows_[row]);
  }
  filled_ += block.cols();
}

void Localizer::finish() {
  if (filled_ > 0) analyse_tick();
}

void Localizer::analyse_tick() {
  const auto within_tick = [&](std::int64_t sample) {
    return static_cast<Eigen::Index>(std::clamp<std::int64_t>(sample - position_, 0, filled_));
  };
  const auto hear = [&](Eigen::Index from, Eigen::Index to, Scene scene) {
    const SampleView block = tick_.middleCols(from, to - from);
    monitor_.push(block);
    detector_.push(block.topRows(1), scene);
    estimator_->push(block, scene, fresh_);
  };
  fresh_.setZero();
  hear(0, within_tick(start_), Scene::noise);
  hear(within_tick(start_), within_tick(end_), told_ ? Scene::talker : Scene::unknown);

  const bool loud = detector_.take().excess_db >= least_excess_db;
  const bool speaking = told_ ? within_tick(end_) > within_tick(start_) : loud;
  if (quiet_ticks_ >= hold_ticks) recent_.setZero();
  recent_ *= tick_memory;
  if (speaking) {
    recent_ += held_ + fresh_;
    overall_ += held_ + fresh_;
    held_.setZero();
    quiet_ticks_ = 0;
  } else {
    held_ = fresh_;
    quiet_ticks_ = std::min(quiet_ticks_ + 1, hold_ticks + 1);
  }
  position_ += filled_;
  filled_ = 0;
}

std::optional<Estimate> Localizer::estimate(const Eigen::ArrayXf& votes) const {
  int best = 0;
  const float peak = votes.maxCoeff(&best);
  if (!(peak > 0) || !monitor_.usable()) return std::nullopt;

  // Confidence is the peak's lead over the best direction that is not part of it.
  const auto near_cosine = static_cast<float>(std::cos(degrees(20).radians));
  float rival = 0;
  for (Eigen::Index cell = 0; cell < votes.size(); ++cell) {
    if (cell_vectors_.col(cell).dot(cell_vectors_.col(best)) < near_cosine) rival = std::max(rival, votes[cell]);
  }
  const GridPoint top = grid().refine(best, [&](int cell) { return votes[cell]; });
  return Estimate{grid().bearing(top), top, 1 - rival / peak};
}

std::optional<Estimate> Localizer::current() const { return estimate(recent_); }

std::optional<Estimate> Localizer::overall() const { return estimate(overall_); }

}  // namespace soundrose
