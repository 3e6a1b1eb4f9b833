#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace soundrose::cli {

/// Flags that cannot be used as given. The program exits with 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One flag or argument, while it is being declared.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& required();
  Option& within(double low, double high);
  Option& one_of(const std::vector<std::string>& choices);

  /// Takes its values from one comma-separated word.
  Option& commas();

 private:
  CLI::Option* option_;
};

/// A subcommand. CLI11 is slow to compile, so only main.cpp includes it.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  /// `value` may be a string, an int, a double, an optional number, or a list of strings or doubles.
  /// `placeholder` stands for it in the help.
  template <class Value>
  Option option(const std::string& names, const std::string& placeholder, Value& value, const std::string& help);

  void flag(const std::string& names, bool& value, const std::string& help);

 private:
  CLI::App* app_;
};

/// Declares a subcommand's flags, and returns what runs it.
using Declaration = std::function<std::function<void()>(Command&)>;

bool register_command(const char* name, const char* help, const Declaration& declaration);

/// Adds a subcommand, whose `Options` have `declare(Command&)` and `run()`. Call it at namespace scope.
template <class Options>
bool register_command(const char* name, const char* help) {
  return register_command(name, help, [](Command& command) {
    const auto options = std::make_shared<Options>();
    options->declare(command);
    return [options] { options->run(); };
  });
}

}  // namespace soundrose::cli
