#include <iostream>

#include "cli/array_input.hpp"
#include "soundrose/io/array_file.hpp"
#include "soundrose/io/audio_file.hpp"
#include "soundrose/io/estimate_json.hpp"
#include "soundrose/io/files.hpp"

namespace soundrose::cli {
namespace {

struct Locate {
  std::vector<std::string> paths;
  ArrayInput array_input;
  std::string method;
  LocateSettings settings;
  bool track = false;
  bool json = false;

  void declare(Command& command) {
    command.option("audio", "FILE", paths, "Multichannel WAV or FLAC recordings").required();
    array_input.declare(command);
    command.option("--method", "", method, "awd is Mansour's wave decomposition").one_of({"awd"});
    command.option("--start", "S", settings.start_s, "When the talker starts; earlier sound teaches the noise")
        .within(0, 1e9);
    command.option("--end", "S", settings.end_s, "When the talker stops").within(0, 1e9);
    command.flag("--track", track, "Print the direction 20 times a second");
    command.flag("--json", json, "Print a line of JSON for each result");
  }

  void print(const std::string& path, std::optional<double> time_s, ArrayShape shape,
             const std::optional<Estimate>& estimate) const {
    if (json) {
      std::cout << estimate_json(path, time_s, shape, estimate) << '\n';
    } else {
      std::cout << text("{}{}: {}\n", path, time_s ? text(" at {:.2f} s", *time_s) : "", describe(estimate));
    }
  }

  void locate(const std::string& path, const MicrophoneArray& array) const {
    auto file = std::make_unique<std::ifstream>(open_file(path));
    naming(path, [&] {
      AudioReader reader(std::move(file));
      Localizer localizer(array, reader.sample_rate_hz(), reader.channels(), settings);
      while (true) {
        const SampleView block = reader.read();
        if (block.cols() == 0) break;
        localizer.process(block, [&] {
          if (track) print(path, localizer.time_s(), localizer.grid().shape(), localizer.current());
        });
      }
      localizer.finish();
      if (settings.start_s >= localizer.time_s()) {
        throw InputError("It is {:.2f} s long, so nothing comes after the start.", localizer.time_s());
      }
      warn(reader.warnings(), path);
      warn(localizer.faults(), path);
      if (!track) print(path, std::nullopt, localizer.grid().shape(), localizer.overall());
    });
  }

  void run() const {
    if (settings.end_s && *settings.end_s <= settings.start_s.value_or(0))
      throw UsageError("--end must come after --start.");
    Files files;
    const MicrophoneArray array = array_input.load(files);
    for (const std::string& path : paths) locate(path, array);
  }
};

struct Arrays {
  void declare(Command& /*command*/) {}

  static void run() {
    for (const auto& [key, array] : array_presets()) {
      std::cout << text("{:<18} {}, {}\n{:<18} {}\n", key, array.name, counted(array.size(), "microphone"), "",
                        array.note);
    }
  }
};

const bool locate_registered = register_command<Locate>("locate", "Find a talker's direction in recordings");
const bool arrays_registered = register_command<Arrays>("arrays", "List the preset arrays");

}  // namespace
}  // namespace soundrose::cli
