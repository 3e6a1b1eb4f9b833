#include "soundrose/scatter/body.hpp"

#include "soundrose/base/error.hpp"
#include "soundrose/base/limits.hpp"

namespace soundrose {
namespace {

/// A microphone sits behind its port, and drawings are rounded. One this near is taken to be on the surface.
constexpr double deepest_m = 0.003;

/// How far inside the body a point is; not above 0 if it is outside.
double depth_m(const Body& body, const Point& point) {
  const Point offset = point - body.centre;
  const Point margins = body.size_m / 2 - offset.cwiseAbs();
  if (body.shape == BodyShape::sphere) return body.size_m.x() / 2 - offset.norm();
  if (body.shape == BodyShape::cylinder) return std::min(body.size_m.x() / 2 - offset.head<2>().norm(), margins.z());
  return margins.minCoeff();
}

}  // namespace

void require_valid(const Body& body, std::span<const Point> microphones) {
  if (!(body.size_m.array() >= 0.001).all()) {
    throw InputError("The body measures {:.4g} by {:.4g} by {:.4g} m, but each must be at least 0.001 m.",
                     body.size_m.x(), body.size_m.y(), body.size_m.z());
  }
  if (const double size_m = body.size_m.maxCoeff(); size_m > limits::array_width_m) {
    throw InputError("The body is {:.4g} m wide, and the limit is {} m. {}", size_m, limits::array_width_m,
                     body.shape == BodyShape::mesh ? R"(If its file is in millimetres, add "unit": "mm" to the body.)"
                                                   : "Its size must be in metres.");
  }
  for (std::size_t index = 0; index < microphones.size(); ++index) {
    if (const double away_m = (microphones[index] - body.centre).norm(); !(away_m <= limits::array_width_m)) {
      throw InputError(
          "Microphone {} is {:.4g} m from the body's centre, and the limit is {} m. Both must be in metres.", index + 1,
          away_m, limits::array_width_m);
    }
    if (const double inside_m = depth_m(body, microphones[index]); inside_m > deepest_m) {
      throw InputError("Microphone {} is {:.1f} mm inside the body. Put it on the surface, or move the body.",
                       index + 1, 1000 * inside_m);
    }
  }
}

}  // namespace soundrose
