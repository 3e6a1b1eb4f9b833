#pragma once

#include <cstddef>

#include "soundrose/base/progress.hpp"

namespace soundrose {

/// How many threads parallel_for uses: every core, or SOUNDROSE_THREADS, and 1 in the browser.
int thread_count();

/// Calls `work(index)` for each index below `count`, in any order, on all threads. The first exception stops the
/// rest and is thrown again here. A call from inside another runs on its own thread alone.
void parallel_for(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& work, const Progress& progress = {});

}  // namespace soundrose
