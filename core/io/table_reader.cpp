#include <algorithm>
#include <map>
#include <utility>

#include "soundrose/base/limits.hpp"
#include "soundrose/io/table.hpp"

namespace soundrose {
namespace {

using Role = TableColumn::Role;
using Unit = TableColumn::Unit;

bool is_number(std::string_view cell) { return parse_decimal(cell).has_value(); }

std::vector<std::string> headers_from(Sheet::Cells cells, const ColumnNames& names) {
  std::vector<std::string> headers(cells.begin(), cells.end());
  headers.resize(std::max(headers.size(), names.size()));
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (!names[column].empty()) headers[column] = names[column];
  }
  return headers;
}

/// A table's header, and a cursor over the rows under it.
class Table {
 public:
  Table(std::string_view bytes, const ColumnNames& names) : sheet_("", ',') {
    const std::string_view content = plain_text(bytes);
    // Given names fit any row, so with them the header is the row that numbers follow or that has them.
    const auto is_header = [&](Sheet::Cells cells) {
      const bool plausible = names.empty() || (cells.size() >= std::max<std::size_t>(names.size(), 3));
      return plausible && names_direction(interpret_header(headers_from(cells, names)));
    };
    const std::optional<Sheet> found = Sheet::find_row(content, is_header);
    if (!found) {
      if (trimmed(content).empty()) throw InputError("It is empty.");
      throw InputError(
          "No header names the directions: expected one such as azimuth_deg,elevation_deg,250,500,1000 "
          "(or colatitude, or x,y,z), but it starts with {}.",
          excerpt(trimmed(content)));
    }
    sheet_ = *found;
    pending_ = std::ranges::all_of(sheet_.cells(), is_number);
    header_.assign(sheet_.cells().begin(), sheet_.cells().end());
    std::vector<std::string> headers = pending_ ? std::vector<std::string>(header_.size()) : header_;
    // NumPy and MATLAB write the header as a comment.
    if (sheet_.separator() == ' ' && (headers[0] == "#" || headers[0] == "%")) headers.erase(headers.begin());
    if (!pending_) read_units_row(headers);
    const std::vector<std::string_view> cells(headers.begin(), headers.end());
    columns_ = interpret_header(headers_from(cells, names));
    for (const Role role : {Role::azimuth, Role::elevation, Role::colatitude, Role::frequency, Role::pattern}) {
      if (std::ranges::count(columns_, role, &TableColumn::role) > 1) {
        throw InputError("Line {}: more than one column is headed as {}.", found->line(),
                         columns_[*column(role)].meaning());
      }
    }
    angular_ = column(Role::azimuth) && (column(Role::elevation) || column(Role::colatitude));
    coordinates_ = angular_ ? std::vector{*column(Role::azimuth), column(Role::elevation) ? *column(Role::elevation)
                                                                                          : *column(Role::colatitude)}
                            : std::vector{*column(Role::x), *column(Role::y), *column(Role::z)};
  }

  [[nodiscard]] const std::vector<TableColumn>& columns() const { return columns_; }
  [[nodiscard]] const Sheet& row() const { return sheet_; }

  [[nodiscard]] std::optional<std::size_t> column(Role role) const {
    const auto found = std::ranges::find(columns_, role, &TableColumn::role);
    return found == columns_.end() ? std::nullopt : std::optional<std::size_t>(found - columns_.begin());
  }

  /// Moves to the next row of data, past comments and repeats of the header.
  bool next_row() {
    while (std::exchange(pending_, false) || sheet_.next_row()) {
      const std::string_view first = sheet_.cell(0);
      const bool comment = first.starts_with('#') || first.starts_with('%');
      if (comment || (!is_number(sheet_.cell(coordinates_[0])) && std::ranges::equal(sheet_.cells(), header_)))
        continue;
      if (sheet_.cells().size() > columns_.size()) {
        throw InputError(
            "Line {} has {} values, but the header has {} columns.{}", sheet_.line(), sheet_.cells().size(),
            columns_.size(),
            sheet_.separator() == ',' ? " If it has decimal commas, save it with semicolons between the columns." : "");
      }
      return true;
    }
    require_clear_angle_unit();
    return false;
  }

