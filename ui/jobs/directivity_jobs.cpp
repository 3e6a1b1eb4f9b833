#include "ui/jobs/directivity_jobs.hpp"

#include "soundrose/base/random.hpp"
#include "soundrose/scatter/talker.hpp"

namespace soundrose::ui {
namespace {

/// A pattern as it is fitted, with the work that a new lambda need not repeat.
struct Prepared {
  Prepared(const Pattern& measured, const FitRecipe& recipe)
      : pattern(recipe.mirror ? mirrored(measured) : measured), fitter(*pattern, recipe.reference.get()) {}

  Fitted fit(const FitSettings& settings, const Progress& progress) {
    return {pattern, Shared<Fit>(fitter.fit(settings, progress)), pattern->name};
  }

  Shared<Pattern> pattern;
  Fitter fitter;
};

}  // namespace

Pattern measure_with_noise(const Balloon& balloon, const Directions& directions, double noise_db, std::uint64_t seed) {
  Random random(seed);
  return {.directions = directions,
          .bands_hz = balloon.bands_hz,
          .levels_db = balloon.levels_db(directions).unaryExpr([&](double level_db) {
            return level_db + noise_db * random.normal();
          })};
}

Loaded run(const ExampleJob& job, const Progress& /*progress*/) {
  const std::vector<TalkerPhoneme> talker = modelled_talker();
  if (job.whole) {
    Pattern pattern = measure_with_noise(talker.front().balloon, even_grid(1500), 0, 0);
    pattern.name = "modelled talker";
    return {"The modelled talker", {Shared<Pattern>(std::move(pattern))}};
  }
  Directions directions = even_grid(300);
  std::erase_if(directions, [](const Direction& direction) { return direction.elevation() < degrees(-45); });
  Loaded example{"Example: a simulated measurement of the modelled talker"};
  for (const TalkerPhoneme& phoneme : std::span(talker).subspan(1)) {
    Pattern pattern = measure_with_noise(phoneme.balloon, directions, 0.3, example.patterns.size());
    pattern.name = phoneme.name;
    example.patterns.emplace_back(std::move(pattern));
  }
  return example;
}

Fitted run(const FitJob& job, const Progress& progress) {
  static thread_local Memo<Prepared> prepared;
  return prepared
      .get(fingerprint(job.pattern, job.recipe.reference, job.recipe.mirror),
           [&] { return Prepared(*job.pattern, job.recipe); })
      .fit(job.recipe.settings, progress);
}

std::vector<Fitted> run(const FitManyJob& job, const Progress& progress) {
  std::vector<Fitted> fits;
  const double share = 1 / static_cast<double>(job.patterns.size());
  for (const Shared<Pattern>& pattern : job.patterns) {
    const double done = share * static_cast<double>(fits.size());
    progress(done);
    fits.push_back(Prepared(*pattern, job.recipe).fit(job.recipe.settings, progress.part(done, done + share)));
  }
  return fits;
}

std::vector<Surface> run(const SurfacesJob& job, const Progress& /*progress*/) {
  std::vector<Surface> surfaces;
  for (const Fitted& fitted : job.fits) {
    for (const double hertz : job.bands_hz) {
      const std::optional<int> band = find_band(fitted.fit->balloon.bands_hz, hertz);
      surfaces.push_back(band ? surface_of(*fitted.fit, *fitted.pattern, *band) : Surface());
      surfaces.back().caption = fitted.caption;
    }
  }
  return surfaces;
}

std::vector<BandMetrics> run(const MetricsJob& job, const Progress& /*progress*/) { return band_metrics(*job.fit); }

Figure figure_from(const PlotRequest& request, const FigureSources& sources, const Progress& progress) {
  static thread_local Memo<PlotData> data;
  const auto gather = [&] {
    PlotData gathered{.spectra = sources.spectra};
    for (const Fitted& fitted : sources.fits) {
      gathered.patterns.push_back(*fitted.pattern);
      gathered.fits.push_back(*fitted.fit);
      gathered.fits.back().name = fitted.caption;
    }
    if (sources.reference.pattern) gathered.reference = *sources.reference.pattern;
    if (sources.reference.fit) gathered.reference_fit = *sources.reference.fit;
    return gathered;
  };
  return make_figure(request, data.get(fingerprint(sources), gather), progress);
}

}  // namespace soundrose::ui
