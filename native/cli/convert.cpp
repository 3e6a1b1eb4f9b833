#include "cli/inputs.hpp"

namespace soundrose::cli {
namespace {

struct Convert {
  DirectivityInput input;
  DirectivityOutput output;
  std::vector<std::string> others;

  void declare(Command& command) {
    input.declare(command);
    command.option("others", "FILE", others, "More files of the same set");
    output.declare(command);
  }

  void run() {
    output.require_format();
    input.more_paths.insert(input.more_paths.end(), others.begin(), others.end());
    Files files;
    const std::vector<Pattern> patterns = input.load(files);
    output.write(files, patterns);
  }
};

const bool convert_registered =
    register_command<Convert>("convert", "Change a directivity's format, without fitting or normalising it");

}  // namespace
}  // namespace soundrose::cli