  Direction direction() {
    if (!angular_) {
      const Point vector =
          Point::NullaryExpr([&](Index axis) { return sheet_.number(coordinates_[axis], "a coordinate"); });
      if (!std::isnormal(vector.squaredNorm()))
        throw InputError("Line {}: x, y and z give no direction.", sheet_.line());
      return Direction::from_vector(vector);
    }
    const Angle azimuth = angle(coordinates_[0]);
    const Angle second = angle(coordinates_[1]);
    const bool from_top = columns_[coordinates_[1]].role == Role::colatitude;
    const Angle elevation = from_top ? radians(pi / 2 - second.radians) : second;
    if (std::abs(elevation.degrees()) > 90.3) {  // 1.57 and 3.14 are rounded, not wrong.
      throw InputError(
          "Line {}: the {} is {:g}°, but it must be from {}.", sheet_.line(), from_top ? "colatitude" : "elevation",
          second.degrees(),
          from_top ? "0° to 180°" : "-90° to 90°. If it is measured from the top, head the column colatitude_deg");
    }
    return Direction::from_azimuth_elevation(azimuth, elevation);
  }

 private:
  /// Joins a row such as "deg, deg, dB" to the headers above it.
  void read_units_row(std::vector<std::string>& headers) {
    const auto is_unit = [](std::string_view cell) {
      constexpr std::array<std::string_view, 11> units{"deg", "degrees", "rad", "radians", "db", "spl",
                                                       "pa",  "linear",  "hz",  "khz",     "m"};
      return std::ranges::all_of(header_words(cell),
                                 [&](const std::string& word) { return std::ranges::count(units, word) > 0; });
    };
    if (!sheet_.next_row()) return;
    pending_ = !std::ranges::all_of(sheet_.cells(), is_unit);
    for (std::size_t index = 0; !pending_ && index < headers.size(); ++index)
      headers[index] += text(" {}", sheet_.cell(index));
  }

  Angle angle(std::size_t index) {
    std::string_view cell = sheet_.cell(index);
    for (const std::string_view sign : {"°", "\xB0"}) {
      if (cell.ends_with(sign)) cell = trimmed(cell.substr(0, cell.size() - sign.size()));
    }
    const double parsed = parse_decimal(cell).value_or(missing);
    const double value = std::isfinite(parsed) ? parsed : sheet_.number(index, "an angle");
    if (columns_[index].unit == Unit::unstated) {
      largest_unstated_ = std::max(largest_unstated_, std::abs(value));
    }
    return columns_[index].unit == Unit::radians ? radians(value) : degrees(value);
  }

  void require_clear_angle_unit() const {
    if (largest_unstated_ > 0 && largest_unstated_ < 6.3) {
      throw InputError(
          "No angle is larger than {:g}, and the header does not say whether they are degrees or radians. "
          "Add _deg or _rad to their headers.",
          largest_unstated_);
    }
  }

