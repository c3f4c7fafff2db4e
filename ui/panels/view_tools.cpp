#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/soft_editing.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

void submenu(Ui& ui, const char* title, const Type& variant) {
  if (!ImGui::BeginMenu(title)) return;
  for (const Choice& kind : variant.choices)
    command_menu_item(ui, fmt::format("place-{}", kind.name));
  ImGui::EndMenu();
}

void soft_items(Ui& ui) {
  for (const SoftPreset<Cloth>& preset : cloth_presets())
    command_menu_item(ui, fmt::format("place-{}", preset.about.name));
  ImGui::Separator();
  for (const SoftPreset<SoftSolid>& preset : solid_presets())
    command_menu_item(ui, fmt::format("place-{}", preset.about.name));
  command_menu_items(ui, {"", "tool-pin"});
}

void joint_items(Ui& ui) {
  for (const Choice& kind : joint_kinds()) command_menu_item(ui, fmt::format("tool-{}", kind.name));
}

void switches(Ui& ui, std::initializer_list<const char*> pointers) {
  for (const char* pointer : pointers)
    switch_field(ui, pointer, find_value(view_of(ui.scene()), pointer)->field->label);
}

void overlay_items(Ui& ui) {
  const Look look = ui.scene().look;
  ImGui::Dummy({ui.px(250), 0});
  bold_text(ui, "Arrows");
  switches(ui, {"/look/velocities", "/look/accelerations", "/look/free_body", "/look/forces",
                "/look/contacts"});
  ImGui::Separator();
  bold_text(ui, "The past");
  switches(ui, {"/look/trails"});
  bool strobes = look.strobe.has_value();
  if (ImGui::Checkbox("Strobe", &strobes))
    ui.submit({"Change strobe",
               {Edit::set("/look/strobe", strobes ? std::optional(0.1) : std::nullopt)}});
  tooltip(ui, "Strobe", "Show where objects were at even intervals.");
  if (look.strobe) {
    ImGui::SameLine(ui.px(104));
    double interval = *look.strobe;
    if (number_fields(ui, *find_value(view_of(ui.scene()), "/look/strobe")->field,
                      std::span(&interval, 1), ImGui::GetContentRegionAvail().x, false,
                      "/look/strobe"))
      ui.submit({"Change strobe", {Edit::set("/look/strobe", std::optional(interval))}});
  }
  if (look.trails || look.strobe) field(ui, "/look/trail_seconds");
  ImGui::Separator();
  field(ui, "/look/coloring");
  switches(ui, {"/look/centre_of_mass", "/look/grid", "/lighting/shadows"});
  if (!ui.scene().links.empty()) switches(ui, {"/look/coils"});
  command_checkbox(ui, "handout-look");
  if (look.handout) field(ui, "/look/wall_tessellation");
}

void drop_button(Ui& ui, const char* icon, const char* label, std::string_view help,
                 void (*contents)(Ui&)) {
  if (button(ui, fmt::format("{}  {}", icon, label), fmt::format("{} options", label)))
    ImGui::OpenPopup(label);
  tooltip(ui, label, help);
  if (ImGui::IsPopupOpen(label))
    ImGui::SetNextWindowPos(
        {ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetItemRectMax().y + ui.px(6)},
        0, {1, 0});
  popup(ui, label, contents);
}

}  // namespace

void camera_items(Ui& ui) {
  command_menu_items(ui, {"camera-frame", "camera-selection", "camera-follow", "camera-home", "",
                          "view-front", "view-side", "view-top", "orthographic", "", "frame-box",
                          "frame-centre", "frame-object", "frame-body", "frame-turning"});
  if (ui.scene().look.frame == RestFrame::Turning) field(ui, "/look/frame_spin");
}

void add_items(Ui& ui) {
  const auto kinds_in = [&](std::string_view list) {
    return find_value(view_of(ui.scene()), list)->type->item_types[0];
  };
  command_menu_item(ui, "place-ball");
  submenu(ui, "Body", *view_of(Shape()).type);
  if (ImGui::BeginMenu("Soft body")) {
    soft_items(ui);
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Joint")) {
    joint_items(ui);
    ImGui::EndMenu();
  }
  command_menu_item(ui, "tool-link");
  ImGui::Separator();
  for (const char* id : {"place-plane", "place-ramp", "place-platform"}) command_menu_item(ui, id);
  if (ImGui::BeginMenu("Curve")) {
    command_menu_items(
        ui, {"place-loop", "place-cycloid", "", "place-valley", "place-bowl", "place-funnel"});
    ImGui::EndMenu();
  }
  ImGui::Separator();
  submenu(ui, "Force", *kinds_in("/forces"));
  submenu(ui, "Group", *kinds_in("/make"));
  command_menu_items(ui, {"", "place-ruler", "place-protractor", "stopwatch", "add-sweep"});
}

void selection_items(Ui& ui) {
  command_menu_items(ui, {"rename", "duplicate", "cut", "copy", "paste", "delete", "",
                          "camera-selection", "camera-follow"});
}

void tool_strip(Ui& ui, const Area& area) {
  begin_area("Tools", area, ui.palette.panel, {ui.px(3), ui.px(6)});
  border(ui, Side::Right);
  if (tile(ui, icons::kPlus, "Add", "Add something", false)) ImGui::OpenPopup("Add");
  tooltip(ui, "Add", "An object, a surface, a force or a group of objects.");
  popup(ui, "Add", add_items);
  ImGui::Separator();
  command_tile(ui, "tool-move", icons::kMove, "Move");
  command_tile(ui, "tool-rotate", icons::kRotate, "Rotate");
  command_tile(ui, "tool-velocity", icons::kVelocity, "Velocity");
  const bool joins = ui.bench.tab().tool == Tool::Join;
  if (tile(ui, icons::kJoint, joins ? joint_kinds()[ui.bench.tab().joining.kind].label : "Joint",
           "Joint tools", joins))
    ImGui::OpenPopup("Joints");
  tooltip(ui, "Joint",
          "A rod, a rope, a spring, a hinge and more, between objects or to a fixed point.");
  popup(ui, "Joints", joint_items);
  command_tile(ui, "tool-link", icons::kLink, "Link");
  if (soft_count(ui.scene()) > 0) command_tile(ui, "tool-pin", icons::kPin, "Pin");
  ImGui::Separator();
  command_tile(ui, "snap", icons::kMagnet, "Snap");
  ImGui::End();
}

void view_buttons(Ui& ui, const Area& view) {
  if (has_fixed_eye(ui.scene()) || view.size.y < ui.px(60) || view.size.x < ui.px(200)) return;
  begin_card(ui, "View buttons", view.corner + Vec2(view.size.x - ui.px(8), ui.px(8)), {1, 0},
             {ui.px(2), ui.px(2)});
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  drop_button(ui, icons::kEye, "Show", "Arrows, trails, a strobe, colours and the grid.",
              overlay_items);
  ImGui::SameLine(0, 0);
  drop_button(ui, icons::kCamera, "Camera",
              "Frame the scene, follow an object, or look along an axis.", camera_items);
  ImGui::PopStyleColor();
  ImGui::End();
}

}  // namespace carom
