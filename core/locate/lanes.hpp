#pragma once

#include <Eigen/Core>

/// Eight numbers at a time, so that per-bin linear algebra reads as scalar code and runs as vector instructions.
namespace soundrose {

inline constexpr int lane_count = 8;
using Lanes = Eigen::Array<float, lane_count, 1>;

struct ComplexLanes {
  Lanes re = Lanes::Zero();
  Lanes im = Lanes::Zero();

  static ComplexLanes all(std::complex<float> value) {
    return {Lanes::Constant(value.real()), Lanes::Constant(value.imag())};
  }

  [[nodiscard]] std::complex<float> at(int lane) const { return {re[lane], im[lane]}; }
  void set(int lane, std::complex<float> value) {
    re[lane] = value.real();
    im[lane] = value.imag();
  }

  [[nodiscard]] EIGEN_ALWAYS_INLINE Lanes power() const { return re * re + im * im; }

  EIGEN_ALWAYS_INLINE ComplexLanes& operator*=(const Lanes& factor) {
    re *= factor;
    im *= factor;
    return *this;
  }

  /// += conj(a) b
  EIGEN_ALWAYS_INLINE void add_inner(const ComplexLanes& a, const ComplexLanes& b) {
    re += a.re * b.re + a.im * b.im;
    im += a.re * b.im - a.im * b.re;
  }

  /// -= a b
  EIGEN_ALWAYS_INLINE void subtract_product(const ComplexLanes& a, const ComplexLanes& b) {
    re -= a.re * b.re - a.im * b.im;
    im -= a.re * b.im + a.im * b.re;
  }
};

/// a^H b over `count` microphones.
EIGEN_ALWAYS_INLINE ComplexLanes inner(const ComplexLanes* a, const ComplexLanes* b, int count) {
  ComplexLanes sum;
  for (int microphone = 0; microphone < count; ++microphone) sum.add_inner(a[microphone], b[microphone]);
  return sum;
}

EIGEN_ALWAYS_INLINE Lanes squared_norm(const ComplexLanes* a, int count) {
  Lanes sum = Lanes::Zero();
  for (int microphone = 0; microphone < count; ++microphone) sum += a[microphone].power();
  return sum;
}

/// Scales to unit norm, and returns the factor. Zeros stay zeros.
EIGEN_ALWAYS_INLINE Lanes normalise(ComplexLanes* a, int count) {
  Lanes scale = (squared_norm(a, count) + 1e-30F).rsqrt();
  for (int microphone = 0; microphone < count; ++microphone) a[microphone] *= scale;
  return scale;
}

/// One block of eight of a per-bin array.
template <class Array>
EIGEN_ALWAYS_INLINE auto lanes_of(Array& per_bin, int block) {
  return per_bin.template segment<lane_count>(Eigen::Index{block} * lane_count);
}

}  // namespace soundrose
