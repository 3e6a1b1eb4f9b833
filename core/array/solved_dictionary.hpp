#pragma once

#include "soundrose/array/microphone_array.hpp"
#include "soundrose/base/progress.hpp"

namespace soundrose {

struct SolveSettings {
  double highest_hz = 8000;
  double memory_mb = 1800;  ///< The solve stops at the last frequency whose matrix fits.
};

/// Solves the array's body by boundary elements, on every core. Throws InputError if hardly any frequency fits.
Dictionary solve_dictionary(const MicrophoneArray& array, const SolveSettings& settings = {},
                            const Progress& progress = {});

/// Differs if anything that solve_dictionary depends on does, so that its result can be kept under it.
std::string solution_key(const MicrophoneArray& array, const SolveSettings& settings = {});

/// A solved dictionary in a few tens of kilobytes, rounded by about 1%.
std::string pack_dictionary(const Dictionary& dictionary, std::string_view key);

/// Empty if the bytes are damaged, or were packed with another key.
std::optional<Dictionary> unpack_dictionary(std::string_view bytes, std::string_view key);

/// The one that is built in for this key, if any: those of the presets are.
std::optional<Dictionary> built_in_dictionary(std::string_view key);

}  // namespace soundrose
