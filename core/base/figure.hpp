#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <Eigen/Core>

/// A 2-D plot as data. The core makes it, and the window and the SVG and CSV writers each draw it.
namespace soundrose {

struct Axis {
  enum class Scale : std::uint8_t {
    linear,
    logarithmic,
    frequency,  ///< Logarithmic, with ticks at the octave centres: 125, 250, 500, 1k.
    angle,      ///< Degrees, with ticks at multiples of 15, 30, 45 or 90.
  };

  std::string label;  ///< With its unit, such as "Level (dB)".
  Scale scale = Scale::linear;
  std::optional<double> from;  ///< Fitted to the data if empty. `from` above `to` turns the axis round.
  std::optional<double> to;
};

struct Series {
  enum class Style : std::uint8_t { line, dashed, points, marker, band };

  std::string name;           ///< Empty keeps it out of the legend.
  Style style = Style::line;  ///< A marker is a large point that stands out; a band fills from y to y_high.
  int colour = 0;             ///< Its place in series_colour's list; -1 is the colour of text.
  std::vector<double> x;
  std::vector<double> y;  ///< NaN breaks a line.
  std::vector<double> y_high;
};

struct Heatmap {
  Axis scale;             ///< Of the colours.
  std::vector<double> x;  ///< The cells' centres, rising.
  std::vector<double> y;
  Eigen::MatrixXf values;  ///< A row for each y, a column for each x. NaN is left blank.
  Eigen::MatrixXf doubt;   ///< Empty, or from 0 to 1: how far each cell fades to grey.
};

struct Figure {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::optional<Heatmap> heatmap;  ///< Drawn under the series.

  /// Four labels make the plot polar: x is then degrees counter-clockwise from the right, y is the radius, and the
  /// labels stand at 0, 90, 180 and 270 degrees.
  std::vector<std::string> compass_labels;
};

struct Range {
  double from = 0;
  double to = 1;
};

struct Tick {
  double value = 0;
  std::string label;
};

/// What each axis shows: its own ends, or the data's.
Range x_range(const Figure& figure);
Range y_range(const Figure& figure);
Range colour_range(const Heatmap& heatmap);

/// Round values within the range, at most about `most` of them.
std::vector<Tick> ticks(Axis::Scale scale, Range range, int most);

/// Where `value` lies along the range, from 0 to 1.
double axis_position(Axis::Scale scale, Range range, double value);

/// The edges of cells with these centres: one more than there are cells.
std::vector<double> cell_edges(Axis::Scale scale, const std::vector<double>& centres);

/// Red, green and blue, from 0 to 1.
using Colour = Eigen::Array3f;

/// Viridis, which is perceptually even and which colour-blind people can read. `position` runs from 0 to 1.
Colour map_colour(double position, double doubt = 0);

/// Okabe and Ito's colours, which colour-blind people can tell apart, on light and on dark.
Colour series_colour(int index);

}  // namespace soundrose
