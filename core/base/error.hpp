#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "soundrose/base/text.hpp"

namespace soundrose {

/// Input that cannot be used. The message says where, what, and what to do.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}

  template <class First, class... Rest>
  InputError(std::format_string<const First&, const Rest&...> pattern, const First& first, const Rest&... rest)
      : std::runtime_error(text(pattern, first, rest...)) {}
};

/// Doubts about a result that is still usable, a sentence each.
using Warnings = std::vector<std::string>;

/// Runs `work`, and puts "<where>: " before the message of any InputError from it.
template <class Work>
auto naming(std::string_view where, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const InputError& error) {
    throw InputError("{}: {}", where, error.what());
  }
}

}  // namespace soundrose
