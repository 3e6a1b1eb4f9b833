#include "ui/app/transport.hpp"

namespace soundrose::ui {

void Transport::update() {
  if (const FileSet& recording = desk_.document.file(FileRole::recording); recording != recording_) {
    recording_ = recording;
    stop();
    playhead_s_.reset();
  }
  if (!playing_) return;
  playhead_s_ = desk_.now_s - started_s_;
  desk_.kit.wake_in(1.0 / 30);
  if (*playhead_s_ < until_s_) return;
  playing_ = false;
  playhead_s_.reset();
}

void Transport::stop() {
  if (playing_) desk_.shell.play({}, 0);
  playing_ = false;
}

void Transport::play(const Waveform& waveform) {
  constexpr double longest_s = 300;
  const LocateViewSettings& settings = desk_.settings().locate;
  const double from_s = playhead_s_.value_or(settings.start_s);
  const double to_s = std::min(settings.end_s > from_s ? settings.end_s : waveform.duration_s, from_s + longest_s);
  desk_.then(ExcerptJob{recording_, from_s, to_s}, [this, from_s](const Shared<Sound>& sound) {
    desk_.play(*sound);
    playing_ = true;
    started_s_ = desk_.now_s - from_s;
    until_s_ = from_s + sound->duration_s();
  });
}

void Transport::draw_buttons(const Waveform& waveform) {
  Kit& kit = desk_.kit;
  LocateViewSettings& settings = desk_.settings().locate;
  const bool space =
      ImGui::IsKeyPressed(ImGuiKey_Space, false) && !ImGui::GetIO().WantTextInput && !ImGui::GetIO().NavVisible;
  if (kit.button(playing_ ? "Pause" : "Play",
                 "Plays the recording while the compass follows it. The space bar does the same.", Emphasis::plain,
                 70) ||
      space) {
    playing_ ? stop() : play(waveform);
  }
  const bool ranged = settings.end_s > settings.start_s;
  if (ranged || playhead_s_) {
    ImGui::SameLine();
    if (kit.button("Whole recording", "Drops the range and the playhead, and shows the loudest talker.")) {
      stop();
      playhead_s_.reset();
      settings.start_s = settings.end_s = 0;
    }
  }
  std::string state = ranged ? text("The talker from {:.2f} to {:.2f} s", settings.start_s, settings.end_s)
                             : "Click for a moment, or drag over the speech.";
  if (playhead_s_) state = text("At {:.2f} s", *playhead_s_);
  ImGui::SameLine();
  if (ImGui::CalcTextSize(state.c_str()).x > ImGui::GetContentRegionAvail().x) return;
  ImGui::AlignTextToFramePadding();
  kit.paragraph(state, Tone::muted);
}

void Transport::draw_waveform(const Box& box, const Waveform& waveform) {
  LocateViewSettings& settings = desk_.settings().locate;
  const double top = std::max(std::ranges::max(waveform.peaks), 1e-6);
  Series outline{.style = Series::Style::band};
  for (const double peak : waveform.peaks) {
    outline.x.push_back(waveform.duration_s * static_cast<double>(outline.x.size()) /
                        static_cast<double>(waveform.peaks.size()));
    outline.y.push_back(-peak / top);
    outline.y_high.push_back(peak / top);
  }
  // Twice, so that it is darker than the range.
  Figure figure{"Waveform",
                {.label = "Time (s)", .from = 0, .to = waveform.duration_s},
                {.label = "Level", .from = -1.05, .to = 1.05},
                {outline, outline}};
  if (settings.end_s > settings.start_s)
    figure.series.push_back({"", Series::Style::band, 1, {settings.start_s, settings.end_s}, {-2, -2}, {2, 2}});
  if (playhead_s_) figure.series.push_back({"", Series::Style::line, -1, {*playhead_s_, *playhead_s_}, {-2, 2}});

  const std::optional<PlotPointer> pointer = desk_.show(box, figure);
  if (!pointer || !pointer->down) return;
  const double time_s = std::round(pointer->x * 100) / 100;
  if (pointer->pressed) {
    stop();
    playhead_s_ = pressed_s_ = time_s;
  } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) && time_s != pressed_s_) {
    playhead_s_.reset();
    settings.start_s = std::min(pressed_s_, time_s);
    settings.end_s = std::max(pressed_s_, time_s);
  }
}

}  // namespace soundrose::ui
