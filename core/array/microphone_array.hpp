#pragma once

#include <string>

#include "soundrose/base/error.hpp"
#include "soundrose/sphere/direction.hpp"

namespace soundrose {

struct MicrophoneArray {
  std::string name;
  std::string note;                ///< Where the coordinates come from, and what is unconfirmed.
  std::vector<Point> microphones;  ///< Metres.
  std::vector<int> channels;       ///< Each microphone's channel, counted from 1; empty means in order.

  /// If not 0, `channels` is for recordings with this many channels, as the device delivers them.
  /// A recording with one channel for each microphone is then taken in order.
  int device_channels = 0;

  [[nodiscard]] int size() const { return static_cast<int>(microphones.size()); }
  [[nodiscard]] Point centre() const;

  /// The largest distance between two microphones.
  [[nodiscard]] double width_m() const;
};

/// Throws InputError for an array that cannot locate anything.
void require_valid(const MicrophoneArray& array);

/// Whether pick_channels accepts a recording with this many channels.
bool fits_channels(const MicrophoneArray& array, int recording_channels);

/// Each microphone's row in a recording, from 0. Throws InputError if the recording does not fit the array.
std::vector<int> pick_channels(const MicrophoneArray& array, int recording_channels);

/// Reads "2-5" or "1,3,2,4".
std::vector<int> parse_channels(std::string_view list);
std::string format_channels(std::span<const int> channels);

/// psi of Mansour's eq. 1: what each microphone (column) hears of a unit plane wave from each direction (row), against
/// the array's centre. A microphone nearer the source leads in phase.
Eigen::MatrixXcf plane_wave_responses(const MicrophoneArray& array, const Eigen::MatrixXd& unit_vectors, double hertz);

}  // namespace soundrose
