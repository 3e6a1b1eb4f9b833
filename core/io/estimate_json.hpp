#pragma once

#include "soundrose/locate/localizer.hpp"

namespace soundrose {

/// One line of JSON, with null for what cannot be told. `shape` decides which keys there are.
std::string estimate_json(std::string_view file, std::optional<double> time_s, ArrayShape shape,
                          const std::optional<Estimate>& estimate);

/// The same in words, such as "azimuth 30.0°, elevation 12.5°, confidence 0.80".
std::string describe(const std::optional<Estimate>& estimate);

}  // namespace soundrose
