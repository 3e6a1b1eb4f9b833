#pragma once

#include "soundrose/base/linear_algebra.hpp"
#include "soundrose/sphere/direction.hpp"

namespace soundrose {

/// A device's responses at every direction and frequency, as a factor on the free field's. With the delays taken out
/// that factor is smooth, so that few harmonics and frequencies hold it.
struct Dictionary {
  std::vector<double> frequencies_hz;  ///< Rising; at least two.

  /// For each frequency: a row a harmonic, to a degree of its own; a column for each microphone's real part, and then
  /// one for each imaginary part.
  std::vector<Eigen::MatrixXf> coefficients;

  /// Harmonics of how much further ahead each microphone (column) is than the geometry says. May be empty.
  Eigen::MatrixXf leads_m;

  Directions measured;  ///< Empty if every direction is known.
  Angle reach;          ///< How far a measurement speaks for the directions around it.

  [[nodiscard]] int degree() const;

  /// The coefficients at any frequency: cubic between those it has, and held beyond them.
  [[nodiscard]] Eigen::MatrixXf at(double hertz) const;

  /// Whether a direction is within reach of a measurement, or between several.
  [[nodiscard]] bool covers(const Direction& direction) const;
};

/// One frequency's coefficients, without the top degrees that together hold less than 1% of the amplitude.
Eigen::MatrixXf without_faint_degrees(const MatrixView& coefficients);

}  // namespace soundrose
