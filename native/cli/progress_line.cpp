#include "cli/progress_line.hpp"

#include <iostream>

#include <unistd.h>

#include "soundrose/base/text.hpp"

namespace soundrose::cli {

Progress progress_line(const std::string& label) {
  return Progress([label, terminal = isatty(STDERR_FILENO) != 0, shown = -1](double done) mutable {
    const int step = terminal ? 1 : 10;
    const int percent = static_cast<int>(100 * done + 1e-6) / step * step;
    if (percent <= shown) return;
    shown = percent;
    std::cerr << text("soundrose: {}: {}%{}", label, percent, terminal && percent < 100 ? '\r' : '\n');
  });
}

}  // namespace soundrose::cli
