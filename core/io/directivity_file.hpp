#pragma once

#include "soundrose/io/table.hpp"

namespace soundrose {

/// Reads any directivity format, which it recognises by content. Each direction comes once, and the bands rise.
/// Errors and warnings start with `name`.
DataSet read_directivity(std::string_view name, std::string_view bytes, const ColumnNames& columns = {});

}  // namespace soundrose
