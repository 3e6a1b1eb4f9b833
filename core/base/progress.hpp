#pragma once

#include <functional>

namespace soundrose {

/// Thrown by a Progress callback to end the work that called it.
struct Cancelled : std::exception {};

/// How long work says how far it is. It is called on the thread that started the work, several times a second.
class Progress {
 public:
  Progress() = default;
  explicit Progress(std::function<void(double)> report) : report_(std::move(report)) {}

  /// `done` runs from 0 to 1. It may throw Cancelled.
  void operator()(double done) const {
    if (report_) report_(done);
  }

  /// For a step that takes the work from `from` to `to`. It must not outlive this.
  [[nodiscard]] Progress part(double from, double to) const {
    return Progress([this, from, to](double done) { (*this)(from + done * (to - from)); });
  }

 private:
  std::function<void(double)> report_;
};

}  // namespace soundrose
