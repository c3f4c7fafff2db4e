#include "ui/widgets/number.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/reflect/ranges.hpp"
#include "core/workbench/sliders.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/bindings.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

struct NumberField {
  const FieldInfo& info;
  std::string label;
  Place place;
  bool is_whole = false;
  bool stands_alone = false;
  float width = 0;
  std::string pointer;  ///< of the number itself, if it is in the scene
  std::optional<std::string> formula;
};

/// The value after a drag of `points`. Sizes and masses scale; everything else shifts.
double dragged(const NumberField& field, double origin, double points) {
  const Range& range = field.info.range;
  if (!field.is_whole && range.min > 0) {
    const double scaled = std::clamp(origin * std::exp(points / 120), range.min, range.max);
    return std::clamp(rounded_to(scaled, power_of_ten_below(scaled) / 100), range.min, range.max);
  }
  const double least = field.info.unit.starts_with("°") ? 0.5 : field.is_whole ? 0.15 : 0.01;
  const double rate = std::max(least, std::abs(origin) / 150);
  return std::clamp(
      rounded_to(origin + rate * points, field.is_whole ? 1 : power_of_ten_below(rate)), range.min,
      range.max);
}

/// A slider's value at a share of its width.
double slid(const NumberField& field, double share) {
  const auto [min, max] = field.info.range;
  return std::clamp(rounded_to(min + share * (max - min),
                               field.is_whole ? 1 : power_of_ten_below((max - min) / 100)),
                    min, max);
}

/// As many digits as fit.
std::string fitted(const NumberField& field, double value, float room) {
  if (field.is_whole) return fmt::format("{:.0f}", value);
  if (!field.stands_alone && std::abs(value) < 1e-11) return "0";
  const double rate = std::round(1 / value);
  if (field.info.unit == "s" && rate > 1 && std::abs(rate * value - 1) < 1e-12 &&
      shown_number(value, 3) != shown_number(value, 9))
    return fmt::format("1/{:.0f}", rate);
  int digits = field.stands_alone ? 5 : 4;
  while (digits > 1 && width_of(shown_number(value, digits)) > room) --digits;
  return shown_number(value, digits);
}

/// Takes fractions such as 1/60, a decimal comma, and the unit after the number.
std::optional<double> typed_number(std::string typed, std::string_view unit, char decimal_mark) {
  typed = trimmed(typed);
  if (!unit.empty() && typed.ends_with(unit)) typed.resize(typed.size() - unit.size());
  const std::size_t comma = typed.find(',');
  const bool may_be_thousands = decimal_mark != ',' && comma != std::string::npos &&
                                trimmed(typed.substr(comma + 1)).size() == 3 &&
                                parse_number(typed.substr(0, comma)).value_or(0) != 0;
  if (!may_be_thousands) std::ranges::replace(typed, ',', '.');
  const std::size_t slash = typed.find('/');
  if (slash == std::string::npos) return parse_number(typed);
  const std::optional<double> over = parse_number(typed.substr(0, slash));
  const std::optional<double> under = parse_number(typed.substr(slash + 1));
  return over && under && *under != 0 ? std::optional(*over / *under) : std::nullopt;
}

bool accept(Ui& ui, const NumberField& field, const std::string& typed, double& value) {
  const std::optional<double> number =
      typed_number(typed, field.info.unit, ui.language.decimal_mark());
  if (!number && take_as_formula(ui, field.pointer, typed)) return false;
  const std::optional<Diagnostic> problem =
      number ? range_problem(field.info, field.is_whole, *number)
             : Diagnostic{{},
                          Problem::Value,
                          fmt::format("\"{}\" is not a number", printable(typed)),
                          "type one such as 0.25, 1500 or 1/60"};
  if (problem)
    ui.bench.notify(Notice::Level::Error, problem->at(field.place));
  else
    value = *number;
  return !problem;
}

std::string help_for(const NumberField& field, double value) {
  if (field.formula)
    return fmt::format("{} = {} {}\nClick and type, or right-click for more.",
                       printable(*field.formula, 200), shown_number(value, 6), field.info.unit);
  return fmt::format(
      "{}\nDrag sideways, or {} and type{}.", field.info.help,
      field.info.style == Style::Slider ? "double-click" : "click",
      field.pointer.empty() ? "" : " a number or =formula. Right-click to give it a slider");
}

