#pragma once

#include "soundrose/scatter/mesh.hpp"

namespace soundrose {

namespace limits {
inline constexpr int triangles = 2'000'000;
inline constexpr int mesh_parts = 100;
}  // namespace limits

/// Throws InputError past the limit. Readers call it before they allocate.
void require_triangles_within_limit(std::size_t count);

/// The closed surface that the air touches, facing outwards. It joins coincident vertices, drops repeated triangles,
/// turns those that face inwards, fills small holes, and drops parts inside others. Throws InputError that gives the
/// place for a large hole, a sheet, an edge with more than two faces, or parts that touch or cross.
Mesh repaired(const Mesh& mesh);

}  // namespace soundrose
