#pragma once

#include <optional>
#include <string>

#include "soundrose/base/error.hpp"
#include "soundrose/base/linear_algebra.hpp"
#include "soundrose/sphere/direction.hpp"

namespace soundrose {

/// One source's levels at some directions, by band.
struct Pattern {
  std::string name;  ///< Such as a phoneme, a note or an ear; may be empty.
  Directions directions;
  std::vector<double> bands_hz;  ///< Centres.
  Matrix levels_db;              ///< A row a direction, a column a band; NaN where nothing was measured.
  Matrix snr_db;                 ///< The same shape, or empty if unknown.
};

/// What one file holds: at least one pattern.
struct DataSet {
  std::vector<Pattern> patterns;
  Warnings warnings;  ///< What its reader assumed or doubted.
};

/// The pattern with this name, or this number counted from 1. Throws InputError that lists them otherwise.
const Pattern& require_pattern(const DataSet& data, std::string_view name);

/// Throws InputError if the sizes are past the limits. Readers call it before they allocate.
void require_within_limits(double directions, double bands);

/// The band whose centre is within a sixteenth of an octave of `hertz`, so that 1250 matches 1259.
std::optional<int> find_band(std::span<const double> bands_hz, double hertz);

/// find_band, or an InputError that lists the bands.
int require_band(std::span<const double> bands_hz, double hertz);

/// Each distinct direction once, where it first appears. Repeats are averaged as magnitudes, which is what least
/// squares would make of them; `warnings` hears of those that disagree.
Pattern without_repeats(const Pattern& pattern, Warnings* warnings = nullptr);

/// The pattern together with its image in the median plane, which makes it left-right symmetric.
Pattern mirrored(const Pattern& pattern);

/// The pattern at some of its rows and bands.
Pattern subset(const Pattern& pattern, std::span<const int> rows, std::span<const int> bands);

/// One band, at the directions where it was measured.
Pattern single_band(const Pattern& pattern, int band);

/// The rows at which all of `bands`, and no fewer, were measured.
struct CompletePart {
  std::vector<int> rows;
  std::vector<int> bands;
};

/// Groups the bands by where they were measured, so that each group shares one factorisation.
/// Throws InputError for a band with no level.
std::vector<CompletePart> complete_parts(const Pattern& pattern);

Matrix db_to_magnitudes(const MatrixView& levels_db);
Matrix magnitudes_to_db(const MatrixView& magnitudes);

/// 0, 1, ... count - 1.
std::vector<int> all_of(Index count);

}  // namespace soundrose
