#include "soundrose/scatter/element.hpp"

namespace soundrose {

Element::Element(Corners its_corners, const Triangle& its_unknowns)
    : corners(std::move(its_corners)),
      unknowns(its_unknowns),
      normal(area_vector(corners).normalized()),
      area_m2(area_vector(corners).norm()),
      centroid((corners[0] + corners[1] + corners[2]) / 3) {
  for (int corner = 0; corner < 3; ++corner) {
    radius_m = std::max(radius_m, (corners[corner] - centroid).norm());
    curls.col(corner) = (corners[(corner + 1) % 3] - corners[(corner + 2) % 3]) / (2 * area_m2);
    gradients.col(corner) = cross(curls.col(corner), normal);
    points.col(corner) = at(three_point_shapes().col(corner));
  }
}

const std::array<QuadraturePoint, 7>& seven_point_rule() {
  static const auto rule = [] {
    std::array<QuadraturePoint, 7> points{{{Eigen::Vector3d::Constant(1.0 / 3), 9.0 / 40}}};
    for (int index = 1; index < 7; ++index) {
      const double root = (index > 3 ? 1 : -1) * std::sqrt(15.0);
      const double small = (6 + root) / 21;
      points[index] = {Eigen::Vector3d::Constant(small), (155 + root) / 1200};
      points[index].shapes[index % 3] = 1 - 2 * small;
    }
    return points;
  }();
  return rule;
}

StaticLayers static_layers(const Element& element, const Point& point) {
  // The divergence theorem in the element's plane turns each integral into a sum over its sides. With rho the offset
  // from the point's foot and h its height, those are of 1 / r, rho / r and rho / r^3.
  const double tiny_m = 1e-9 * element.radius_m;
  double h = (point - element.centroid).dot(element.normal);
  if (std::abs(h) < tiny_m) h = 0;
  const double omega = h == 0 ? 0 : solid_angle(element.corners, point);
  double inverse = -h * omega;
  Point moment = Point::Zero();
  Point cubic_moment = Point::Zero();
  for (int side = 0; side < 3; ++side) {
    const Point from = element.corners[side] - point;
    const Point to = element.corners[(side + 1) % 3] - point;
    const double length = (to - from).norm();
    const Point along = (to - from) / length;
    const Point outwards = cross(along, element.normal);
    const double d = from.dot(outwards);
    const double reach = from.norm() + to.norm();
    const double line = std::log((reach + length) / std::max(reach - length, tiny_m * 1e-6));
    inverse += d * line;
    moment += outwards * ((d * d + h * h) * line + to.dot(along) * to.norm() - from.dot(along) * from.norm()) / 2;
    cubic_moment -= outwards * line;
  }
  const Eigen::Vector3d at_foot = (element.gradients.transpose() * (point - element.centroid)).array() + 1.0 / 3;
  return {(at_foot * inverse + element.gradients.transpose() * moment) / (4 * pi),
          (at_foot * omega + element.gradients.transpose() * (h * cubic_moment)) / (4 * pi)};
}

}  // namespace soundrose
