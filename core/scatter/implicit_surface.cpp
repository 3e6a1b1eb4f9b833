#include "soundrose/scatter/implicit_surface.hpp"

#include <map>

namespace soundrose {
namespace {

struct Node {
  int number;
  Point place;
  double distance;
};

class Marcher {
 public:
  void cut(std::array<Node, 4> nodes) {
    const auto inside =
        std::ranges::partition(nodes, [](const Node& node) { return node.distance < 0; }).begin() - nodes.begin();
    const auto& [a, b, c, d] = nodes;
    if (inside == 1) add({crossing(a, b), crossing(a, c), crossing(a, d)}, a);
    if (inside == 3) add({crossing(a, d), crossing(b, d), crossing(c, d)}, a);
    if (inside == 2) {
      add({crossing(a, c), crossing(a, d), crossing(b, d)}, a);
      add({crossing(a, c), crossing(b, d), crossing(b, c)}, a);
    }
  }

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }

 private:
  int crossing(const Node& inside, const Node& outside) {
    const auto [entry, added] = crossings_.try_emplace({inside.number, outside.number}, mesh_.vertices.size());
    // Kept off the nodes, so that no triangle vanishes.
    const double share = std::clamp(inside.distance / (inside.distance - outside.distance), 0.01, 0.99);
    if (added) mesh_.vertices.emplace_back(inside.place + share * (outside.place - inside.place));
    return entry->second;
  }

  void add(Triangle triangle, const Node& inside) {
    if (solid_angle(mesh_.corners(triangle), inside.place) > 0) std::swap(triangle[0], triangle[1]);
    mesh_.triangles.push_back(triangle);
  }

  Mesh mesh_;
  std::map<std::pair<int, int>, int> crossings_;
};

}  // namespace

Mesh implicit_surface(const std::function<double(const Point&)>& distance, const Point& low, const Point& high,
                      double step_m) {
  const Eigen::Array3i counts = ((high - low) / step_m).array().ceil().cast<int>() + 1;
  const Eigen::Array3i strides(1, counts.x(), counts.x() * counts.y());
  const auto indices = [&](int number) -> Eigen::Array3i {
    return {number % counts.x(), number / strides.y() % counts.y(), number / strides.z()};
  };
  std::vector<Node> nodes;
  for (int number = 0; number < counts.prod(); ++number) {
    const Point place = low + step_m * indices(number).cast<double>().matrix();
    nodes.push_back({number, place, distance(place)});
  }
  Marcher marcher;
  for (int number = 0; number < counts.prod(); ++number) {
    if ((indices(number) == counts - 1).any()) continue;
    // A cube is six tetrahedra: one for each order in which the axes lead to the opposite corner.
    std::array axes{0, 1, 2};
    do {
      const int second = number + strides[axes[0]];
      marcher.cut({nodes[number], nodes[second], nodes[second + strides[axes[1]]], nodes[number + strides.sum()]});
    } while (std::ranges::next_permutation(axes).found);
  }
  return marcher.mesh();
}

}  // namespace soundrose
