#include "cli/fit_options.hpp"

namespace soundrose::cli {
namespace {

struct Figures {
  DirectivityInput input;
  FitOptions options;
  ReferenceInput reference;
  ReportOutput output;

  void declare(Command& command) {
    input.declare(command);
    options.declare(command);
    reference.declare(command, "A known directivity to follow where nothing was measured");
    output.declare(command);
  }

  void run() const {
    const FitSettings settings = options.settings(true);
    const ReportFormat format = output.format();
    Files files;
    const std::vector<Pattern> patterns = input.load(files);
    files.write(output.path, write_metrics(fit_each(patterns, reference.load(files), settings), format));
  }
};

const bool figures_registered =
    register_command<Figures>("figures", "List the directivity index, main lobe, beamwidths and errors by band");

}  // namespace
}  // namespace soundrose::cli
