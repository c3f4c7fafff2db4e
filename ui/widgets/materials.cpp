#include "ui/widgets/materials.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/workbench/peers.hpp"
#include "core/workbench/presets.hpp"
#include "ui/imgui_versions.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

bool has_coefficients(const SurfaceMaterial& material, const SurfaceMaterial& of) {
  const auto numbers = [](const SurfaceMaterial& each) {
    return std::tie(each.restitution, each.friction, each.static_friction, each.rolling_friction);
  };
  return numbers(material) == numbers(of);
}

using Ends = std::vector<std::pair<std::string, NamedRef>>;

constexpr const char* kWorldName = "The world";

Ends possible_carriers(const Scene& scene) {
  Ends ends = possible_ends(scene);
  std::erase_if(ends, [](const auto& end) { return end.second.id == kNoObject; });
  ends.insert(ends.begin(), {kWorldName, {}});
  return ends;
}

/// Returns whether another end was chosen.
bool choose_end(Ui& ui, std::string_view label, NamedRef& end,
                const std::function<Ends(const Scene&)>& list = possible_ends) {
  ImGui::SetNextItemWidth(row_label(ui, label));
  const std::string shown =
      end.id != kNoObject ? object_name(ui.scene(), end.id) : printable(end.name);
  const ImVec2 at = imgui::vec(imgui::vec(ImGui::GetCursorScreenPos()) +
                               imgui::vec(ImGui::GetStyle().FramePadding));
  bool is_chosen = false;
  if (ImGui::BeginCombo(fmt::format("##{}", label).c_str(), "")) {
    for (const auto& [name, other] : list(ui.scene())) {
      if (!list_row(ui, name, name == shown)) continue;
      end = other;
      is_chosen = true;
    }
    ImGui::EndCombo();
  }
  draw_text(at, ui.palette.text, shown);
  return is_chosen;
}

}  // namespace

void material_field(Ui& ui, const std::string& pointer) {
  View value = *ui.bench.document().editable(pointer);
  const auto own = std::any_cast<OwnMaterial>(value.copy());
  std::vector<Choice> choices{{"", "The scene's", "The coefficients under Bounce and friction."}};
  std::vector<OwnMaterial> materials{{}};
  std::size_t chosen = 0;
  for (MaterialPreset& preset : material_presets()) {
    if (own && has_coefficients(*own, preset.material)) chosen = choices.size();
    if (own)
      std::tie(preset.material.twisting_friction, preset.material.temperature,
               preset.material.unknown) =
          std::tie(own->twisting_friction, own->temperature, own->unknown);
    choices.push_back(preset.about);
    materials.emplace_back(preset.material);
  }
  if (own && chosen == 0) chosen = choices.size();
  choices.push_back({"", "Custom", "State only the coefficients that are ticked."});
  materials.emplace_back(SurfaceMaterial());
  ImGui::PushID(pointer.c_str());
  const bool is_changed = choice_widget(ui, "Material", choices, chosen, row_label(ui, "Material"));
  ImGui::PopID();
  value.data = &materials[chosen];
  if (is_changed)
    ui.submit({"Change material", edits_throughout(ui.bench.document(), pointer, value)});
  fields_of(ui, pointer);
}

void pin_carrier(Ui& ui, const std::string& pointer) {
  NamedRef carrier =
      std::any_cast<std::optional<NamedRef>>(ui.bench.document().editable(pointer + "/to")->copy())
          .value_or(NamedRef{kWorldName});
  ImGui::PushID(pointer.c_str());
  const bool is_changed = choose_end(ui, "To", carrier, possible_carriers);
  ImGui::PopID();
  if (is_changed)
    ui.submit({"Change pin",
               {Edit::set(pointer + "/to",
                          carrier.id != kNoObject ? std::optional(carrier) : std::nullopt)}});
}

void exception_ends(Ui& ui, const std::string& pointer) {
  auto ends = std::any_cast<std::array<NamedRef, 2>>(
      ui.bench.document().editable(pointer + "/ends")->copy());
  ImGui::PushID(pointer.c_str());
  const std::array are_changed{choose_end(ui, "Between", ends[0]), choose_end(ui, "And", ends[1])};
  ImGui::PopID();
  if (are_changed[0] || are_changed[1])
    ui.submit({"Change exception", {Edit::set(pointer + "/ends", ends)}});
}

}  // namespace carom
