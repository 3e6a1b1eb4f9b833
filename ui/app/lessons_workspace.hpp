#pragma once

#include "ui/app/lessons.hpp"
#include "ui/app/room_answers.hpp"
#include "ui/jobs/locate_jobs.hpp"

namespace soundrose::ui {

class LessonsWorkspace final : public Workspace {
 public:
  explicit LessonsWorkspace(Desk& desk)
      : desk_(desk), exhibited_(desk.scheduler), array_(desk.scheduler), room_(desk) {}

  void update() override;
  void draw_controls() override;
  void draw_view(Box box) override;

 private:
  LessonSettings& settings() { return desk_.settings().lessons; }
  const LessonStep& step() { return lessons()[settings().lesson].steps[settings().step]; }

  /// The step's own numbers, or the user's within their ranges.
  LessonValues values();
  void draw_catalogue(const Box& box);
  void draw_navigation();

  Desk& desk_;
  Task<LessonJob> exhibited_;
  Task<ArrayJob> array_;
  RoomAnswers room_;
  RoomScene scene_;
  const LessonStep* shown_ = nullptr;
};

}  // namespace soundrose::ui
