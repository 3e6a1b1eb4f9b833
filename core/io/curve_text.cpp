#include "soundrose/io/curve_text.hpp"

#include <algorithm>
#include <map>

#include "soundrose/directivity/band_levels.hpp"
#include "soundrose/io/angle_names.hpp"
#include "soundrose/io/table_columns.hpp"

namespace soundrose {
namespace {

/// Also "1,234.56" and "1.234,56".
std::optional<double> parse_hertz(std::string_view cell) {
  if (const std::optional<double> plain = parse_decimal(cell)) return plain;
  const std::size_t mark = cell.find_first_of(".,");
  if (mark > 3 || cell.find_last_of(".,") != mark + 4 || cell[mark] == cell[mark + 4]) return std::nullopt;
  return parse_decimal(std::string(cell).erase(mark, 1));
}

bool is_comment(const Sheet& row) { return row.cell(0).find_first_of("*#;%") == 0 || row.cell(0).starts_with("//"); }

std::optional<Sheet> find_curve(std::string_view content) {
  return Sheet::find_start(content, [](const Sheet& row) {
    // Frequency, level, phase and coherence. Four numbers between commas may be two with decimal commas.
    const std::size_t most = row.separator() == ',' ? 3 : 4;
    return row.cells().size() <= most && parse_hertz(row.cell(0)) && is_decimal(row.cell(1));
  });
}

class Curve {
 public:
  void add(const Sheet& row, std::size_t column, double unit_hz) {
    const double hertz = parse_hertz(row.cell(column)).value_or(missing) * unit_hz;
    if (!(hertz >= (lines_hz_.empty() ? 0 : lines_hz_.back()) && hertz < 1e7)) {
      throw InputError("Line {}, column {}: expected a rising frequency, but found {}.", row.line(), column + 1,
                       excerpt(row.cell(column)));
    }
    // Rounded frequencies can repeat.
    const double level_db = read_level(row, column + 1);
    if (std::isnan(level_db) || (!lines_hz_.empty() && hertz == lines_hz_.back())) return;
    lines_hz_.push_back(hertz);
    powers_.push_back(db_to_power(level_db));
    require_responses_within_limits(1, static_cast<double>(powers_.size()));
  }

  [[nodiscard]] Pattern levels(int bands_per_octave) const {
    if (lines_hz_.empty()) throw InputError("One of its responses has no levels.");
    return spectrum_levels(1, lines_hz_, bands_per_octave,
                           [&](Index /*row*/) { return Vector(Vector::Map(powers_.data(), std::ssize(powers_))); });
  }

 private:
  std::vector<double> lines_hz_;
  std::vector<double> powers_;
};

/// "On-Axis", "10°" or "-10°", whatever the degree sign's encoding.
std::optional<double> angle_label_deg(std::string_view cell) {
  const std::vector<std::string> words = header_words(cell);
  if (words == std::vector<std::string>{"on", "axis"}) return 0;
  if (words.size() != 2 || words[1] != "deg") return std::nullopt;
  const double angle_deg = parse_decimal(words[0]).value_or(missing);
  if (!(angle_deg <= 360)) return std::nullopt;
  return cell.starts_with('-') || cell.starts_with("−") ? -angle_deg : angle_deg;
}

std::optional<Sheet> find_angle_labels(std::string_view content) {
  return Sheet::find_row(content, [](Sheet::Cells cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (column % 2 == 0 ? !angle_label_deg(cells[column]) : !cells[column].empty()) return false;
    }
    return cells.size() > 2;
  });
}

Pattern stacked(std::span<const Pattern> curves) {
  Pattern pattern{.bands_hz = merged_bands_hz(curves)};
  require_within_limits(static_cast<double>(curves.size()), static_cast<double>(pattern.bands_hz.size()));
  pattern.levels_db.setConstant(std::ssize(curves), std::ssize(pattern.bands_hz), missing);
  for (Index row = 0; const Pattern& curve : curves) {
    pattern.directions.push_back(curve.directions[0]);
    for (Index band = 0; band < curve.levels_db.cols(); ++band) {
      const auto column = std::ranges::lower_bound(pattern.bands_hz, curve.bands_hz[band]) - pattern.bands_hz.begin();
      pattern.levels_db(row, column) = curve.levels_db(0, band);
    }
    ++row;
  }
  return pattern;
}

}  // namespace

