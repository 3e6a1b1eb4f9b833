#pragma once

#include "cli/inputs.hpp"
#include "soundrose/array/microphone_array.hpp"

namespace soundrose::cli {

/// A preset or an array file, and its channels.
struct ArrayInput {
  std::string name;
  std::string channels;

  void declare(Command& command);

  /// Ready to use: a body is solved if it has to be.
  MicrophoneArray load(Files& files) const;

  /// As its file has it.
  MicrophoneArray read(Files& files) const;
};

}  // namespace soundrose::cli
