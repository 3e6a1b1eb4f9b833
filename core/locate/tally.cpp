#include "soundrose/locate/tally.hpp"

namespace soundrose {

void Ballot::count(const SearchGrid& grid) {
  votes = (votes - votes.minCoeff()) * grid.covered();
  const float peak = votes.maxCoeff();
  best = static_cast<int>(std::ranges::find(votes, peak) - votes.begin());
  strength = peak > 0 ? peak - votes.mean() : 0;
}

Tally::Tally(const SearchGrid& grid) : grid_(grid), votes_(Eigen::ArrayXf::Zero(grid.size())), support_(votes_) {}

void Tally::add(const Ballot& ballot, float weight) {
  if (!(ballot.strength > 0)) return;
  const double amount = weight * ballot.strength;
  votes_ += weight * ballot.votes;
  support_[ballot.best] += static_cast<float>(amount);
  total_ += amount;
  squares_ += amount * amount;
}

void Tally::fade(float factor) {
  if (empty()) return;
  votes_ *= factor;
  // Numbers near zero are slow to multiply.
  support_ = (support_ > 1e-20F).select(support_ * factor, 0);
  total_ *= factor;
  squares_ *= factor * factor;
}

Direction Tally::peak() const {
  const auto best = static_cast<int>(std::ranges::find(votes_, votes_.maxCoeff()) - votes_.begin());
  return grid_.direction(grid_.refine(best, [this](int cell) { return votes_[cell]; }));
}

Direction Tally::peak_near(const Direction& start) const {
  const auto score = [this](int cell) { return votes_[cell]; };
  return grid_.direction(grid_.refine(grid_.climb(grid_.nearest_cell(grid_.locate(start)), score), score));
}

Estimate Tally::estimate(const Direction& direction) const {
  const GridPoint point = grid_.locate(direction);
  double agreeing = 0;
  for (int cell = 0; cell < support_.size(); ++cell) {
    if (support_[cell] > 0 && grid_.separation(grid_.point(cell), point) < degrees(15)) agreeing += support_[cell];
  }
  // One ballot always agrees with itself, so few ballots earn less trust than many.
  const double ballots = total_ * total_ / squares_;
  return {grid_.bearing(point), grid_.direction(point), std::min(agreeing / total_, 1.0) * ballots / (ballots + 0.5)};
}

}  // namespace soundrose