/// Lies over the text field while that is not being typed in, and takes the mouse from it.
bool drag_handle(Ui& ui, const NumberField& field, double& value) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const double before = value;
  const imgui::MouseOnly mouse_only;
  ImGui::InvisibleButton(("##drag " + field.label).c_str(), {field.width, ImGui::GetFrameHeight()});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActivated()) ui.fields.drag_origin = value;
  const float moved = ImGui::GetMouseDragDelta(0, ui.px(3)).x;
  const bool is_slider = field.info.style == Style::Slider && !field.formula;
  if (ImGui::IsItemActive() && moved != 0 && !is_slider && !field.formula)
    value = dragged(field, ui.fields.drag_origin, moved / ui.scale);
  const bool is_clicked = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0) && moved == 0 &&
                          ImGui::IsItemHovered();
  if (is_slider && ImGui::IsItemActivated())
    ui.fields.is_second_click = ImGui::IsMouseDoubleClicked(0);
  if (is_slider && ImGui::IsItemActive())
    value = slid(field, (ImGui::GetMousePos().x - at.x) / field.width);
  tooltip(ui, field.label, help_for(field, value));
  binding_menu(ui, field.pointer);
  ImGui::SetCursorScreenPos(at);
  if (is_clicked && (!is_slider || ui.fields.is_second_click)) focus_next_field(ui);
  return value != before;
}

void decorate(const Ui& ui, const NumberField& field, double value) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const Range& range = field.info.range;
  if (field.stands_alone)
    draw_text(
        {high.x - width_of(field.info.unit) - ui.px(7), low.y + ImGui::GetStyle().FramePadding.y},
        ui.palette.dim, field.info.unit);
  if (field.info.style != Style::Slider) return;
  const auto share = static_cast<float>((value - range.min) / (range.max - range.min));
  ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + share * field.width, high.y},
                                            faded(ui.palette.accent, 0.2F),
                                            ImGui::GetStyle().FrameRounding);
}

bool number_field(Ui& ui, const NumberField& field, double& value) {
  bool is_changed = !is_being_typed_in(ui, field.label) && drag_handle(ui, field, value);
  const float padding = ui.px(field.width > ui.px(64) ? 7 : 4);
  const float room = field.width - 1.5F * padding -
                     (field.stands_alone ? width_of(field.info.unit) + ui.px(5) : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding, ImGui::GetStyle().FramePadding.y});
  ImGui::PushStyleColor(ImGuiCol_Text, field.formula ? ui.palette.accent : ui.palette.text);
  const std::optional<std::string> typed = text_field(
      ui, field.label,
      field.formula ? "=" + *field.formula
                    : with_decimal_mark(fitted(field, value, room), ui.language.decimal_mark()),
      field.width, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  if (typed) is_changed = accept(ui, field, *typed, value);
  if (!ImGui::IsItemActive() && !field.formula) decorate(ui, field, value);
  return is_changed;
}

std::string part_name(std::size_t index, std::size_t count) {
  if (count == 1) return "";
  return count == 3 ? std::string{' ', "xyz"[index]} : fmt::format(" {}", index + 1);
}

}  // namespace

bool number_fields(Ui& ui, const FieldInfo& info, std::span<double> values, float width,
                   bool is_whole, std::string_view place) {
  constexpr std::size_t kPerLine = 3;
  const float gap = ui.px(3);
  const float left = ImGui::GetCursorPosX();
  const auto columns = static_cast<float>(std::min(values.size(), kPerLine));
  const float each = std::max(1.0F, (width + gap) / columns - gap);
  bool is_changed = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % kPerLine > 0)
      ImGui::SameLine(0, gap);
    else
      ImGui::SetCursorPosX(left);
    const std::string label = std::string(info.label) + part_name(i, values.size());
    const Place where = place.empty() ? at_source(label) : at_pointer(std::string(place));
    const std::string pointer = values.size() > 1 && !place.empty()
                                    ? child_pointer(std::string(place), i)
                                    : std::string(place);
    is_changed |= number_field(ui,
                               {info, label, where, is_whole, values.size() == 1, each, pointer,
                                bound_formula(ui, pointer)},
                               values[i]);
  }
  return is_changed;
}

bool number_row(Ui& ui, const FieldInfo& info, std::span<double> values, bool is_whole,
                std::string_view place) {
  const float width = row_label(ui, info.label, values.size() > 1 ? info.unit : "");
  return number_fields(ui, info, values, width, is_whole, place);
}

}  // namespace carom
