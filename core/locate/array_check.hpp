#pragma once

#include "soundrose/array/microphone_array.hpp"
#include "soundrose/signal/sound.hpp"

namespace soundrose {

/// A few seconds from the array, with all of the recording's channels.
struct CheckTake {
  Sound sound;
  std::optional<Angle> azimuth;  ///< Of the words or claps in it, if known.
};

struct ArrayCheck {
  Warnings faults;
  std::string order;  ///< What was found about the order of the channels, if it is not a fault.

  /// The channel list that fits the takes, if it is not the array's own.
  std::vector<int> corrected_channels;
};

/// Looks for dead, clipped, copied and inverted channels and for coordinates in the wrong unit. With takes from two
/// azimuths (one will do for a line), it also looks for swapped and mirrored channels.
ArrayCheck check_array(const MicrophoneArray& array, std::span<const CheckTake> takes);

}  // namespace soundrose
