#pragma once

#include "soundrose/io/table.hpp"

/// The one way in for directivities.
namespace soundrose {

struct NamedBytes {
  std::string name;  ///< A path or a file's name. In a set of per-angle files it gives the angle.
  std::string bytes;
};

/// Reads any directivity format, which it recognises by content. Each direction comes once, and the bands rise. The
/// warnings say what was assumed. They and the errors start with `name`.
DataSet read_directivity(std::string_view name, std::string_view bytes, const ReadOptions& options = {});

/// The same for files that are opened together. Per-angle files join into patterns, and every other file adds its own
/// patterns under its name.
DataSet read_directivity(std::span<const NamedBytes> files, const ReadOptions& options = {});

}  // namespace soundrose
