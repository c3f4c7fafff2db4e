#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr FieldInfo kDirection{"", "Direction", "",
                               "The direction in which it sets off, as a vector of any length."};
constexpr FieldInfo kSpeed{"", "Speed", "m/s", "How fast it sets off.", Effect::Initial, {0, 1e9}};
constexpr std::size_t kPinnedBodies = 4;

Vec3 at_start(const Ui& ui, const std::string& pointer) {
  return *static_cast<const Vec3*>(ui.bench.document().editable(pointer)->data);
}

/// The direction as it was last given, unless the velocity has been set another way since.
Vec3 direction_of(const Vec3& velocity, const Vec3& given) {
  const bool agrees = dot(velocity, given) >= 0 &&
                      length(cross(velocity, given)) <= 1e-9 * length(velocity) * length(given);
  return agrees ? given : normalize(velocity);
}

void velocity_fields(Ui& ui, const std::string& body) {
  const Vec3 velocity = at_start(ui, body + "/velocity");
  Vec3 direction = direction_of(velocity, at_start(ui, body + "/direction"));
  double speed = length(velocity);
  ImGui::PushID(body.c_str());
  const bool is_turned = number_row(ui, kDirection, direction);
  const bool is_changed = number_row(ui, kSpeed, speed) || is_turned;
  ImGui::PopID();
  if (direction == Vec3(0))
    note(ui, "A direction of zero points nowhere, so it keeps its last heading.");
  if (is_changed)
    ui.submit({"Change velocity",
               {Edit::set(body + "/direction", direction),
                Edit::set(body + "/velocity",
                          speed * unit_or(direction, unit_or(velocity, Vec3(1, 0, 0))))}});
}

void mode_field(Ui& ui, const std::string& body, bool is_accelerating) {
  std::size_t mode = is_accelerating ? 1 : 0;
  const std::vector<Choice> modes{{"", "Velocity", "x = x₀ + vt: its acceleration is ignored."},
                                  {"", "Acceleration", "x = x₀ + vt + ½at²."}};
  const float width = row_label(ui, "Mode");
  ImGui::PushID(body.c_str());
  if (choice_widget(ui, "Mode", modes, mode, width))
    ui.submit({"Change mode", {Edit::set(body + "/accelerating", mode == 1)}});
  ImGui::PopID();
}

void body_fields(Ui& ui, std::size_t index) {
  const std::string body = child_pointer("/bodies", index);
  fields_of(ui, body + "/shape");
  mode_field(ui, body, ui.scene().bodies[index].accelerating);
  velocity_fields(ui, body);
  ImGui::BeginDisabled(!ui.scene().bodies[index].accelerating);
  field(ui, body + "/acceleration", "Accel.");
  ImGui::EndDisabled();
  field(ui, body + "/position", "Translation");
  field(ui, body + "/rotation");
  field(ui, body + "/tumbles");
  if (ui.scene().bodies[index].tumbles) field(ui, body + "/spin");
}

/// A checkbox for having the body, and a tab that shows its fields.
void body_tab(Ui& ui, std::size_t index, bool is_current, float width) {
  const Body body = ui.scene().bodies[index];
  const std::string pointer = child_pointer("/bodies", index);
  const std::string_view name = view_of(body.shape).type->choices[body.shape.index()].label;
  switch_field(ui, pointer + "/enabled", "");
  ImGui::SameLine(0, ui.px(2));
  ImGui::PushID(pointer.c_str());
  if (button(ui, index < kPinnedBodies ? std::string(name) : fmt::format("{} {}", name, body.id),
             "Tab", width - ImGui::GetFrameHeight() - ui.px(2), is_current))
    ui.bench.document().selection.select(body.id);
  ImGui::PopID();
  tooltip(ui, name,
          "Show this body's fields. Click any body in the view or under Objects for its own.");
}

/// Returns the index of the body whose fields are shown.
std::size_t body_tabs(Ui& ui) {
  const std::size_t current =
      index_in<Body>(ui.scene(), ui.bench.document().selection.primary()).value_or(0);
  const float width = share_of(ImGui::GetContentRegionAvail().x, 2);
  for (std::size_t i = 0; i < std::min(ui.scene().bodies.size(), kPinnedBodies); ++i) {
    if (i % 2 == 1) ImGui::SameLine();
    body_tab(ui, i, i == current, width);
  }
  if (current >= kPinnedBodies) body_tab(ui, current, true, width);
  return current;
}

void pinned_controls(Ui& ui) {
  field(ui, "/time_step");
  field(ui, "/box/size", "World size");
  camera_pose_fields(ui);
  switch_field(ui, "/contact/pairs", "Objects collide");
  ImGui::SameLine();
  command_checkbox(ui, "step-per-frame");
}

void look_fields(Ui& ui) {
  field(ui, "/look/shading");
  for (const char* pointer : {"/look/wireframe", "/look/normals", "/look/walls"})
    field(ui, pointer);
}

}  // namespace

void collisions_panel(Ui& ui) {
  pinned_controls(ui);
  ImGui::Separator();
  const std::size_t current = body_tabs(ui);
  imgui::begin_child("Body");
  if (current < ui.scene().bodies.size()) body_fields(ui, current);
  if (section(ui, "Add bodies", ui.scene().bodies.empty())) {
    add_body_buttons(ui);
    command_row(ui, {"fill"});
  }
  if (section(ui, "Bounce", false))
    for (const char* pointer : {"/contact/restitution", "/contact/friction"}) field(ui, pointer);
  if (section(ui, "Drawing", false)) look_fields(ui);
  command_row(ui, {"defaults"});
  ImGui::EndChild();
}

}  // namespace carom
