#pragma once

#include "ui/app/desk.hpp"
#include "ui/jobs/locate_jobs.hpp"

namespace soundrose::ui {

/// A recording's waveform, with playback, a playhead and a range to select.
class Transport {
 public:
  explicit Transport(Desk& desk) : desk_(desk) {}

  void update();
  void draw_buttons(const Waveform& waveform);
  void draw_waveform(const Box& box, const Waveform& waveform);

  /// Empty while the whole recording or the whole range is meant.
  [[nodiscard]] std::optional<double> playhead_s() const { return playhead_s_; }
  void stop();

 private:
  void play(const Waveform& waveform);

  Desk& desk_;
  FileSet recording_;
  std::optional<double> playhead_s_;
  bool playing_ = false;
  double started_s_ = 0;  ///< When, by the clock, the recording's first sample would have played.
  double until_s_ = 0;
  double pressed_s_ = 0;
};

}  // namespace soundrose::ui
