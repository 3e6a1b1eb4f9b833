#pragma once

#include <array>

#include "soundrose/locate/tally.hpp"

namespace soundrose {

/// Follows the talker of the moment. A short memory of the votes says who speaks; a straight line through the last
/// second's peaks near that direction says where they are now. It allocates only when built.
class Tracker {
 public:
  explicit Tracker(const SearchGrid& grid) : grid_(grid), recent_(grid) {}

  /// Call it once in every 50 ms, before that stretch's ballots are added.
  void advance(bool speaking);
  void add(const Ballot& ballot);

  /// Nothing while nobody speaks.
  [[nodiscard]] std::optional<Estimate> estimate(double now_s) const;
  [[nodiscard]] const Eigen::ArrayXf& votes() const { return recent_.votes(); }

 private:
  struct Sighting {
    Point unit = Point::Zero();
    double time_s = 0;
    double weight = 0;
  };

  const SearchGrid& grid_;
  Tally recent_;
  int quiet_ticks_ = 0;
  std::array<Sighting, 32> sightings_{};
  std::size_t next_ = 0;
};

}  // namespace soundrose
