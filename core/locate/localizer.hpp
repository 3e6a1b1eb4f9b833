#pragma once

#include <array>
#include <memory>

#include "soundrose/array/channel_monitor.hpp"
#include "soundrose/locate/activity_detector.hpp"
#include "soundrose/locate/estimator.hpp"

namespace soundrose {

enum class Method : std::uint8_t { awd };

struct LocateSettings {
  Method method = Method::awd;
  std::optional<double> start_s;  ///< When the talker starts. The sound before it teaches the noise.
  std::optional<double> end_s;

  bool operator==(const LocateSettings&) const = default;
};

/// Where a talker is.
struct Estimate {
  Bearing bearing;
  GridPoint peak;
  double confidence = 0;  ///< From 0 to 1.
};

/// Finds a talker's direction in a stream of sound. It allocates only when built, uses only past sound, and gives the
/// same answers however the stream is cut into blocks.
class Localizer {
 public:
  /// Throws InputError if a recording with this rate and these channels does not fit the array.
  Localizer(const MicrophoneArray& array, int sample_rate_hz, int channels, const LocateSettings& settings = {});

  /// Hears `block`, which has a row for each of the recording's channels. Calls `on_update()` at least 20 times for
  /// each second of sound, when current() and recent_votes() change.
  template <class OnUpdate>
  void process(const SampleView& block, const OnUpdate& on_update) {
    for (Eigen::Index done = 0; done < block.cols();) {
      const Eigen::Index count = std::min(block.cols() - done, tick_.cols() - filled_);
      gather(block.middleCols(done, count));
      done += count;
      if (filled_ == tick_.cols()) {
        analyse_tick();
        on_update();
      }
    }
  }

  void process(const SampleView& block) {
    process(block, [] {});
  }

  /// Hears the samples since the last update. Call it at the end of a recording.
  void finish();

  /// How much sound has been analysed.
  [[nodiscard]] double time_s() const { return static_cast<double>(position_) / sample_rate_hz_; }

  /// The talker of the last moments, or nothing while nobody speaks.
  [[nodiscard]] std::optional<Estimate> current() const;

  /// The talker of all the sound so far, or nothing if nobody has spoken.
  [[nodiscard]] std::optional<Estimate> overall() const;

  /// The votes behind current() and overall(): one for each cell of grid().
  [[nodiscard]] const Eigen::ArrayXf& recent_votes() const { return recent_; }
  [[nodiscard]] const Eigen::ArrayXf& overall_votes() const { return overall_; }
  [[nodiscard]] const SearchGrid& grid() const { return estimator_->grid(); }

  /// Why no direction can be told, if the channels are at fault.
  [[nodiscard]] Warnings faults() const { return monitor_.faults(); }

 private:
  void gather(const SampleView& block);
  void analyse_tick();
  [[nodiscard]] std::optional<Estimate> estimate(const Eigen::ArrayXf& votes) const;

  int sample_rate_hz_;
  std::vector<int> rows_;
  bool told_;
  std::int64_t start_;
  std::int64_t end_;
  std::unique_ptr<Estimator> estimator_;
  ChannelMonitor monitor_;
  ActivityDetector detector_;
  Eigen::Matrix3Xf cell_vectors_;

  Samples tick_;  ///< The microphones' samples since the last update.
  Eigen::Index filled_ = 0;
  std::int64_t position_ = 0;
  int quiet_ticks_ = std::numeric_limits<int>::max() / 2;
  Eigen::ArrayXf fresh_;
  Eigen::ArrayXf held_;  ///< The votes of the tick before the detector noticed, where the onset often is.
  Eigen::ArrayXf recent_;
  Eigen::ArrayXf overall_;
};

}  // namespace soundrose
