#pragma once

#include <complex>
#include <vector>

#include <Eigen/Core>

namespace soundrose {

/// RealFft's forward transform of eight channels at once, one in each lane of a vector register. On many channels it
/// is several times quicker than RealFft, which is scalar.
class LaneFft {
 public:
  static constexpr int lanes = 8;
  using Lanes = Eigen::Array<float, lanes, 1>;

  /// A row a channel. In a spectrum, each bin's real and imaginary parts are neighbouring columns.
  using Block = Eigen::Array<float, lanes, Eigen::Dynamic>;

  /// `size` must be a power of two, from 4.
  explicit LaneFft(int size);

  /// Overwrites `samples`. `spectrum` has `size` + 2 columns.
  void forward(Block& samples, Block& spectrum) const;

 private:
  int half_;
  std::vector<std::complex<float>> turns_;  ///< exp(-2 pi i k / size)
  std::vector<int> reversed_;               ///< Each index with its bits reversed.
};

}  // namespace soundrose
