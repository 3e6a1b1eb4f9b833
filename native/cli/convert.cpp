#include "cli/inputs.hpp"

namespace soundrose::cli {
namespace {

struct Convert {
  DirectivityInput input;
  std::string output;

  void declare(Command& command) {
    input.declare(command);
    command.option("-o,--output", "FILE", output, "The table to write, or - for standard output").required();
  }

  void run() const {
    Files files;
    const std::vector<Pattern> patterns = input.load(files);
    files.write(output, write_table(patterns));
  }
};

const bool convert_registered =
    register_command<Convert>("convert", "Change a directivity's format, without fitting or normalising it");

}  // namespace
}  // namespace soundrose::cli
