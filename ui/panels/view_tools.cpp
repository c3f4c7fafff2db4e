#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/framing.hpp"
#include "core/view/tints.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

void submenu(Ui& ui, const char* title, const Type& variant) {
  if (!ImGui::BeginMenu(title)) return;
  for (const Choice& kind : variant.choices)
    command_menu_item(ui, fmt::format("place-{}", kind.name));
  ImGui::EndMenu();
}

void overlay_items(Ui& ui) {
  for (const char* pointer : {"/look/velocities", "/look/forces", "/look/trails", "/look/contacts"})
    switch_field(ui, pointer, find_value(view_of(ui.scene()), pointer)->field->label);
  note(ui, "Colour by");
  ImGui::Dummy({ui.px(190), 0});
  bare_field(ui, "/look/coloring");
  ImGui::Separator();
  command_faces(ui, {{"view-front", "Front"}, {"view-side", "Side"}, {"view-top", "Top"}});
  command_checkbox(ui, "orthographic");
  command_checkbox(ui, "camera-follow");
}

void popup_button(Ui& ui, const char* icon, const char* label, std::string_view help,
                  void (*contents)(Ui&)) {
  if (icon_button(ui, icon, label, help)) ImGui::OpenPopup(label);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(12), ui.px(10)});
  ImGui::PushStyleColor(ImGuiCol_Button, ui.palette.field);
  if (ImGui::BeginPopup(label)) {
    contents(ui);
    ImGui::EndPopup();
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
}

void draw_scale(const Ui& ui, const Legend& legend, const Area& view) {
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const Vec2 size(ui.px(170), ui.px(56));
  const Vec2 corner = view.corner + view.size - size - double{ui.px(10)};
  const auto at = [&](double x, double y) {
    return imgui::vec(round(corner + Vec2(x, y) * double{ui.scale}));
  };
  canvas.AddRectFilled(at(0, 0), at(170, 56), faded(ui.palette.panel, 0.9F), ui.px(6));
  for (int i = 0; i < 4; ++i) {
    const ImU32 left = packed(heat_color(i / 4.0));
    const ImU32 right = packed(heat_color((i + 1) / 4.0));
    canvas.AddRectFilledMultiColor(at(10 + 37.5 * i, 24), at(47.5 + 37.5 * i, 33), left, right,
                                   right, left);
  }
  const std::string high = shown_number(legend.range.high);
  canvas.AddText(at(10, 4), ui.palette.text,
                 fmt::format("{}, {}", legend.title, legend.unit).c_str());
  canvas.AddText(at(10, 36), ui.palette.dim, shown_number(legend.range.low).c_str());
  canvas.AddText(at(160 - width_of(high) / ui.scale, 36), ui.palette.dim, high.c_str());
}

}  // namespace

void add_items(Ui& ui) {
  const auto kinds_in = [&](std::string_view list) {
    return find_value(view_of(ui.scene()), list)->type->item_types[0];
  };
  command_menu_item(ui, "place-ball");
  submenu(ui, "Body", *view_of(Shape()).type);
  command_menu_item(ui, "tool-link");
  ImGui::Separator();
  for (const char* id : {"place-plane", "place-ramp", "place-platform"}) command_menu_item(ui, id);
  ImGui::Separator();
  submenu(ui, "Force", *kinds_in("/forces"));
  submenu(ui, "Recipe", *kinds_in("/make"));
}

void view_tools(Ui& ui, const Area& view) {
  if (const std::optional<Legend> legend = Tints(ui.scene()).legend())
    draw_scale(ui, *legend, view);
  if (has_fixed_eye(ui.scene()) || ui.is_presenting || view.size.y < ui.px(60)) return;
  ImGui::SetNextWindowPos(imgui::vec(view.corner + double{ui.px(8)}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(3), ui.px(3)});
  ImGui::Begin("View tools", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  popup_button(ui, icons::kPlus, "Add something", "An object, a surface, a force or a recipe.",
               add_items);
  for (const auto& [id, icon] : {std::pair("tool-move", icons::kMove),
                                 {"tool-rotate", icons::kReset},
                                 {"tool-velocity", icons::kVelocity},
                                 {"tool-link", icons::kLink},
                                 {"snap", icons::kMagnet}}) {
    ImGui::SameLine(0, ui.px(2));
    command_icon(ui, id, icon);
  }
  ImGui::SameLine(0, ui.px(2));
  popup_button(ui, icons::kEye, "Overlays", "Arrows, trails, contacts, colours and views.",
               overlay_items);
  ImGui::PopStyleColor();
  ImGui::End();
}

}  // namespace carom
