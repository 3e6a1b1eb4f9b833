#pragma once

#include "soundrose/array/search_grid.hpp"

namespace soundrose {

/// Where a talker is.
struct Estimate {
  Bearing bearing;
  Direction direction;    ///< One that fits the bearing, on the side that the array's grid holds.
  double confidence = 0;  ///< From 0 to 1: about the share of the evidence that points within 15 degrees of it.
};

/// The votes of a short stretch of sound, and their peak.
struct Ballot {
  explicit Ballot(const SearchGrid& grid) : votes(Eigen::ArrayXf::Zero(grid.size())) {}

  /// Finds the peak, and lowers the votes until the least is 0. Cells that the grid does not cover get none.
  void count(const SearchGrid& grid);

  Eigen::ArrayXf votes;
  int best = 0;
  float strength = 0;  ///< How far the peak stands above the mean.
  double time_s = 0;
};

/// A sum of ballots. It allocates only when built.
class Tally {
 public:
  explicit Tally(const SearchGrid& grid);

  void add(const Ballot& ballot, float weight);

  /// Multiplies all that is there; 0 clears it.
  void fade(float factor);

  [[nodiscard]] const Eigen::ArrayXf& votes() const { return votes_; }
  [[nodiscard]] bool empty() const { return !(total_ > 0); }

  /// The top of the votes. There must be some.
  [[nodiscard]] Direction peak() const;

  /// The top of the hill that `start` is on.
  [[nodiscard]] Direction peak_near(const Direction& start) const;

  [[nodiscard]] Estimate estimate(const Direction& direction) const;

 private:
  const SearchGrid& grid_;
  Eigen::ArrayXf votes_;
  Eigen::ArrayXf support_;  ///< Each ballot's strength, at its own peak.
  double total_ = 0;
  double squares_ = 0;
};

}  // namespace soundrose
