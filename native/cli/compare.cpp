#include "cli/fit_options.hpp"

namespace soundrose::cli {
namespace {

struct Compare {
  DirectivityInput input;
  std::vector<std::string> others;
  FitOptions options;
  ReferenceInput reference;
  PairingOption pairing;
  ReportOutput output;

  void declare(Command& command) {
    input.declare(command);
    command.option("others", "FILE", others, "More directivities");
    options.declare(command);
    reference.declare(command, "A known directivity to compare each pattern with; the fits do not follow it");
    pairing.declare(command);
    output.declare(command);
  }

  void run() const {
    const FitSettings settings = options.settings(false);
    const ReportFormat format = output.format();
    Files files;
    std::vector<Pattern> patterns = input.load(files);
    add_patterns(patterns, input, others, files);
    if (patterns[0].name.empty()) patterns[0].name = input.path;
    std::optional<Fit> known;
    if (const std::optional<Pattern> pattern = reference.load(files)) known = fit_reference(*pattern);
    const std::vector<Fit> fits = fit_each(patterns, std::nullopt, settings);
    files.write(output.path, write_comparisons(compare(fits, known ? &*known : nullptr, pairing.value()), format));
  }
};

const bool compare_registered =
    register_command<Compare>("compare", "Measure how far repeats, phonemes or a reference differ, by band");

}  // namespace
}  // namespace soundrose::cli
