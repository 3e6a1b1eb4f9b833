#pragma once

#include "soundrose/directivity/pattern.hpp"
#include "soundrose/sphere/harmonics.hpp"

namespace soundrose {

/// What a balloon's harmonics expand.
enum class Quantity : std::uint8_t { magnitude, level_db };

/// A directivity at every direction: spherical-harmonic coefficients by band (Bellows and Katz, eq. 8).
struct Balloon {
  std::vector<double> bands_hz;
  Quantity quantity = Quantity::magnitude;
  Matrix coefficients;  ///< A row a harmonic, a column a band.

  [[nodiscard]] int degree() const { return harmonic_degree(coefficients.rows() - 1); }
  [[nodiscard]] Balloon band(int index) const { return {{bands_hz[index]}, quantity, coefficients.col(index)}; }

  /// Linear magnitudes, a row a direction. An expansion of magnitudes can be negative.
  template <class Where>
  [[nodiscard]] Matrix magnitudes(const Where& where) const {
    Matrix values = synthesise(coefficients, where);
    return quantity == Quantity::magnitude ? values : db_to_magnitudes(values);
  }

  /// A negative magnitude gives the level of its absolute value.
  template <class Where>
  [[nodiscard]] Matrix levels_db(const Where& where) const {
    Matrix values = synthesise(coefficients, where);
    return quantity == Quantity::level_db ? values : magnitudes_to_db(values);
  }
};

/// The balloon's levels as a pattern. `warnings` hears how many stand for negative magnitudes, and where.
Pattern sample(const Balloon& balloon, DirectionSpan directions, Warnings& warnings);

}  // namespace soundrose
