#pragma once

#include "soundrose/sphere/direction.hpp"

/// The exact series for a rigid sphere at the origin. A delay lowers the phase.
namespace soundrose {

/// The degree past which a wave over a radius of `kr` radians has no harmonic above about a thousandth.
int wave_degree(double kr);

/// The pressure `receiver_m` from the centre, when a unit plane wave arrives from an angle to the receiver with each of
/// `cosines`. Without the sphere, the centre would hear 1.
Eigen::ArrayXcd sphere_plane_wave(double radius_m, double receiver_m, const Eigen::ArrayXd& cosines, double hertz);

/// The same for a point source `source_m` from the centre.
Eigen::ArrayXcd sphere_point_source(double radius_m, double receiver_m, double source_m, const Eigen::ArrayXd& cosines,
                                    double hertz);

/// The far field of a cap that pulsates on the sphere, at angles from its axis with each of `cosines`, against that of
/// a point source of the same strength alone at the centre.
Eigen::ArrayXcd sphere_cap_source(double radius_m, Angle half_angle, const Eigen::ArrayXd& cosines, double hertz);

}  // namespace soundrose
