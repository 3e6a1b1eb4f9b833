#pragma once

#include <functional>

#include "soundrose/scatter/mesh.hpp"

namespace soundrose {

/// The surface on which `distance` is zero, by marching tetrahedra on a grid from `low` to `high`. The distance is
/// negative inside. The surface is open where it leaves the grid.
Mesh implicit_surface(const std::function<double(const Point&)>& distance, const Point& low, const Point& high,
                      double step_m);

}  // namespace soundrose
