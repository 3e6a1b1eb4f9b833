#pragma once

#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace soundrose {

/// std::vformat, compiled once.
std::string format_arguments(std::string_view pattern, std::format_args arguments);

/// std::format, without its cost in every file that calls it.
template <class... Arguments>
std::string text(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

/// Appends a number with a fixed count of decimals, and never as "-0".
void append_fixed(std::string& output, double value, int decimals);
std::string fixed(double value, int decimals);

/// "1 channel", "2 channels".
std::string counted(std::ptrdiff_t count, std::string_view noun);

/// "250 Hz", "1.25 kHz".
std::string frequency_label(double hertz);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::string lower_case(std::string_view original);
std::string_view trimmed(std::string_view original);
std::vector<std::string_view> split(std::string_view whole, char separator);

/// A user's text in quotes, short and printable enough for a message.
std::string excerpt(std::string_view original);

/// The number that is the whole of `digits`, whatever the locale.
std::optional<double> parse_number(std::string_view digits, char decimal_mark = '.');

}  // namespace soundrose
