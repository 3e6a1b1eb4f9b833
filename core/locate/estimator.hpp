#pragma once

#include "soundrose/array/search_grid.hpp"
#include "soundrose/locate/noise_floor.hpp"
#include "soundrose/signal/sound.hpp"

namespace soundrose {

/// One method of turning sound into votes for directions. It allocates only when built.
class Estimator {
 public:
  Estimator() = default;
  Estimator(const Estimator&) = delete;
  Estimator(Estimator&&) = delete;
  Estimator& operator=(const Estimator&) = delete;
  Estimator& operator=(Estimator&&) = delete;
  virtual ~Estimator() = default;

  [[nodiscard]] virtual const SearchGrid& grid() const = 0;

  /// Hears `block`, which has a row a microphone, and adds to `votes`, which has an entry for each cell of the grid.
  virtual void push(const SampleView& block, Scene scene, Eigen::ArrayXf& votes) = 0;
};

}  // namespace soundrose
