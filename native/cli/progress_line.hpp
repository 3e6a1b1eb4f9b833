#pragma once

#include <string>

#include "soundrose/base/progress.hpp"

namespace soundrose::cli {

/// Reports on standard error: on one line at a terminal, and otherwise with a line for each tenth.
Progress progress_line(const std::string& label);

}  // namespace soundrose::cli
