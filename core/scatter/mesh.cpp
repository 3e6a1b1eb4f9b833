#include "soundrose/scatter/mesh.hpp"

namespace soundrose {
namespace {

Point nearest_on_triangle(const Corners& corners, const Point& point) {
  const Point normal = area_vector(corners).normalized();
  bool above = normal.squaredNorm() > 0;
  Point nearest = corners[0];
  for (int side = 0; side < 3; ++side) {
    const Point along = corners[(side + 1) % 3] - corners[side];
    const Point offset = point - corners[side];
    above = above && cross(along, offset).dot(normal) >= 0;
    const Point on_side = corners[side] + std::clamp(offset.dot(along) / along.squaredNorm(), 0.0, 1.0) * along;
    if ((on_side - point).squaredNorm() < (nearest - point).squaredNorm()) nearest = on_side;
  }
  return above ? Point(point - (point - corners[0]).dot(normal) * normal) : nearest;
}

}  // namespace

Point area_vector(const Corners& corners) { return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2; }

std::array<Point, 2> bounds(const Mesh& mesh) {
  std::array<Point, 2> box{mesh.vertices[0], mesh.vertices[0]};
  for (const Point& vertex : mesh.vertices) box = {box[0].cwiseMin(vertex), box[1].cwiseMax(vertex)};
  return box;
}

double area_m2(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += area_vector(mesh.corners(triangle)).norm();
  return area;
}

double volume_m3(const Mesh& mesh) {
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    volume += area_vector(mesh.corners(triangle)).dot(mesh.vertices[triangle[0]]) / 3;
  }
  return volume;
}

double solid_angle(const Corners& corners, const Point& point) {
  // Van Oosterom and Strackee's formula.
  const Point a = point - corners[0];
  const Point b = point - corners[1];
  const Point c = point - corners[2];
  return 2 * std::atan2(a.dot(cross(b, c)), a.norm() * b.norm() * c.norm() + a.dot(b) * c.norm() + b.dot(c) * a.norm() +
                                                c.dot(a) * b.norm());
}

bool encloses(const Mesh& mesh, const Point& point) {
  double total = 0;
  for (const Triangle& triangle : mesh.triangles) total += solid_angle(mesh.corners(triangle), point);
  return total < -2 * pi;
}

Point nearest_point(const Mesh& mesh, const Point& point) {
  Point nearest = mesh.vertices[0];
  for (const Triangle& triangle : mesh.triangles) {
    const Point candidate = nearest_on_triangle(mesh.corners(triangle), point);
    if ((candidate - point).squaredNorm() < (nearest - point).squaredNorm()) nearest = candidate;
  }
  return nearest;
}

Mesh part_of(const Mesh& mesh, std::span<const Triangle> triangles) {
  Mesh part{.triangles = {triangles.begin(), triangles.end()}};
  std::vector<int> renumbered(mesh.vertices.size(), -1);
  for (Triangle& triangle : part.triangles) {
    for (int& vertex : triangle) {
      if (renumbered[vertex] < 0) {
        renumbered[vertex] = static_cast<int>(part.vertices.size());
        part.vertices.push_back(mesh.vertices[vertex]);
      }
      vertex = renumbered[vertex];
    }
  }
  return part;
}

}  // namespace soundrose
