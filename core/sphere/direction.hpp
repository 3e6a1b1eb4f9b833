#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

#include "soundrose/base/units.hpp"

namespace soundrose {

/// Metres, or a plain vector: +x front, +y left, +z up.
using Point = Eigen::Vector3d;

Point cross(const Point& a, const Point& b);

/// A point on the unit sphere. Azimuth turns from +x towards +y; elevation rises from the xy-plane.
class Direction {
 public:
  /// The front.
  Direction() = default;

  static Direction from_azimuth_elevation(Angle azimuth, Angle elevation);

  /// `polar` is measured from the front, and `roll` turns about the front from the top towards the left.
  static Direction from_roll_polar(Angle roll, Angle polar);

  /// `vector` may have any length but zero.
  static Direction from_vector(const Point& vector) { return Direction(vector.normalized()); }

  [[nodiscard]] const Point& unit() const { return unit_; }

  /// In [0, 360) degrees, and 0 at the poles.
  [[nodiscard]] Angle azimuth() const;
  [[nodiscard]] Angle elevation() const;
  [[nodiscard]] Angle angle_to(const Direction& other) const;

  /// With left and right exchanged.
  [[nodiscard]] Direction mirrored() const { return Direction({unit_.x(), -unit_.y(), unit_.z()}); }

  bool operator==(const Direction& other) const { return unit_ == other.unit_; }

 private:
  explicit Direction(Point unit) : unit_(std::move(unit)) {}

  Point unit_{1, 0, 0};
};

using Directions = std::vector<Direction>;
using DirectionSpan = std::span<const Direction>;

/// The unit vectors, one a row.
Eigen::MatrixXd unit_vectors(DirectionSpan directions);

/// For each direction, the index of the first one within 0.0001 degrees of it.
std::vector<int> first_occurrences(DirectionSpan directions);

/// The signed difference a - b, in [-180, 180] degrees.
inline Angle turn_between(Angle a, Angle b) { return radians(std::remainder(a.radians - b.radians, 2 * pi)); }

}  // namespace soundrose
