#pragma once

#include <array>

#include "soundrose/sphere/direction.hpp"

namespace soundrose {

/// Three vertices' numbers, counter-clockwise when seen from the air.
using Triangle = std::array<int, 3>;

struct Mesh {
  std::vector<Point> vertices;  ///< Metres.
  std::vector<Triangle> triangles;
};

}  // namespace soundrose
