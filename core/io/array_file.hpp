#pragma once

#include <map>

#include "soundrose/array/microphone_array.hpp"

namespace soundrose {

/// Reads `{"microphones": [[x, y, z], ...]}`; docs/formats.md has the other keys.
MicrophoneArray read_array(std::string_view bytes);

/// One built-in array, at no cost for the others.
std::optional<MicrophoneArray> find_array_preset(std::string_view name);

/// The built-in arrays, by the name that the command line uses.
const std::map<std::string, MicrophoneArray>& array_presets();

}  // namespace soundrose
