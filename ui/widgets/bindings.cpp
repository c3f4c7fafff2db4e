#include "ui/widgets/bindings.hpp"

#include "core/reflect/formula.hpp"
#include "core/workbench/experiments.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// Moving the camera is not an edit.
bool can_be_bound(const Ui& ui, const std::string& pointer) {
  return !pointer.empty() && !pointer.starts_with("/camera") &&
         ui.bench.document().editable(pointer);
}

void binding_items(Ui& ui, const std::string& pointer) {
  const bool is_bound = bound_formula(ui, pointer).has_value();
  const bool is_of_parameter = pointer.starts_with("/parameters/");
  if (ImGui::MenuItem("Make this a parameter", nullptr, false, !is_bound && !is_of_parameter))
    make_parameter(ui.bench, pointer);
  tooltip(ui, "Make this a parameter", "It gets a slider, and can be swept.");
  if (ImGui::BeginMenu("Use a parameter", !ui.scene().parameters.empty() && !is_of_parameter)) {
    for (const Parameter& parameter : SharedList(ui.scene().parameters))
      if (ImGui::MenuItem(parameter.name.c_str()))
        ui.submit({"Use parameter", {Edit::bind(pointer, parameter.name)}});
    ImGui::EndMenu();
  }
  if (ImGui::MenuItem("Keep only the number", nullptr, false, is_bound))
    ui.submit({"Drop formula", {Edit::bind(pointer, "")}});
}

}  // namespace

std::optional<std::string> bound_formula(const Ui& ui, const std::string& pointer) {
  return pointer.empty() ? std::nullopt : ui.bench.document().formula_at(pointer);
}

bool take_as_formula(Ui& ui, const std::string& pointer, std::string_view typed) {
  typed = trimmed(typed);
  const bool is_marked = typed.starts_with('=');
  const auto is_parameter = [&](const std::string& name) {
    return std::ranges::count(ui.scene().parameters, name, &Parameter::name) > 0;
  };
  if (!can_be_bound(ui, pointer) ||
      !(is_marked || std::ranges::any_of(names_in(typed), is_parameter)))
    return false;
  ui.submit(
      {"Change formula", {Edit::bind(pointer, std::string(typed.substr(is_marked ? 1 : 0)))}});
  return true;
}

void binding_menu(Ui& ui, const std::string& pointer) {
  if (pointer.empty()) return;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && can_be_bound(ui, pointer))
    ImGui::OpenPopup(pointer.c_str());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(10), ui.px(8)});
  const bool is_open = ImGui::BeginPopup(pointer.c_str());
  ImGui::PopStyleVar();
  if (!is_open) return;
  binding_items(ui, pointer);
  ImGui::EndPopup();
}

}  // namespace carom
