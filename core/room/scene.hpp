#pragma once

#include <array>

#include "soundrose/room/response.hpp"
#include "soundrose/room/synthesis.hpp"

namespace soundrose {

struct NoiseSource {
  Point position = Point::Zero();
  NoiseKind kind = NoiseKind::fan;
};

struct RoomScene {
  Room room;
  Pose array;
  Pose talker;
  std::vector<NoiseSource> noises;
  double snr_db = 10;  ///< Of the talker over all the noise sources, as the microphones hear them.
  double lead_s = 1;   ///< The noise is heard alone for so long.
  std::uint64_t seed = 0;

  /// The talker as the array sees it.
  [[nodiscard]] Direction truth() const {
    return array.to_own(Direction::from_vector(talker.position - array.position));
  }
};

/// Throws InputError if something is outside the room, or a source is inside the array.
void require_valid(const RoomScene& scene, const MicrophoneArray& array);

/// A scene's talker and noise at the microphones, each with a root mean square of 1.
struct SceneSounds {
  Sound talker;
  Samples noise;  ///< Zeros if there are no noise sources.
  Samples hiss;   ///< The microphones' own.

  /// With the hiss 40 dB below the talker, and the peak 6 dB below full scale.
  [[nodiscard]] Sound mix(double snr_db) const;
};

/// `voice` has one channel, and gives the sample rate. The talker speaks from scene.lead_s for as long as it lasts.
SceneSounds render(const RoomScene& scene, const MicrophoneArray& array, const Balloon* directivity,
                   const Sound& voice);

/// Where the array stands in Mansour's experiment.
enum class Place : std::uint8_t { centre, wall, corner };
inline constexpr std::array<std::string_view, 3> place_names{"centre", "wall", "corner"};

/// A living room of random size and reverberation, with a talker 1 to 5 m away who faces roughly the array, and a
/// noise.
RoomScene random_scene(Place place, std::uint64_t seed);

}  // namespace soundrose
