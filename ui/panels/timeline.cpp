#include "ui/panels/timeline.hpp"

#include <fmt/format.h>

#include "core/check/comparison.hpp"
#include "core/workbench/sliders.hpp"
#include "ui/keyboard_focus.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// Maps times to a strip of the window.
struct Track {
  Interval range;
  float left = 0;
  float width = 0;
  float y = 0;

  float x(double time) const {
    return left + width * static_cast<float>(
                              std::clamp((time - range.low) / (range.high - range.low), 0.0, 1.0));
  }
  double time_at(float at) const {
    return range.low + (range.high - range.low) * std::clamp((at - left) / width, 0.0F, 1.0F);
  }
};

std::optional<double> difference_time(const Ui& ui) {
  const Comparison* comparison = ui.bench.tab().comparison.get();
  return comparison != nullptr && comparison->judgement.difference
             ? std::optional(comparison->judgement.difference->time)
             : std::nullopt;
}

/// Returns the name of the mark under the mouse.
std::string draw_marks(const Ui& ui, const Track& track) {
  std::string pointed_at;
  float last = -1;
  const auto mark = [&](double time, ImU32 color, const std::string& name) {
    const float x = std::round(track.x(time));
    if (std::exchange(last, x) == x && color != ui.palette.error) return;
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - ui.px(4), track.y - ui.px(11)},
                                                  {x + ui.px(4), track.y - ui.px(11)},
                                                  {x, track.y - ui.px(4)}, color);
    if (std::abs(ImGui::GetMousePos().x - x) < ui.px(5))
      pointed_at = fmt::format("{}, at {} s", name, shown_number(time));
  };
  for (const Segment* segment = ui.bench.document().timeline().get(); segment->previous;
       segment = segment->previous.get())
    mark(segment->time, ui.palette.warning, segment->label);
  if (const std::optional<double> time = difference_time(ui))
    mark(*time, ui.palette.error, "First difference");
  return pointed_at;
}

}  // namespace

void TimelineBar::show(Ui& ui, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("Timeline", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
  if (!ImGui::IsItemActive())
    range_ = timeline_range(ui.bench, 1.05 * difference_time(ui).value_or(0));
  const Track track{range_, at.x + ui.px(7), std::max(width - ui.px(14), 1.0F),
                    at.y + ImGui::GetFrameHeight() / 2 + ui.px(1)};
  const double pointed = track.time_at(ImGui::GetMousePos().x);
  if (const int steps = arrow_steps(ui); steps != 0)
    scrub_to(ui, ui.scene().time + steps * (range_.high - range_.low) / 100);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(0))
    held_.reset();
  else if (std::exchange(held_, pointed) != pointed)
    scrub_to(ui, pointed);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const auto& [until, color] :
       {std::pair(range_.high, ui.palette.field),
        {ui.bench.document().span().high, faded(ui.palette.accent, 0.35F)},
        {ui.scene().time, ui.palette.accent}})
    canvas.AddRectFilled({track.left, track.y - ui.px(3)}, {track.x(until), track.y + ui.px(3)},
                         color, ui.px(3));
  const std::string mark = draw_marks(ui, track);
  canvas.AddCircleFilled({track.x(held_.value_or(ui.scene().time)), track.y}, ui.px(7),
                         ui.palette.accent);
  tooltip(ui, mark.empty() ? fmt::format("{} s", shown_number(pointed)) : mark,
          "Drag to any moment. Play on from there, or edit to branch. Triangles mark edits.");
}

}  // namespace carom
