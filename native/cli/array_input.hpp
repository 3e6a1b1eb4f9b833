#pragma once

#include "cli/inputs.hpp"
#include "soundrose/array/microphone_array.hpp"

namespace soundrose::cli {

/// A preset or an array file, and its channels.
struct ArrayInput {
  std::string name;
  std::string channels;

  void declare(Command& command);
  MicrophoneArray load(Files& files) const;
};

}  // namespace soundrose::cli
