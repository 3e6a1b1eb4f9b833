#include "soundrose/directivity/balloon.hpp"

namespace soundrose {

Pattern sample(const Balloon& balloon, DirectionSpan directions, Warnings& warnings) {
  require_within_limits(static_cast<double>(directions.size()), static_cast<double>(balloon.bands_hz.size()));
  const Matrix magnitudes = balloon.magnitudes(directions);
  if (const Index negative = (magnitudes.array() < 0).count(); negative > 0) {
    Index row = 0;
    Index band = 0;
    magnitudes.minCoeff(&row, &band);
    warnings.push_back(
        text("The fit gives {}, written as the level of the absolute value. The lowest is at azimuth {}°, "
             "elevation {}°, {}. A larger lambda or a reference helps.",
             counted(negative, "negative magnitude"), fixed(directions[row].azimuth().degrees(), 0),
             fixed(directions[row].elevation().degrees(), 0), frequency_label(balloon.bands_hz[band])));
  }
  return {.directions = {directions.begin(), directions.end()},
          .bands_hz = balloon.bands_hz,
          .levels_db = magnitudes_to_db(magnitudes)};
}

}  // namespace soundrose
