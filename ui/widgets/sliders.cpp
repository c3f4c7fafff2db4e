#include "ui/widgets/sliders.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/view/graphs.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/bindings.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr float kKnobRadius = 7;  // points

/// A range that spans a factor of 100 or more is divided by ratios.
struct SliderScale {
  Interval range;

  bool is_log() const { return range.low > 0 && range.high >= 100 * range.low; }
  double share_of(double value) const {
    value = std::clamp(value, range.low, range.high);
    return is_log() ? std::log(value / range.low) / std::log(range.high / range.low)
                    : (value - range.low) / (range.high - range.low);
  }
  /// A round one.
  double value_at(double share) const {
    const double span = range.high - range.low;
    const double value =
        is_log() ? range.low * std::pow(range.high / range.low, share) : range.low + share * span;
    if (share <= 0 || share >= 1) return share <= 0 ? range.low : range.high;
    return std::clamp(rounded_to(value, power_of_ten_below(is_log() ? value / 10 : span / 30)),
                      range.low, range.high);
  }
};

bool slider_track(const Ui& ui, const Parameter& parameter, double& value) {
  const SliderScale scale{*parameter.range};
  const float radius = ui.px(kKnobRadius);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float length = std::max(ImGui::GetContentRegionAvail().x - 2 * radius, 1.0F);
  ImGui::InvisibleButton(fmt::format("{} slider", parameter.name).c_str(),
                         {length + 2 * radius, 2 * radius + ui.px(4)});
  if (ImGui::IsItemActive())
    value = scale.value_at((ImGui::GetMousePos().x - at.x - radius) / length);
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

void parameter_slider(Ui& ui, const Parameter& parameter, const std::string& pointer) {
  const float field_width = ui.px(104);
  const float left = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - field_width;
  const std::string label = label_of(parameter);
  const std::string unit = printable(parameter.unit);
  ImGui::AlignTextToFramePadding();
  text(label, ui.palette.text);
  if (!ui.bench.shows_lesson()) {
    tooltip(ui, parameter.name, "Click to change its name, range or unit.");
    if (ImGui::IsItemClicked()) ui.selection() = Selection::of_parts({pointer});
  }
  ImGui::SameLine(left);
  double value = parameter.value;
  bool is_changed = number_fields(
      ui,
      {"", parameter.name, unit, "Changing it restarts the run.", Effect::Initial, {-1e60, 1e60}},
      std::span(&value, 1), field_width, false, "");
  if (parameter.range && parameter.range->high > parameter.range->low)
    is_changed = slider_track(ui, parameter, value) || is_changed;
  if (is_changed &&
      ui.submit({"Change " + lower_case(label), {Edit::set(pointer + "/value", value)}}) &&
      ui.scene().lesson)
    ui.bench.tab().running = true;
}

}  // namespace

void parameter_sliders(Ui& ui) {
  const SharedList<Parameter> parameters = ui.scene().parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (const std::string pointer = child_pointer("/parameters", i);
        !bound_formula(ui, pointer + "/value"))
      parameter_slider(ui, parameters[i], pointer);
}

}  // namespace carom
