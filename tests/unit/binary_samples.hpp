#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// Small binary files, built from their layouts, for the tests and as the fuzzers' seeds.
namespace soundrose::testing {

template <class... Values>
std::string packed(const Values&... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

struct DaffSample {
  int content = 1;
  int quantisation = 2;
  float yaw_deg = 0;
  float pitch_deg = 0;
  float roll_deg = 0;

  /// Six records: bottom, front, left, back, right, top. In record k, from 1, the magnitude is k / 8.
  [[nodiscard]] std::string bytes() const {
    std::string descriptors;
    std::string data;
    for (int record = 1; record <= 6; ++record) {
      const float magnitude = static_cast<float>(record) / 8;
      descriptors += packed(-1, std::uint64_t{data.size()}) + (content == 0 ? packed(5, 1) : "");
      if (content == 0 && quantisation == 0) {
        data += packed(static_cast<std::int16_t>(-32'767 * magnitude));
      } else if (content == 0 && quantisation == 1) {
        data += packed(static_cast<int>(-8'388'607 * magnitude)).substr(0, 3);
      } else if (content < 3) {
        data += packed(magnitude);
      } else {
        data += content == 3 ? packed(magnitude, 3.0F) : packed(0.0F, 0.0F, -0.6F * magnitude, 0.8F * magnitude);
      }
    }
    const std::vector<std::string> contents{packed(48'000.0F, 5, 1), packed(0.75F, 1, 1000.0F), packed(1, 1000.0F),
                                            packed(0.75F, 1, 1000.0F), packed(2, 2, 2000.0F, 0.75F)};
    const std::vector<std::string> blocks{
        packed(content, quantisation, 1, 6, 1, -1, 4, 0.0F, 360.0F, 3, 0.0F, 180.0F, yaw_deg, pitch_deg, roll_deg),
        contents[content], descriptors, data};
    std::string table = "FW" + packed(170, 4);
    std::string body;
    for (int number = 1; const std::string& block : blocks) {
      table += packed(number++, std::uint64_t{90 + body.size()}, std::uint64_t{block.size()});
      body += block;
    }
    return table + body;
  }
};

struct WavSample {
  int channels = 3;
  int bits = 16;
  bool floats = false;
  bool extensible = false;
  bool wide = false;  ///< RF64.
  int instants = 100;
  int sample_rate_hz = 16'000;

  /// A multiple of 1/128, which every width holds exactly.
  static float sample(int channel, int instant) {
    return static_cast<float>((channel * 3 + instant) % 255 - 127) / 128;
  }

  /// It has an odd-sized chunk before the samples, which are last.
  [[nodiscard]] std::string bytes() const {
    std::string data;
    for (int index = 0; index < instants * channels; ++index) {
      const float value = sample(index % channels, index / channels);
      const auto whole = static_cast<unsigned>(static_cast<int>(value * 0x1p31F)) ^ (bits == 8 ? 0x8000'0000U : 0U);
      const std::string as_float = bits == 64 ? packed(double{value}) : packed(value);
      data += floats ? as_float : packed(whole).substr(4 - bits / 8);
    }
    using Short = std::uint16_t;
    const Short kind = floats ? 3 : 1;
    const int instant_bytes = channels * bits / 8;
    std::string format =
        packed(extensible ? Short{0xFFFE} : kind, static_cast<Short>(channels), sample_rate_hz,
               sample_rate_hz * instant_bytes, static_cast<Short>(instant_bytes), static_cast<Short>(bits));
    // The mask names loudspeakers in an order that a player would change.
    if (extensible)
      format += packed(Short{22}, static_cast<Short>(bits), 0x631, int{kind}, 0x0010'0000, 0x719B'3800'AA00'0080ULL);
    const auto chunk = [](const std::string& name, const std::string& body) {
      return name + packed(static_cast<int>(body.size())) + body;
    };
    const std::string head = chunk("bext", "odd") + '\0' + chunk("fmt ", format);
    if (!wide) return chunk("RIFF", "WAVE" + head + chunk("data", data));
    const std::string sizes =
        packed(std::uint64_t{48 + head.size() + data.size()}, std::uint64_t{data.size()}, std::int64_t{instants}, 0);
    return "RF64" + packed(-1) + "WAVE" + chunk("ds64", sizes) + head + "data" + packed(-1) + data;
  }
};

}  // namespace soundrose::testing
