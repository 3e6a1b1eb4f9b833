#include "cli/fit_options.hpp"
#include "soundrose/base/limits.hpp"

namespace soundrose::cli {
namespace {

struct Plot {
  DirectivityInput input;
  std::vector<std::string> others;
  FitOptions options;
  ReferenceInput reference;
  PairingOption pairing;
  PlotRequest request;
  std::string kind = "polar";
  std::string plane = "horizontal";
  std::vector<std::string> alternatives;
  bool absolute = false;
  bool without_points = false;
  bool without_uncertainty = false;
  std::string output;

  void declare(Command& command) {
    input.declare(command);
    command.option("others", "FILE", others, "More directivities, to draw over the first");
    command.option("--kind", "", kind, "The figure (polar)").one_of(plot_kind_names());
    command.option("--band", "HZ", request.band_hz, "The band's centre (1000)").within(1e-3, 1e7);
    command.option("--plane", "", plane, "Of a polar cut or a spectrum (horizontal)").one_of(plane_names());
    command.option("--range", "DB", request.range_db, "How far below the peak to show (30)").within(0.1, 300);
    command.flag("--absolute", absolute, "Keep the input's level, instead of putting each peak at 0 dB");
    command.flag("--no-points", without_points, "Leave out the measured points");
    command.flag("--no-uncertainty", without_uncertainty, "Leave out the interval and the fading");
    command.option("--max-degree", "N", request.max_degree, "Of the objective surface (20)").within(0, limits::degree);
    command.option("--also", "", alternatives, "Draw the first pattern fitted in these other ways too")
        .one_of({"auto", "smooth", "identity", "unreferenced"})
        .commas();
    pairing.declare(command);
    options.declare(command);
    reference.declare(command, "A known directivity to follow where nothing was measured, and to draw");
    command.option("-o,--output", "FILE", output, "The .svg or .csv to write, or - for SVG on standard output")
        .required();
  }

  void add_alternatives(PlotData& data) const {
    for (const std::string& alternative : alternatives) {
      FitSettings settings = data.fits[0].settings;
      if (alternative == "auto") settings.method = FitMethod::automatic;
      if (alternative == "smooth" || alternative == "identity") {
        settings.method = FitMethod::tikhonov;
        settings.weighting = WeightingOption{alternative}.value();
      }
      const bool alone = alternative == "unreferenced";
      data.fits.push_back(fit_each({data.patterns.data(), 1}, alone ? std::nullopt : data.reference, settings)[0]);
      if (alone) data.fits.back().name = "Without the reference";
    }
  }

  void run() {
    const FitSettings settings = options.settings(true);
    require_figure_path(output);
    request.kind = named<PlotKind>(plot_kind_names(), kind);
    request.plane = named<Plane>(plane_names(), plane);
    request.pairing = pairing.value();
    request.normalised = !absolute;
    request.with_points = !without_points;
    request.with_uncertainty = !without_uncertainty;
    Files files;
    PlotData data{.patterns = input.load(files), .reference = reference.load(files)};
    add_patterns(data.patterns, input, others, files);
    const bool compared = request.kind == PlotKind::deviation;
    if (request.kind != PlotKind::snr) {
      const std::span<const Pattern> drawn(data.patterns.data(),
                                           shows_several(request.kind) ? data.patterns.size() : 1);
      data.fits = fit_each(drawn, compared ? std::nullopt : data.reference, settings);
      add_alternatives(data);
    }
    if (data.reference && (compared || request.kind == PlotKind::polar))
      data.reference_fit = fit_reference(*data.reference);
    files.write(output, figure_bytes(output, make_figure(request, data)));
  }
};

const bool plot_registered = register_command<Plot>("plot", "Draw a figure of a directivity, as SVG or CSV");

}  // namespace
}  // namespace soundrose::cli
