#pragma once

#include <vector>

#include <Eigen/Core>

namespace soundrose {

struct Band {
  double low_hz = 0;
  double centre_hz = 0;  ///< Nominal, such as 1250.
  double high_hz = 0;
};

/// The base-ten octaves (`per_octave` 1) or third octaves (3) whose nominal centres lie from `lowest_hz` to
/// `highest_hz`.
std::vector<Band> fractional_octaves(int per_octave, double lowest_hz, double highest_hz);

/// Sums each column of `powers`, whose rows are bins `bin_hz` apart from 0, into a row a band. A bin that an edge
/// cuts is shared between its bands.
Eigen::ArrayXXd band_sums(const Eigen::ArrayXXd& powers, double bin_hz, const std::vector<Band>& bands);

}  // namespace soundrose