  Sheet sheet_;
  bool pending_ = false;  ///< The sheet already stands on a row that has not been handed out.
  std::vector<std::string> header_;
  std::vector<TableColumn> columns_;
  bool angular_ = false;
  std::vector<std::size_t> coordinates_;
  double largest_unstated_ = 0;
};

/// NaN for a cell that is empty or says so.
double read_level(const Sheet& row, std::size_t column, Unit unit) {
  std::string_view cell = row.cell(column);
  std::optional<double> value = parse_decimal(cell);
  if (!value) {
    const std::string word = lower_case(cell);
    for (const std::string_view absent : {"", "-", "–", "na", "n/a", "#n/a", "null", "none"}) {
      if (word == absent) return missing;
    }
    if (word.ends_with("db")) value = parse_decimal(trimmed(cell.substr(0, cell.size() - 2)));
  }
  if (value && std::isnan(*value)) return missing;
  if (value && unit == Unit::linear) value = *value < 0 ? std::nullopt : std::optional(magnitude_to_db(*value));
  if (value && std::isinf(*value) && *value < 0) return silence_db;
  if (!value || std::abs(*value) > limits::level_db) {
    throw InputError("Line {}, column {}: expected {}, but found {}.", row.line(), column + 1,
                     unit == Unit::linear ? "a magnitude of 0 or more" : "a level in dB", excerpt(cell));
  }
  return *value;
}

/// One pattern's rows as they are read.
struct Rows {
  std::string name;
  Directions directions;
  std::vector<double> values;  ///< For each row, its levels and then its SNRs.
  std::vector<int> labels;     ///< In a long table, each row's frequency label.
};

Pattern wide_pattern(Rows rows, const std::vector<double>& bands_hz) {
  const Index bands = std::ssize(bands_hz);
  const Index count = std::ssize(rows.directions);
  const Eigen::Map<const Matrix> values(rows.values.data(), std::ssize(rows.values) / count, count);
  return {std::move(rows.name), std::move(rows.directions), bands_hz, values.topRows(bands).transpose(),
          values.rows() > bands ? Matrix(values.bottomRows(bands).transpose()) : Matrix()};
}

/// Gathers a long table's levels by direction. A direction's repeated band starts a new row, to be averaged later.
Pattern long_pattern(const Rows& rows, const std::vector<double>& label_hz) {
  Pattern pattern{.name = rows.name};
  for (const int label : rows.labels) pattern.bands_hz.push_back(label_hz[label]);
  std::ranges::sort(pattern.bands_hz);
  pattern.bands_hz.erase(std::ranges::unique(pattern.bands_hz).begin(), pattern.bands_hz.end());

  const std::vector<int> first = first_occurrences(rows.directions);
  std::map<std::pair<int, Index>, int> uses;
  std::map<std::pair<int, int>, Index> places;
  std::vector<std::pair<Index, Index>> cells;
  for (std::size_t row = 0; row < first.size(); ++row) {
    const Index band =
        std::ranges::lower_bound(pattern.bands_hz, label_hz[rows.labels[row]]) - pattern.bands_hz.begin();
    const auto [place, added] = places.try_emplace({first[row], uses[{first[row], band}]++}, pattern.directions.size());
    if (added) pattern.directions.push_back(rows.directions[row]);
    cells.emplace_back(place->second, band);
  }
  require_within_limits(static_cast<double>(places.size()), static_cast<double>(pattern.bands_hz.size()));
  const std::size_t stride = rows.values.size() / first.size();
  pattern.levels_db.setConstant(std::ssize(places), std::ssize(pattern.bands_hz), missing);
  if (stride > 1) pattern.snr_db = pattern.levels_db;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    pattern.levels_db(cells[row].first, cells[row].second) = rows.values[row * stride];
    if (stride > 1) pattern.snr_db(cells[row].first, cells[row].second) = rows.values[row * stride + 1];
  }
  return pattern;
}

/// The columns of the levels, by rising band, and then those of their SNRs if every band has one.
std::vector<std::size_t> value_columns(const Table& table, bool is_long, Warnings& warnings) {
  const std::vector<TableColumn>& columns = table.columns();
  std::map<double, std::size_t> levels;
  std::map<double, std::size_t> snrs;
  std::vector<std::string> unused;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const TableColumn& column = columns[index];
    const bool is_value = column.role == Role::level || column.role == Role::snr;
    if (is_value && (column.hertz == 0) == is_long) {
      const auto [earlier, added] = (column.role == Role::level ? levels : snrs).try_emplace(column.hertz, index);
      if (!added)
        throw InputError("Columns {} and {} are both headed as {}.", earlier->second + 1, index + 1, column.meaning());
    } else if ((is_value || column.role == Role::ignored) && !column.header.empty()) {
      unused.push_back(excerpt(column.header));
    }
  }
  if (levels.empty()) {
    throw InputError(
        "No column holds levels. Head each band with its centre in Hz, such as 1000, or give a "
        "frequency column and a level column.");
  }
  if (!unused.empty()) warnings.push_back(text("These columns were not used: {}.", joined(unused, ", ")));
  std::vector<std::size_t> indices;
  for (const auto& [hertz, index] : levels) indices.push_back(index);
  if (std::ranges::all_of(levels, [&](const auto& level) { return snrs.contains(level.first); })) {
    for (const auto& [hertz, index] : levels) indices.push_back(snrs[hertz]);
  }
  return indices;
}

