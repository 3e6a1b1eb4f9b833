#include "soundrose/sphere/direction.hpp"

#include <algorithm>
#include <numeric>

namespace soundrose {

Point cross(const Point& a, const Point& b) {
  return {a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(), a.x() * b.y() - a.y() * b.x()};
}

Direction Direction::from_azimuth_elevation(Angle azimuth, Angle elevation) {
  const double level = std::cos(elevation.radians);
  return Direction({level * std::cos(azimuth.radians), level * std::sin(azimuth.radians), std::sin(elevation.radians)});
}

Direction Direction::from_roll_polar(Angle roll, Angle polar) {
  const double out = std::sin(polar.radians);
  return Direction({std::cos(polar.radians), out * std::sin(roll.radians), out * std::cos(roll.radians)});
}

Angle Direction::azimuth() const {
  constexpr double rounding = 1e-8;
  if (unit_.head<2>().norm() < rounding) return {};
  const double turn = std::atan2(unit_.y(), unit_.x());
  return radians(turn < -rounding ? turn + 2 * pi : std::max(turn, 0.0));
}

Angle Direction::elevation() const { return radians(std::atan2(unit_.z(), unit_.head<2>().norm())); }

Angle Direction::angle_to(const Direction& other) const {
  return radians(std::atan2(cross(unit_, other.unit_).norm(), unit_.dot(other.unit_)));
}

Eigen::MatrixXd unit_vectors(DirectionSpan directions) {
  Eigen::MatrixXd vectors(directions.size(), 3);
  for (Eigen::Index row = 0; row < vectors.rows(); ++row) vectors.row(row) = directions[row].unit();
  return vectors;
}

std::vector<int> first_occurrences(DirectionSpan directions) {
  constexpr double tolerance = degrees(1e-4).radians;
  // Sorted along an axis that no grid is aligned with, equal directions become neighbours.
  const Point axis = Point(0.5377, 0.7313, 0.4196).normalized();
  std::vector<std::pair<double, int>> order;
  order.reserve(directions.size());
  for (const Direction& direction : directions) order.emplace_back(direction.unit().dot(axis), order.size());
  std::ranges::sort(order);

  std::vector<int> first(directions.size(), -1);
  std::vector<int> group;
  for (auto leader = order.begin(); leader != order.end(); ++leader) {
    if (first[leader->second] >= 0) continue;
    group.clear();
    for (auto other = leader; other != order.end() && other->first - leader->first <= tolerance; ++other) {
      const double distance = (directions[other->second].unit() - directions[leader->second].unit()).norm();
      if (first[other->second] < 0 && distance <= tolerance) group.push_back(other->second);
    }
    const int earliest = std::ranges::min(group);
    for (const int member : group) first[member] = earliest;
  }
  return first;
}

}  // namespace soundrose