bool looks_like_curve(std::string_view content) {
  std::optional<Sheet> sheet = find_curve(content);
  if (!sheet) return false;
  const double first_hz = *parse_hertz(sheet->cell(0));
  while (sheet->next_row() && is_comment(*sheet)) continue;
  return first_hz >= 0 && parse_hertz(sheet->cell(0)) >= first_hz;
}

bool looks_like_klippel(std::string_view content) { return find_angle_labels(content).has_value(); }

void CurveSet::add_curve(std::string_view name, std::string_view content) {
  Sheet sheet = find_curve(content).value();
  const std::string head = lower_case(content.substr(0, sheet.cell(0).data() - content.data()));
  const auto says = [&](std::string_view unit) { return head.find(unit) != std::string::npos; };
  const double unit_hz = says("(khz)") || says("[khz]") || says("_khz") ? 1000 : 1;
  const std::size_t columns = sheet.width();
  Curve curve;
  for (bool more = true; more; more = sheet.next_row()) {
    if (is_comment(sheet) || (sheet.separator() == ';' && sheet.cell(0).empty())) continue;
    if (sheet.cells().size() > columns) {
      throw InputError("Line {} has {} values, but the first row has {}.", sheet.line(), sheet.cells().size(), columns);
    }
    curve.add(sheet, 0, unit_hz);
  }
  named_.push_back(curve.levels(bands_per_octave_));
  names_.emplace_back(name);
}

void CurveSet::add_klippel(std::string_view name, std::string_view content) {
  Sheet sheet = find_angle_labels(content).value();
  const std::string title = text("{} {}", content.substr(0, sheet.cell(0).data() - content.data()), file_stem(name));
  const bool vertical = mentions(title, "vertical");
  plane_assumed_ |= !vertical && !mentions(title, "horizontal");
  std::vector<double> angles_deg;
  for (std::size_t column = 0; column < sheet.cells().size(); column += 2)
    angles_deg.push_back(*angle_label_deg(sheet.cell(column)));
  std::vector<Curve> curves(angles_deg.size());
  for (bool started = false; sheet.next_row();) {
    started |= parse_hertz(sheet.cell(0)).has_value();
    if (!started || is_comment(sheet)) continue;
    if (sheet.cells().size() > 2 * curves.size()) {
      throw InputError("Line {} has {} values, but its {} angles need {}.", sheet.line(), sheet.cells().size(),
                       curves.size(), 2 * curves.size());
    }
    for (std::size_t column = 0; column < sheet.cells().size(); column += 2) {
      if (!sheet.cell(column).empty()) curves[column / 2].add(sheet, column, 1);
    }
  }
  for (std::size_t index = 0; index < curves.size(); ++index) {
    placed_.push_back(curves[index].levels(bands_per_octave_));
    placed_.back().directions = {in_plane(angles_deg[index], vertical)};
  }
}

DataSet CurveSet::finish() && {
  if (names_.size() == 1 && placed_.empty()) {
    throw InputError(
        "{}: It holds the response at one angle. Open it together with the files for the other angles. "
        "If it is a table of directions, name its columns.",
        names_[0]);
  }
  std::map<std::string, std::vector<Pattern>> sources;
  if (!placed_.empty()) sources[""] = std::move(placed_);
  for (std::size_t index = 0;
       const NamedAngle& angle : names_.empty() ? std::vector<NamedAngle>() : angles_from_names(names_)) {
    named_[index].name = names_[index];
    named_[index].directions = {angle.direction};
    sources[angle.source].push_back(std::move(named_[index++]));
    plane_assumed_ |= !angle.plane_stated;
  }
  DataSet data;
  for (const auto& [source, curves] : sources) {
    if (curves.size() == 1) {
      throw InputError("{}: No other file's name is like it apart from the angle. Rename it, or leave it out.",
                       curves[0].name);
    }
    data.patterns.push_back(stacked(curves));
    if (sources.size() > 1) data.patterns.back().name = source;
  }
  if (plane_assumed_) {
    data.warnings.emplace_back(
        "Angles with no stated plane were taken as horizontal. If they are vertical, swap the planes.");
  }
  if (!sources.empty()) {
    data.warnings.emplace_back(
        "Positive angles were taken as towards the source's left, and up. If that is wrong, flip them.");
  }
  return data;
}

}  // namespace soundrose
