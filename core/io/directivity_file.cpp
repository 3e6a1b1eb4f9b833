#include "soundrose/io/directivity_file.hpp"

#include <algorithm>

#include "soundrose/io/arc_text.hpp"

namespace soundrose {
namespace {

/// Sorts the bands, and drops the bands and directions that hold nothing.
Pattern tidied(const Pattern& pattern, Warnings& warnings) {
  const auto measured = pattern.levels_db.array().isFinite().eval();
  std::vector<int> rows = all_of(measured.rows());
  std::erase_if(rows, [&](int row) { return !measured.row(row).any(); });
  if (rows.empty()) throw InputError("It holds no levels.");

  std::vector<int> bands;
  for (int band = 0; band < measured.cols(); ++band) {
    const double hertz = pattern.bands_hz[band];
    if (!(hertz > 0 && hertz < 1e7)) throw InputError("Band {} has no frequency above 0 Hz.", band + 1);
    if (measured.col(band).any()) {
      bands.push_back(band);
    } else {
      warnings.push_back(text("The {} band is empty, and was left out.", frequency_label(hertz)));
    }
  }
  const auto centre = [&](int band) { return pattern.bands_hz[band]; };
  std::ranges::sort(bands, {}, centre);
  if (const auto twice = std::ranges::adjacent_find(bands, {}, centre); twice != bands.end()) {
    throw InputError("The {} band is there twice.", frequency_label(centre(*twice)));
  }
  return without_repeats(subset(pattern, rows, bands), &warnings);
}

}  // namespace

DataSet read_directivity(std::string_view name, std::string_view bytes, const ColumnNames& columns) {
  return naming(name, [&] {
    DataSet data = looks_like_byu(bytes) ? read_byu(bytes) : read_table(bytes, columns);
    for (Pattern& pattern : data.patterns) pattern = tidied(pattern, data.warnings);
    for (std::string& warning : data.warnings) warning = text("{}: {}", name, warning);
    return data;
  });
}

}  // namespace soundrose
