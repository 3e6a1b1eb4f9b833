#pragma once

#include <optional>

#include "soundrose/base/error.hpp"
#include "soundrose/sphere/direction.hpp"

namespace soundrose {

/// One recording by all of the rig's microphones and the reference microphone.
struct Take {
  std::string file;
  Angle tilt;           ///< How far the rig is raised about its left-right axis: what was in front goes up.
  Angle turn;           ///< How far the source is turned to its left.
  std::string sitting;  ///< Within a sitting, the reference microphone keeps its place as seen from the source.
  std::string pattern;  ///< Such as the phoneme.
  std::string repeat;
  std::optional<int> reference_channel;  ///< From 0.
  std::optional<double> start_s;
  std::optional<double> end_s;
};

/// The 24 microphones of Bellows and Katz's arc at no tilt, from its left end through the front to its right end.
Directions rotating_arc_rig();

/// Where the rig's microphones are in this take, as seen from the source.
Directions directions_in(const Take& take, DirectionSpan rig);

/// What to add to one channel's levels. Between its frequencies it is interpolated, and beyond them it is constant.
struct Calibration {
  int channel = 0;            ///< From 0.
  std::vector<double> hertz;  ///< Rising; a single entry holds at every frequency.
  std::vector<double> corrections_db;

  [[nodiscard]] double correction_db(double frequency_hz) const;
};

}  // namespace soundrose
