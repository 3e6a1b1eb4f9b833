#pragma once

#include "soundrose/directivity/pattern.hpp"
#include "soundrose/io/table_columns.hpp"

/// Directivity tables: `azimuth_deg,elevation_deg,160,200,...`, and the other ways that people lay them out.
namespace soundrose {

/// Names that stand in for a table's own headers, column by column; an empty one leaves its column as it is.
using ColumnNames = std::vector<std::string>;

DataSet read_table(std::string_view bytes, const ColumnNames& names = {});

/// Only the directions, in the file's order, repeats included.
Directions read_directions(std::string_view bytes);

/// Wide, in degrees and dB. Several patterns get a last column that names them.
std::string write_table(std::span<const Pattern> patterns);

}  // namespace soundrose
