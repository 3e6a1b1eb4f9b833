#pragma once

#include "ui/jobs/lesson_jobs.hpp"
#include "ui/kit/kit.hpp"

namespace soundrose::ui {

/// One of an exhibit's numbers. Without a label it has no slider, and stays as it is.
struct Knob {
  double value = 0;
  std::string label;
  SliderRange range;
  std::string_view tip;
};

struct LessonStep {
  Exhibit exhibit{};
  std::string_view story;
  std::string_view notice;
  std::vector<Knob> knobs;
};

struct Lesson {
  std::string title;
  std::string_view summary;
  std::vector<LessonStep> steps;
};

const std::vector<Lesson>& lessons();

}  // namespace soundrose::ui
