#include "ui/widgets/sliders.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/view/graphs.hpp"
#include "core/workbench/sliders.hpp"
#include "ui/keyboard_focus.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr float kKnobRadius = 7;  // points

bool slider_track(const Ui& ui, const Parameter& parameter, double& value) {
  const SliderScale scale{*parameter.range};
  const float radius = ui.px(kKnobRadius);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float length = std::max(ImGui::GetContentRegionAvail().x - 2 * radius, 1.0F);
  ImGui::InvisibleButton(fmt::format("{} slider", parameter.name).c_str(),
                         {length + 2 * radius, 2 * radius + ui.px(4)});
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(0))
    value = scale.value_at((ImGui::GetMousePos().x - at.x - radius) / length);
  if (const int steps = arrow_steps(ui); steps != 0) value = scale.stepped(value, steps);
  const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  const ImVec2 knob(at.x + radius + length * static_cast<float>(scale.share_of(value)),
                    at.y + radius);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const auto& [end, color] :
       {std::pair(at.x + length + 2 * radius, ui.palette.hovered), {knob.x, ui.palette.accent}})
    canvas.AddRectFilled({at.x, knob.y - ui.px(2)}, {end, knob.y + ui.px(2)}, color, ui.px(2));
  canvas.AddCircleFilled(knob, radius, is_hot ? ui.palette.text : ui.palette.accent);
  return value != parameter.value;
}

void parameter_slider(Ui& ui, std::size_t index) {
  const Parameter parameter = ui.scene().parameters[index];
  const float field_width = ui.px(104);
  const float left = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - field_width;
  const std::string label = label_of(parameter);
  const std::string unit = printable(parameter.unit);
  ImGui::AlignTextToFramePadding();
  text(label, ui.palette.text);
  if (!ui.bench.shows_lesson()) {
    tooltip(ui, parameter.name, "Click to change its name, range or unit.");
    if (ImGui::IsItemClicked())
      ui.selection() = Selection::of_parts({child_pointer("/parameters", index)});
  }
  ImGui::SameLine(left);
  double value = parameter.value;
  bool is_changed = number_fields(
      ui,
      {"", parameter.name, unit, "Changing it restarts the run.", Effect::Initial, {-1e60, 1e60}},
      std::span(&value, 1), field_width, false, "");
  if (parameter.range && parameter.range->high > parameter.range->low)
    is_changed = slider_track(ui, parameter, value) || is_changed;
  if (is_changed && ui.submit(slider_change(ui.scene(), index, value)) && ui.scene().lesson)
    ui.bench.start_unasked();
}

}  // namespace

void parameter_sliders(Ui& ui) {
  for (const std::size_t index : slider_parameters(ui.bench)) parameter_slider(ui, index);
}

}  // namespace carom
