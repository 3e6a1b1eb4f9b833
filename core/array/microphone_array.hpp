#pragma once

#include <optional>
#include <string>

#include "soundrose/array/dictionary.hpp"
#include "soundrose/base/error.hpp"
#include "soundrose/scatter/body.hpp"

namespace soundrose {

struct MicrophoneArray {
  std::string name;
  std::string note;                ///< Where the coordinates come from, and what is unconfirmed.
  std::vector<Point> microphones;  ///< Metres.
  std::vector<int> channels;       ///< Each microphone's channel, counted from 1; empty means in order.

  /// If not 0, `channels` is for recordings with this many channels, as the device delivers them.
  /// A recording with one channel for each microphone is then taken in order.
  int device_channels = 0;

  std::optional<Body> body;              ///< What the microphones sit on. A sphere needs no dictionary.
  std::optional<Dictionary> dictionary;  ///< Measured, or solved from the body. It is for these microphones only.

  [[nodiscard]] int size() const { return static_cast<int>(microphones.size()); }
  [[nodiscard]] Point centre() const;

  /// The largest distance between two microphones.
  [[nodiscard]] double width_m() const;

  /// Whether it hears anything but the free field.
  [[nodiscard]] bool has_responses() const { return body || dictionary; }

  /// Whether its body has to be solved before it can be used.
  [[nodiscard]] bool unsolved() const { return body && body->shape != BodyShape::sphere && !dictionary; }

  /// The top of what was measured or solved; otherwise infinite.
  [[nodiscard]] double highest_hz() const {
    return dictionary ? dictionary->frequencies_hz.back() : std::numeric_limits<double>::infinity();
  }

  /// Whether its response to a direction is known.
  [[nodiscard]] bool covers(const Direction& direction) const { return !dictionary || dictionary->covers(direction); }
};

/// Throws InputError for an array that cannot locate anything.
void require_valid(const MicrophoneArray& array);

/// A sentence if its responses stop short of the band in which speech is located.
Warnings bandwidth_warnings(const MicrophoneArray& array);

/// Whether pick_channels accepts a recording with this many channels.
bool fits_channels(const MicrophoneArray& array, int recording_channels);

/// Each microphone's row in a recording, from 0. Throws InputError if the recording does not fit the array.
std::vector<int> pick_channels(const MicrophoneArray& array, int recording_channels);

/// Reads "2-5" or "1,3,2,4".
std::vector<int> parse_channels(std::string_view list);
std::string format_channels(std::span<const int> channels);

/// psi of Mansour's eq. 1: what each microphone (column) hears of a unit plane wave from each direction (row), against
/// the array's centre. A microphone nearer the source leads in phase. Above highest_hz, and where the array covers
/// nothing, the values are only plausible. For many frequencies, Steering is quicker.
Eigen::MatrixXcf plane_wave_responses(const MicrophoneArray& array, const Eigen::MatrixXd& unit_vectors, double hertz);

}  // namespace soundrose
