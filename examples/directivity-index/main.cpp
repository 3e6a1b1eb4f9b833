// Fits a balloon to a directivity file of any format, and prints each band's directivity index.
#include <iostream>

#include <soundrose/directivity/metrics.hpp>
#include <soundrose/io/directivity_file.hpp>
#include <soundrose/io/files.hpp>

int main(int count, char** arguments) try {
  using namespace soundrose;
  if (count != 2) throw InputError("Usage: directivity-index FILE");

  const DataSet data = read_directivity(arguments[1], read_file(arguments[1]));
  for (const std::string& warning : data.warnings) std::cerr << warning << '\n';

  const Fit fit = fit_pattern(data.patterns.front(), nullptr, FitSettings{});
  for (const BandMetrics& band : band_metrics(fit))
    std::cout << text("{}: {:.1f} dB\n", frequency_label(band.band_hz), band.directivity_index_db);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
