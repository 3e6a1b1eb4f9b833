#pragma once

#include <functional>
#include <string>

namespace soundrose::bench {

/// Adds a group of timings; `soundrose-bench NAME` runs only that group. Call it at namespace scope.
bool register_group(const char* name, void (*group)());

/// Prints the best time of several runs. With `audio_s` it adds the share of one core that live sound would take,
/// and with `flops` the rate of arithmetic.
struct Work {
  double audio_s = 0;
  double flops = 0;
};
void time(const std::string& name, const std::function<void()>& run, Work work = {});

}  // namespace soundrose::bench
