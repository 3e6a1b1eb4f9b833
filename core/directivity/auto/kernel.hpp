#pragma once

#include "soundrose/directivity/auto/cells.hpp"

namespace soundrose::automatic {

/// How alike the levels at two directions are expected to be. It is the sum of
/// - a smooth and a rough function of their distance, in a metric that may be stretched along any axis;
/// - the same between one and the other's mirror image, as far as the source is left-right symmetric;
/// - rings around the source's main axis, a tilt from its loud side to its quiet one, and a constant.
class Kernel {
 public:
  /// Each is in units of its prior standard deviation, so zeros are the prior's choice.
  using Settings = Eigen::Matrix<double, 10, 1>;

  /// Takes the main axis and the tilt from the levels' dipoles.
  Kernel(const Units& units, const MatrixView& levels_db, bool symmetric);

  [[nodiscard]] Kernel with(const Settings& settings) const;

  /// A row for each of `a`, a column for each of `b`.
  [[nodiscard]] Matrix between(const Units& a, const Units& b) const { return covariances(a, b, false); }

  /// The lower triangle of between(units, units), with zeros above it.
  [[nodiscard]] Matrix among(const Units& units) const { return covariances(units, units, true); }

  /// The diagonal of the same.
  [[nodiscard]] Vector variances(const Units& units) const;

  /// The share of the variance that left and right have in common.
  [[nodiscard]] double symmetry() const { return symmetry_; }

 private:
  [[nodiscard]] Matrix covariances(const Units& a, const Units& b, bool lower) const;
  [[nodiscard]] Matrix features(const Units& units) const;

  bool symmetric_;
  Point axis_ = Point::UnitX();
  Eigen::Matrix3d tilts_ = Eigen::Matrix3d::Zero();

  Eigen::Matrix3d metric_ = Eigen::Matrix3d::Identity();
  Eigen::Matrix3d mirror_metric_ = metric_;  ///< Without the terms that tell left from right.
  double symmetry_ = 0;
  double roughness_ = 0;
  double tilt_size_ = 0;
  double ring_size_ = 0;
};

}  // namespace soundrose::automatic
