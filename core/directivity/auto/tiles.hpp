#pragma once

#include "soundrose/directivity/auto/cells.hpp"

namespace soundrose::automatic {

/// Splits the sphere into overlapping tiles, each predicted from a fixed number of cells: all of those near it, and
/// ever fewer of those farther away. The cost then grows only in proportion to the number of cells.
class Tiling {
 public:
  struct Tile {
    std::vector<int> rows;  ///< The cells that it is predicted from.
    Index owned = 0;        ///< The first so many are its own. Each cell has one owner.
  };

  /// The targets that a tile answers for, and its share in each. A target's shares add up to 1.
  struct Reach {
    std::vector<int> rows;
    std::vector<double> shares;
  };

  /// `folded` makes a direction and its mirror image one place.
  Tiling(const Units& units, bool folded);

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }

  /// One for each tile.
  [[nodiscard]] std::vector<Reach> reaches(const Units& targets) const;

 private:
  [[nodiscard]] Eigen::ArrayX3f places(const Units& units) const;

  bool folded_;
  std::vector<Tile> tiles_;
  Eigen::ArrayX3f centres_;
};

}  // namespace soundrose::automatic
