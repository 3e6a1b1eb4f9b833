#pragma once

#include "soundrose/array/solved_dictionary.hpp"

namespace soundrose::cli {

/// The dictionary of an array's body: built in, or kept from an earlier run, or else solved with progress and kept.
/// `fresh` always solves.
Dictionary kept_or_solved(const MicrophoneArray& array, const SolveSettings& settings = {}, bool fresh = false);

}  // namespace soundrose::cli
