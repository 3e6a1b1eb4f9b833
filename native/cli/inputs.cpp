#include "cli/inputs.hpp"

#include <iostream>

#include "soundrose/io/array_file.hpp"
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

void ArrayInput::declare(Command& command) {
  command.option("--array", "PRESET|FILE", name, "The microphone array; `soundrose arrays` lists the presets")
      .required();
  command.option("--channels", "LIST", channels, "The microphones' channels, from 1, such as 2-5 or 1,3,2,4");
}

MicrophoneArray ArrayInput::load(Files& files) const {
  MicrophoneArray array;
  if (std::filesystem::exists(name) || name.find_first_of("./") != std::string::npos) {
    const std::string bytes = files.read(name);
    array = naming(name, [&] { return read_array(bytes); });
  } else if (const auto preset = array_presets().find(lower_case(name)); preset != array_presets().end()) {
    array = preset->second;
  } else {
    std::vector<std::string> names;
    for (const auto& [known, unused] : array_presets()) names.push_back(known);
    throw InputError("{} is neither a file nor a preset. The presets are {}.", excerpt(name), joined(names, ", "));
  }
  if (!channels.empty()) {
    try {
      array.channels = parse_channels(channels);
      array.device_channels = 0;
      require_valid(array);
    } catch (const InputError& error) {
      throw UsageError(text("--channels: {}", error.what()));
    }
  }
  return array;
}

}  // namespace soundrose::cli
