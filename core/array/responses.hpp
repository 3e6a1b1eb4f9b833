#pragma once

#include "soundrose/sphere/direction.hpp"

namespace soundrose {

/// What each microphone of a device hears of a distant source, measured or solved. A delay lowers the phase.
/// Measured ones may share any delay and any filter, such as the loudspeaker's.
struct Responses {
  Directions directions;                 ///< Towards the source.
  std::vector<double> frequencies_hz;    ///< Rising.
  std::vector<Eigen::MatrixXcf> values;  ///< For each frequency: a row a direction, a column a microphone.
};

}  // namespace soundrose
