#pragma once

#include <map>
#include <string_view>

namespace soundrose {

/// The contents of files that the build compiled in, by file name. See soundrose_embed in cmake/Layers.cmake.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

}  // namespace soundrose
