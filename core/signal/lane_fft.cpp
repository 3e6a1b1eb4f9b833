#include "soundrose/signal/lane_fft.hpp"

#include <bit>
#include <cassert>

#include "soundrose/base/units.hpp"

namespace soundrose {
namespace {

/// The compiler's own vector, which stays in registers in WebAssembly too.
using Lanes [[gnu::vector_size(sizeof(LaneFft::Lanes)), gnu::aligned(alignof(float)), gnu::may_alias]] = float;

struct Value {
  Lanes real;
  Lanes imaginary;

  Value operator+(const Value& other) const { return {real + other.real, imaginary + other.imaginary}; }
  Value operator-(const Value& other) const { return {real - other.real, imaginary - other.imaginary}; }
  Value operator*(std::complex<float> turn) const {
    return {real * turn.real() - imaginary * turn.imag(), real * turn.imag() + imaginary * turn.real()};
  }
  [[nodiscard]] Value times_minus_i() const { return {imaginary, -real}; }
  [[nodiscard]] Value conjugate() const { return {real, -imaginary}; }
};

/// A complex transform of `count` values in place, by decimation in frequency, which leaves them in bit-reversed
/// order. Every `stride`th of `turns` belongs to this count.
void transform(Value* values, int count, const std::complex<float>* turns, int stride) {
  if (count == 2) {
    const Value difference = values[0] - values[1];
    values[0] = values[0] + values[1];
    values[1] = difference;
    return;
  }
  const int quarter = count / 4;
  for (int k = 0; k < quarter; ++k) {
    Value* const at = values + k;
    const Value even_sum = at[0] + at[2 * quarter];
    const Value even_difference = at[0] - at[2 * quarter];
    const Value odd_sum = at[quarter] + at[3 * quarter];
    const Value odd_difference = (at[quarter] - at[3 * quarter]).times_minus_i();
    at[0] = even_sum + odd_sum;
    at[quarter] = (even_sum - odd_sum) * turns[2 * k * stride];
    at[2 * quarter] = (even_difference + odd_difference) * turns[k * stride];
    at[3 * quarter] = (even_difference - odd_difference) * turns[3 * k * stride];
  }
  for (int part = 0; part < 4 && quarter > 1; ++part) transform(values + part * quarter, quarter, turns, 4 * stride);
}

}  // namespace

LaneFft::LaneFft(int size) : half_(size / 2), reversed_(half_) {
  assert(size >= 4 && std::has_single_bit(static_cast<unsigned>(size)));
  for (int k = 0; k < size; ++k) turns_.emplace_back(std::polar(1.0, -2 * pi * k / size));
  for (int k = 1; k < half_; ++k) reversed_[k] = reversed_[k / 2] / 2 + k % 2 * half_ / 2;
}

void LaneFft::forward(Block& samples, Block& spectrum) const {
  // The even and odd samples are one complex signal of half the length, whose transform holds both of theirs.
  auto* const values = reinterpret_cast<Value*>(samples.data());
  auto* const bins = reinterpret_cast<Value*>(spectrum.data());
  transform(values, half_, turns_.data(), 2);
  for (int k = 0; k <= half_ / 2; ++k) {
    const Value& rising = values[reversed_[k]];
    const Value falling = values[reversed_[k == 0 ? 0 : half_ - k]].conjugate();
    const Value sum = rising + falling;
    const Value even{sum.real / 2, sum.imaginary / 2};
    const Value odd = (rising - falling).times_minus_i() * (turns_[k] * 0.5F);
    bins[k] = even + odd;
    bins[half_ - k] = (even - odd).conjugate();
  }
}

}  // namespace soundrose
