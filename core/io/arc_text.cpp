#include "soundrose/io/arc_text.hpp"

#include "soundrose/base/limits.hpp"
#include "soundrose/io/table_columns.hpp"

namespace soundrose {
namespace {

constexpr int arcs = 72;
constexpr int arc_points = 37;
constexpr std::string_view band_tag = "<band>";

}  // namespace

bool looks_like_byu(std::string_view bytes) {
  return lower_case(bytes.substr(0, 4096)).find(band_tag) != std::string::npos;
}

DataSet read_byu(std::string_view bytes) {
  const std::string_view content = plain_text(bytes);
  const std::optional<Sheet> first_arc = Sheet::find_row(content, [](Sheet::Cells cells) {
    return cells.size() > 2 && parse_decimal(cells[0]) && parse_decimal(cells[1]);
  });
  Sheet sheet(content, first_arc ? first_arc->separator() : ',');
  std::vector<std::string> labels;
  std::vector<double> levels_db;
  const auto require_whole_band = [&] {
    const auto surplus = std::ssize(levels_db) / arc_points - arcs * std::ssize(labels);
    if (surplus != 0)
      throw InputError("The band {} has {} rows, but it needs {}.", excerpt(labels.back()), arcs + surplus, arcs);
  };
  while (sheet.next_row()) {
    if (lower_case(sheet.cell(0)).starts_with(band_tag)) {
      require_whole_band();
      labels.push_back(text("{} {}", sheet.cell(0).substr(band_tag.size()), sheet.cell(1)));
      require_within_limits(arcs * arc_points, static_cast<double>(labels.size()));
    } else if (!labels.empty()) {
      if (sheet.cells().size() != arc_points) {
        throw InputError("Line {} has {} values, but an arc has {}.", sheet.line(), sheet.cells().size(), arc_points);
      }
      for (std::size_t point = 0; point < arc_points; ++point) {
        levels_db.push_back(sheet.number(point, "a level in dB"));
        if (std::abs(levels_db.back()) > limits::level_db)
          throw InputError("Line {}: {:g} dB is not a level.", sheet.line(), levels_db.back());
      }
    }
  }
  if (labels.empty()) throw InputError("No line starts with <BAND>.");
  require_whole_band();

  Pattern pattern{
      .bands_hz = parse_frequencies(labels),
      .levels_db = Eigen::Map<const Matrix>(levels_db.data(), Index{arcs} * arc_points, std::ssize(labels))};
  for (int arc = 0; arc < arcs; ++arc) {
    for (int point = 0; point < arc_points; ++point) {
      // The arcs turn from the top towards the right: only then does BYU's flute radiate to the player's right.
      pattern.directions.push_back(Direction::from_roll_polar(degrees(-5 * arc), degrees(5 * point)));
    }
  }
  return {{std::move(pattern)}};
}

}  // namespace soundrose
