#include "soundrose/io/array_file.hpp"

#include "soundrose/base/embedded.hpp"
#include "soundrose/base/limits.hpp"
#include "soundrose/io/json.hpp"

namespace soundrose {

const EmbeddedFiles& array_preset_files();

namespace {

[[noreturn]] void refuse(std::string_view what, std::string_view expected, const Json& found) {
  throw InputError("{} must be {}, but it is {}.", what, expected, excerpt(dump_json(found)));
}

Point read_point(const Json& value, std::string_view what) {
  if (!value.is_array() || value.size() != 3 || !std::ranges::all_of(value, &Json::is_number)) {
    refuse(what, "[x, y, z] in metres", value);
  }
  return {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

int read_channel(const Json& value, std::string_view key) {
  const double number = value.is_number() ? value.get<double>() : 0;
  if (number < 1 || number > limits::channels || number != std::floor(number)) {
    refuse(key, text("a whole number from 1 to {}", limits::channels), value);
  }
  return static_cast<int>(number);
}

double read_length(const Json& value, std::string_view key) {
  if (!value.is_number()) refuse(text("The body's \"{}\"", key), "a length in metres", value);
  return value.get<double>();
}

Body read_body(const Json& value) {
  if (!value.is_object() || value.value("shape", Json()) != "sphere") {
    refuse("\"body\"", R"({"shape": "sphere", "diameter": 0.1})", value);
  }
  return {.centre = read_point(value.value("centre", Json{0, 0, 0}), "The body's \"centre\""),
          .size_m = Point::Constant(read_length(value.value("diameter", Json()), "diameter"))};
}

void read_entry(const std::string& key, const Json& value, MicrophoneArray& array) {
  if (key == "name" || key == "note") {
    if (!value.is_string()) refuse(excerpt(key), "text", value);
    (key == "name" ? array.name : array.note) = value.get<std::string>();
  } else if (key == "microphones") {
    if (!value.is_array()) refuse("\"microphones\"", "a list of [x, y, z]", value);
    for (const Json& point : value)
      array.microphones.push_back(read_point(point, text("Microphone {}", array.size() + 1)));
  } else if (key == "channels") {
    if (!value.is_array()) refuse("\"channels\"", "a list of channel numbers", value);
    for (const Json& channel : value) array.channels.push_back(read_channel(channel, "A channel"));
  } else if (key == "device_channels") {
    array.device_channels = read_channel(value, "\"device_channels\"");
  } else if (key == "body") {
    array.body = read_body(value);
  } else {
    // A misspelt key that was passed over would give wrong directions without a word.
    throw InputError("The key {} is unknown. The keys are microphones, channels, device_channels, body, name and note.",
                     excerpt(key));
  }
}

}  // namespace

MicrophoneArray read_array(std::string_view bytes) {
  const Json file = parse_json(bytes);
  if (!file.is_object()) refuse("An array file", R"({"microphones": [[x, y, z], ...]})", file);
  MicrophoneArray array;
  for (const auto& [key, value] : file.items()) read_entry(lower_case(trimmed(key)), value, array);
  require_valid(array);
  return array;
}

std::optional<MicrophoneArray> find_array_preset(std::string_view name) {
  const auto file = array_preset_files().find(lower_case(name) + ".json");
  if (file == array_preset_files().end()) return std::nullopt;
  return read_array(file->second);
}

const std::map<std::string, MicrophoneArray>& array_presets() {
  static const auto presets = [] {
    std::map<std::string, MicrophoneArray> arrays;
    for (const auto& [name, bytes] : array_preset_files())
      arrays.emplace(name.substr(0, name.rfind('.')), read_array(bytes));
    return arrays;
  }();
  return presets;
}

}  // namespace soundrose
