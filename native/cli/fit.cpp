#include "cli/inputs.hpp"
#include "soundrose/base/limits.hpp"
#include "soundrose/directivity/tikhonov.hpp"

namespace soundrose::cli {
namespace {

struct FitCommand {
  DirectivityInput input;
  std::string method;
  TikhonovSettings settings;
  std::string weighting;
  std::string reference_path;
  std::string at_path;
  std::string output;

  void declare(Command& command) {
    input.declare(command);
    command.option("--method", "", method, "tikhonov is Bellows and Katz's regularised fit").one_of({"tikhonov"});
    command.option("--degree", "N", settings.degree, "The highest degree of the harmonics (15)")
        .within(0, limits::degree);
    command.option("--lambda", "X", settings.lambda, "The penalty's strength; 0 is least squares (1)").within(0, 1e30);
    command.option("--weighting", "", weighting, "What the penalty weighs (smooth)").one_of({"smooth", "identity"});
    command.option("--reference", "FILE", reference_path, "A known directivity to follow where nothing was measured");
    command.option("--at", "FILE", at_path, "A table of the directions to write (every 5 degrees)");
    command.option("-o,--output", "FILE", output, "The table to write, or - for standard output").required();
  }

  void run() {
    Files files;
    const std::vector<Pattern> patterns = input.load(files);
    const DataSet reference = reference_path.empty() ? DataSet() : files.read_directivity(reference_path);
    Directions directions = five_degree_grid();
    if (!at_path.empty()) {
      const std::string bytes = files.read(at_path);
      directions = naming(at_path, [&] { return read_directions(bytes); });
    }
    if (weighting == "identity") settings.weighting = Weighting::identity;
    std::vector<Pattern> fitted;
    for (const Pattern& pattern : patterns) {
      Warnings warnings;
      const Balloon balloon =
          fit_tikhonov(pattern, reference.patterns.empty() ? nullptr : reference.patterns.data(), settings, warnings);
      fitted.push_back(sample(balloon, directions, warnings));
      fitted.back().name = pattern.name;
      warn(warnings, pattern.name);
    }
    files.write(output, write_table(fitted));
  }
};

const bool fit_registered = register_command<FitCommand>("fit", "Fit a full balloon to measured levels");

}  // namespace
}  // namespace soundrose::cli
