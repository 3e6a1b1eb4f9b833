#pragma once

#include "ui/app/directivity_model.hpp"
#include "ui/app/locate_model.hpp"
#include "ui/app/room_answers.hpp"

namespace soundrose::ui {

class RoomWorkspace final : public Workspace {
 public:
  RoomWorkspace(Desk& desk, DirectivityModel& directivity, LocateModel& locate)
      : desk_(desk),
        directivity_(directivity),
        locate_(locate),
        answers_(desk),
        array_(desk.scheduler),
        voice_(desk.scheduler) {}

  void open_voice(FileSet files) { voice_candidate_ = std::move(files); }

  void update() override;
  void draw_controls() override;
  void draw_view(Box box) override { answers_.draw(box.inset(0, 8), settings().scene, setup_); }
  void draw_save_items() override;

 private:
  RoomSettings& settings() { return desk_.settings().room; }
  void source_controls();
  void size_controls();

  Desk& desk_;
  DirectivityModel& directivity_;
  LocateModel& locate_;
  RoomAnswers answers_;
  Task<ArrayJob> array_;
  Task<ExcerptJob> voice_;
  FileSet voice_candidate_;
  RoomSetup setup_;
};

}  // namespace soundrose::ui
