#include "ui/app/lessons_workspace.hpp"

namespace soundrose::ui {

LessonValues LessonsWorkspace::values() {
  LessonValues numbers{};
  for (std::size_t index = 0; index < step().knobs.size(); ++index) {
    const Knob& knob = step().knobs[index];
    const bool moved = !knob.label.empty() && index < settings().values.size();
    numbers.at(index) = moved ? std::clamp(settings().values[index], knob.range.low, knob.range.high) : knob.value;
  }
  return numbers;
}

void LessonsWorkspace::update() {
  if (settings().lesson >= std::ssize(lessons())) settings().lesson = -1;
  if (settings().lesson < 0) return;
  settings().step = std::min(settings().step, static_cast<int>(lessons()[settings().lesson].steps.size()) - 1);
  if (shown_ != &step()) {
    shown_ = &step();
    exhibited_.clear();
    scene_ = {.array = {{0.5, 0.5, 0.9}},
              .talker = {{4.6, 2.6, 1.4}, degrees(settings().step == 1 ? 90 : -160)},
              .noises = {{{1.2, 3.9, 0.9}}},
              .lead_s = 0.6};
  }
  if (step().exhibit != Exhibit::room) exhibited_.ask({step().exhibit, values()});
}

void LessonsWorkspace::draw_controls() {
  Kit& kit = desk_.kit;
  if (settings().lesson < 0) {
    kit.heading("Lessons");
    kit.paragraph(
        "Each takes a few minutes. Everything that you see is computed as you drag, by the same code that fits your "
        "data and finds your talker.");
    kit.note("The page's address holds the step and its sliders, so you can share it as it stands.");
    return;
  }
  const Lesson& lesson = lessons()[settings().lesson];
  kit.section(text("Lesson {}, step {} of {}", settings().lesson + 1, settings().step + 1, lesson.steps.size()));
  kit.heading(lesson.title);
  kit.paragraph(step().story);
  ImGui::Spacing();
  LessonValues numbers = values();
  for (std::size_t index = 0; index < step().knobs.size(); ++index) {
    const Knob& knob = step().knobs[index];
    if (!knob.label.empty() && kit.slider(knob.label, numbers.at(index), knob.range, knob.tip)) {
      settings().values.assign(numbers.begin(), numbers.end());
    }
  }
  kit.section("What to notice");
  kit.paragraph(step().notice);
  if (exhibited_.result()) {
    for (const auto& [name, value] : exhibited_.result()->facts) kit.fact(name, value);
  }
  draw_navigation();
}

void LessonsWorkspace::draw_navigation() {
  Kit& kit = desk_.kit;
  const LessonSettings now = settings();
  const bool last_step = now.step + 1 == std::ssize(lessons()[now.lesson].steps);
  const auto key = [](ImGuiKey pressed) { return ImGui::IsKeyPressed(pressed, false); };
  ImGui::Spacing();
  if (kit.button("Back", "The step before, or the list of lessons. Page Up does the same.") || key(ImGuiKey_PageUp)) {
    settings() = now.step > 0 ? LessonSettings{now.lesson, now.step - 1} : LessonSettings();
  }
  ImGui::SameLine();
  if (kit.button(last_step ? "Finish" : "Next", "Page Down does the same.", Emphasis::primary, -FLT_MIN) ||
      key(ImGuiKey_PageDown)) {
    settings() = last_step ? LessonSettings() : LessonSettings{now.lesson, now.step + 1};
  }
}

void LessonsWorkspace::draw_catalogue(const Box& box) {
  Kit& kit = desk_.kit;
  kit.panel("catalogue", box, 0, {16, 16}, [&] {
    const float room = std::min(ImGui::GetContentRegionAvail().x, 1100.0F);
    const int columns = room > 640 ? 2 : 1;
    const ImVec2 size((room - 8.0F * (columns - 1)) / columns, columns == 2 ? 96 : 72);
    for (int index = 0; index < std::ssize(lessons()); ++index) {
      if (index % columns != 0) ImGui::SameLine();
      if (kit.card(lessons()[index].title, lessons()[index].summary, text("{}", index + 1), size)) settings() = {index};
    }
  });
}

void LessonsWorkspace::draw_view(Box box) {
  if (settings().lesson < 0) {
    draw_catalogue(box);
    return;
  }
  box = box.inset(8, 12);
  if (step().exhibit == Exhibit::room) {
    scene_.snr_db = values()[0];
    scene_.room.reverberation_s = values()[1];
    room_.draw(box, scene_, {.array = array_.ask({.preset = "respeaker-6"})});
    return;
  }
  if (desk_.stands_in(box, exhibited_)) return;
  const Exhibited& shown = *exhibited_.result();
  if (!shown.surfaces.empty()) {
    // The scale holds still while the fit moves.
    const Range scale = shown.linear ? Range{0, 1} : Range{-22, 8};
    desk_.show_balloons(shown.figures.empty() ? box : box.cut_share(0.55F), shown.surfaces,
                        {.scale_db = scale, .levels = !shown.linear});
  }
  const std::vector<Box> cells = box.cells(static_cast<int>(shown.figures.size()), shown.figures.size() > 2 ? 3 : 1.2F);
  for (std::size_t index = 0; index < cells.size(); ++index) desk_.show(cells[index], shown.figures[index]);
}

}  // namespace soundrose::ui
