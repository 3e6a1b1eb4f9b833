#pragma once

#include "soundrose/locate/localizer.hpp"

namespace soundrose {

struct Utterance {
  double start_s = 0;
  double end_s = 0;
  Estimate estimate;
};

/// Cuts a localizer's updates into stretches of speech from one talker.
class UtteranceFinder {
 public:
  /// Call it at each update. It returns an utterance when one has ended.
  std::optional<Utterance> update(const Localizer& localizer);

  /// Ends the utterance in progress.
  std::optional<Utterance> finish(const Localizer& localizer);

 private:
  struct Run {
    double start_s = 0;
    double end_s = 0;
    int updates = 0;
    Point sum = Point::Zero();
    double confidence_sum = 0;
    Direction latest;

    void add(double time_s, const Estimate& estimate);
  };

  Run run_;
  Run rival_;  ///< The updates in a row that point elsewhere.
};

}  // namespace soundrose
