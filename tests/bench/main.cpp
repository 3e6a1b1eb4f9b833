#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <span>

#include "bench/bench.hpp"
#include "soundrose/base/text.hpp"

namespace soundrose::bench {
namespace {

auto& groups() {
  static std::map<std::string, void (*)()> by_name;
  return by_name;
}

}  // namespace

bool register_group(const char* name, void (*group)()) { return groups().emplace(name, group).second; }

void time(const std::string& name, const std::function<void()>& run, Work work) {
  using Clock = std::chrono::steady_clock;
  double best_s = 1e9;
  double spent_s = 0;
  for (int repeat = 0; repeat < 30 && spent_s < (repeat < 3 ? 2 : 0.3); ++repeat) {
    const Clock::time_point start = Clock::now();
    run();
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    best_s = std::min(best_s, seconds);
    spent_s += seconds;
  }
  std::cout << text("  {:<62}{:>10.2f} ms", name, 1e3 * best_s);
  if (work.audio_s > 0) std::cout << text("{:>9.2f}% of a core", 100 * best_s / work.audio_s);
  if (work.flops > 0) std::cout << text("{:>9.1f} GFLOP/s", work.flops / best_s / 1e9);
  std::cout << '\n' << std::flush;
}

}  // namespace soundrose::bench

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  const std::span<char*> wanted(arguments + 1, count - 1);
  for (const auto& [name, group] : soundrose::bench::groups()) {
    if (!wanted.empty() && std::ranges::find(wanted, name) == wanted.end()) continue;
    std::cout << name << '\n';
    group();
  }
}
