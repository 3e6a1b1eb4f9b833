#include "fuzz/family.hpp"
#include "soundrose/io/audio_file.hpp"
#include "unit/binary_samples.hpp"

namespace soundrose::fuzz {
namespace {

std::vector<std::string> seeds() {
  using testing::WavSample;
  return {WavSample{.instants = 4}.bytes(), WavSample{2, 24, false, true, false, 4}.bytes(),
          WavSample{1, 32, true, true, true, 4}.bytes()};
}

void read_audio(std::string_view bytes) {
  or_refuse([&] {
    AudioReader reader(bytes);
    require(reader.channels() > 0 && reader.sample_rate_hz() > 0, "a recording has channels and a rate");
    while (true) {
      const SampleView block = reader.read();
      require(block.allFinite(), "samples are finite");
      if (block.cols() == 0) break;
    }
  });
}

const bool registered = register_family("audio", {seeds, read_audio});

}  // namespace
}  // namespace soundrose::fuzz
