#pragma once

#include <string>
#include <vector>

#include "soundrose/base/error.hpp"

namespace soundrose::fuzz {

/// Parsers that take the same sort of bytes.
struct Family {
  std::vector<std::string> (*seeds)();
  void (*run)(std::string_view bytes);
};

/// Call it at namespace scope.
bool register_family(const char* name, Family family);

/// Runs `work`, for which a refusal is a right answer.
template <class Work>
void or_refuse(const Work& work) {
  try {
    work();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
}

/// Ends the run with a finding unless the promise holds.
void require(bool kept, const char* promise);

}  // namespace soundrose::fuzz
