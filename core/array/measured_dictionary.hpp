#pragma once

#include "soundrose/array/microphone_array.hpp"
#include "soundrose/array/responses.hpp"

namespace soundrose {

/// Interpolates measured responses, however sparse or gappy. What the microphones share is taken out: the spectrum of
/// the whole set, and each direction's common phase. Throws InputError if the responses do not fit the array.
Dictionary fit_dictionary(const MicrophoneArray& array, const Responses& responses);

}  // namespace soundrose
