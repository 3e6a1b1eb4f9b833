#include "soundrose/io/audio_file.hpp"

#include <bit>

#include <miniaudio.h>

#include "soundrose/base/limits.hpp"

namespace soundrose {
namespace {

constexpr Eigen::Index block_instants = 4096;

std::istream& stream_of(ma_decoder* decoder) { return *static_cast<std::istream*>(decoder->pUserData); }

ma_result read_bytes(ma_decoder* decoder, void* output, std::size_t wanted, std::size_t* delivered) {
  std::istream& stream = stream_of(decoder);
  stream.read(static_cast<char*>(output), static_cast<std::streamsize>(wanted));
  *delivered = static_cast<std::size_t>(stream.gcount());
  stream.clear();
  return *delivered > 0 ? MA_SUCCESS : MA_AT_END;
}

ma_result seek_bytes(ma_decoder* decoder, ma_int64 offset, ma_seek_origin origin) {
  std::istream& stream = stream_of(decoder);
  stream.clear();
  if (origin == ma_seek_origin_end) return stream.seekg(offset, std::ios::end) ? MA_SUCCESS : MA_BAD_SEEK;
  return stream.seekg(offset, origin == ma_seek_origin_start ? std::ios::beg : std::ios::cur) ? MA_SUCCESS
                                                                                              : MA_BAD_SEEK;
}

}  // namespace

struct AudioReader::Decoder {
  Decoder(std::unique_ptr<std::istream> source, std::string_view bytes) : stream(std::move(source)) {
    // With no channel count or rate asked for, miniaudio converts neither.
    const ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 0, 0);
    const ma_result result = stream ? ma_decoder_init(read_bytes, seek_bytes, stream.get(), &config, &state)
                                    : ma_decoder_init_memory(bytes.data(), bytes.size(), &config, &state);
    if (result != MA_SUCCESS) throw InputError("It is not a WAV or FLAC recording, or its header is damaged.");
    ma_decoder_get_length_in_pcm_frames(&state, &declared);
  }
  Decoder(const Decoder&) = delete;
  Decoder(Decoder&&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  Decoder& operator=(Decoder&&) = delete;
  ~Decoder() { ma_decoder_uninit(&state); }

  std::unique_ptr<std::istream> stream;
  ma_decoder state{};
  ma_uint64 declared = 0;
  ma_uint64 position = 0;
  Samples block;
};

bool looks_like_audio(std::string_view bytes) {
  return std::ranges::any_of(split("RIFF RIFX RF64 riff FORM fLaC ID3 OggS", ' '),
                             [&](std::string_view magic) { return bytes.starts_with(magic); });
}

AudioReader::AudioReader(std::unique_ptr<std::istream> stream)
    : decoder_(std::make_unique<Decoder>(std::move(stream), "")) {}
AudioReader::AudioReader(std::string_view bytes) : decoder_(std::make_unique<Decoder>(nullptr, bytes)) {}
AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader& AudioReader::operator=(AudioReader&&) noexcept = default;
AudioReader::~AudioReader() = default;

int AudioReader::sample_rate_hz() const { return static_cast<int>(decoder_->state.outputSampleRate); }
int AudioReader::channels() const { return static_cast<int>(decoder_->state.outputChannels); }
double AudioReader::declared_duration_s() const { return static_cast<double>(decoder_->declared) / sample_rate_hz(); }

SampleView AudioReader::read() {
  decoder_->block.resize(channels(), block_instants);
  ma_uint64 count = 0;
  ma_decoder_read_pcm_frames(&decoder_->state, decoder_->block.data(), block_instants, &count);
  const auto samples = decoder_->block.leftCols(static_cast<Eigen::Index>(count));
  // Some programs write floats on the scale of 32-bit integers; nothing real is larger.
  constexpr float largest = 0x1p31F;
  if (count > 0 && !(samples.reshaped().cwiseAbs().maxCoeff<Eigen::PropagateNaN>() <= largest)) {
    throw InputError("Near {:.2f} s it holds a sample that is not a number, or is far too large.",
                     static_cast<double>(decoder_->position) / sample_rate_hz());
  }
  if (count == 0 && decoder_->position == 0) throw InputError("It holds no samples.");
  decoder_->position += count;
  return samples;
}

Warnings AudioReader::warnings() const {
  if (decoder_->position >= decoder_->declared) return {};
  return {text("It ends after {:.2f} s, though its header says {:.2f} s.",
               static_cast<double>(decoder_->position) / sample_rate_hz(), declared_duration_s())};
}

std::string write_wav(const Sound& sound) {
  static_assert(std::endian::native == std::endian::little);
  const auto data_bytes = static_cast<std::uint64_t>(sound.samples.size()) * sizeof(float);
  const auto instant_bytes = static_cast<std::uint64_t>(sound.samples.rows()) * sizeof(float);
  if (data_bytes > 0xFFFFFF00U) throw InputError("The sound is too long for a WAV file.");
  std::string bytes;
  const auto put = [&](std::uint64_t value, std::size_t size) {
    bytes.append(reinterpret_cast<const char*>(&value), size);
  };
  bytes += "RIFF";
  put(36 + data_bytes, 4);
  bytes += "WAVEfmt ";
  put(16, 4);
  put(3, 2);  // IEEE float
  put(sound.samples.rows(), 2);
  put(sound.sample_rate_hz, 4);
  put(sound.sample_rate_hz * instant_bytes, 4);
  put(instant_bytes, 2);
  put(32, 2);
  bytes += "data";
  put(data_bytes, 4);
  return bytes.append(reinterpret_cast<const char*>(sound.samples.data()), data_bytes);
}

}  // namespace soundrose
