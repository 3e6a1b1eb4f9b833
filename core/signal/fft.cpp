#include "soundrose/signal/fft.hpp"

#include <kiss_fftr.h>

#include "soundrose/base/error.hpp"

namespace soundrose {
namespace {

std::vector<std::max_align_t> make_plan(int size, bool inverse) {
  // KissFFT 131.1.0 overflows its own sizes on 32-bit targets far above this.
  constexpr int largest = 1 << 24;
  if (size < 2 || size % 2 != 0 || size > largest) {
    throw InputError("A transform of {} samples is not possible: the size must be even and at most {}.", size, largest);
  }
  std::size_t bytes = 0;
  kiss_fftr_alloc(size, inverse ? 1 : 0, nullptr, &bytes);
  std::vector<std::max_align_t> memory(bytes / sizeof(std::max_align_t) + 1);
  kiss_fftr_alloc(size, inverse ? 1 : 0, memory.data(), &bytes);
  return memory;
}

}  // namespace

RealFft::RealFft(int size) : size_(size), forward_plan_(make_plan(size, false)), inverse_plan_(make_plan(size, true)) {}

int RealFft::fast_size(int size) { return 2 * kiss_fft_next_fast_size((size + 1) / 2); }

void RealFft::forward(const float* samples, std::complex<float>* spectrum) {
  kiss_fftr(reinterpret_cast<kiss_fftr_cfg>(forward_plan_.data()), samples, reinterpret_cast<kiss_fft_cpx*>(spectrum));
}

void RealFft::inverse(const std::complex<float>* spectrum, float* samples) {
  kiss_fftri(reinterpret_cast<kiss_fftr_cfg>(inverse_plan_.data()), reinterpret_cast<const kiss_fft_cpx*>(spectrum),
             samples);
}

}  // namespace soundrose
