#include "cli/inputs.hpp"

#include <iostream>

#include "soundrose/io/files.hpp"

namespace soundrose::cli {

void warn(const Warnings& warnings, std::string_view about) {
  for (const std::string& warning : warnings) {
    std::cerr << text("soundrose: warning: {}{}{}\n", about, about.empty() ? "" : ": ", warning);
  }
}

std::string Files::read(const std::filesystem::path& path) {
  inputs_.push_back(path);
  return read_file(path);
}

DataSet Files::read_directivity(const std::string& path, const ColumnNames& columns) {
  DataSet data = soundrose::read_directivity(path, read(path), columns);
  warn(data.warnings);
  return data;
}

void Files::require_writable(const std::string& path) const { require_not_input(path, inputs_); }

void Files::write(const std::string& path, std::string_view bytes) const {
  if (path == "-") {
    if (!(std::cout << bytes << std::flush)) throw InputError("Standard output cannot be written.");
    return;
  }
  require_writable(path);
  write_file(path, bytes);
}

void DirectivityInput::declare(Command& command) {
  command.option("input", "FILE", path, "The measured directivity").required();
  command.option("--pattern", "NAME", pattern, "Use only this pattern, by name or by number from 1");
  command
      .option("--columns", "NAMES", columns,
              "Headers to use in place of a table's own, such as azimuth_rad,colatitude_rad")
      .commas();
  command.flag("--mirror", mirror, "Take left and right to be alike, and fill each side from the other");
}

std::vector<Pattern> DirectivityInput::load(Files& files) const {
  DataSet data = files.read_directivity(path, columns);
  if (!pattern.empty()) data.patterns = {naming(path, [&] { return require_pattern(data, pattern); })};
  if (mirror) {
    for (Pattern& each : data.patterns) each = mirrored(each);
  }
  return std::move(data.patterns);
}

}  // namespace soundrose::cli