std::vector<double> label_frequencies(const std::map<std::string_view, int>& labels, Unit unit) {
  std::vector<std::string> in_order(labels.size());
  for (const auto& [label, index] : labels)
    in_order[index] = text("{}{}", label, unit == Unit::kilohertz && is_number(label) ? "k" : "");
  const std::vector<double> frequencies = parse_frequencies(in_order);
  const auto bad = std::ranges::find(frequencies, 0);
  if (bad != frequencies.end()) {
    throw InputError("The frequency column holds {}, which is not a frequency.",
                     excerpt(in_order[bad - frequencies.begin()]));
  }
  return frequencies;
}

}  // namespace

DataSet read_table(std::string_view bytes, const ColumnNames& names) {
  Table table(bytes, names);
  DataSet data;
  const std::optional<std::size_t> frequency_column = table.column(Role::frequency);
  const std::optional<std::size_t> name_column = table.column(Role::pattern);
  const std::vector<std::size_t> values = value_columns(table, frequency_column.has_value(), data.warnings);
  std::vector<double> bands_hz;
  for (const std::size_t index : values) {
    if (table.columns()[index].role == Role::level) bands_hz.push_back(table.columns()[index].hertz);
  }

  std::vector<Rows> patterns;
  std::map<std::string_view, std::size_t> pattern_numbers;
  std::map<std::string_view, int> labels;
  std::vector<int> short_lines;
  for (double count = 1; table.next_row(); ++count) {
    const Sheet& row = table.row();
    require_within_limits(frequency_column ? count / 10 : count,
                          static_cast<double>(std::max(bands_hz.size(), labels.size())));
    const std::string_view name = name_column ? row.cell(*name_column) : "";
    const auto [number, added] = pattern_numbers.try_emplace(name, patterns.size());
    if (added) patterns.push_back({.name = cell_text(name)});
    if (patterns.size() > limits::patterns)
      throw InputError("It names more than the limit of {} patterns.", limits::patterns);
    Rows& rows = patterns[number->second];
    rows.directions.push_back(table.direction());
    for (const std::size_t index : values) rows.values.push_back(read_level(row, index, table.columns()[index].unit));
    if (frequency_column)
      rows.labels.push_back(labels.try_emplace(row.cell(*frequency_column), labels.size()).first->second);
    if (row.width() <= std::ranges::max(values)) short_lines.push_back(row.line());
  }
  if (patterns.empty()) throw InputError("It has a header but no rows.");
  if (!short_lines.empty()) {
    if (table.row().separator() == ' ') {
      throw InputError("Line {} has too few values, and spaces do not show which are missing. Write NaN for those.",
                       short_lines[0]);
    }
    data.warnings.push_back(text("{} ended early, the first at line {}. The last levels there count as not measured.",
                                 counted(std::ssize(short_lines), "row"), short_lines[0]));
  }
  const std::vector<double> label_hz =
      frequency_column ? label_frequencies(labels, table.columns()[*frequency_column].unit) : std::vector<double>();
  for (Rows& rows : patterns) {
    data.patterns.push_back(frequency_column ? long_pattern(rows, label_hz) : wide_pattern(std::move(rows), bands_hz));
  }
  return data;
}

Directions read_directions(std::string_view bytes) {
  Table table(bytes, {});
  Directions directions;
  while (table.next_row()) {
    directions.push_back(table.direction());
    require_within_limits(static_cast<double>(directions.size()), 1);
  }
  if (directions.empty()) throw InputError("It has a header but no rows.");
  return directions;
}

}  // namespace soundrose
