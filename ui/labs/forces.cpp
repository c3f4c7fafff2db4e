#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

/// A generator's switch and its strength on one line.
template <class Kind>
void generator_row(Ui& ui, std::string_view command) {
  const float width = share_of(ImGui::GetContentRegionAvail().x, 2);
  command_button(ui, command, width);
  const std::optional<std::size_t> index = first_of<Kind>(ui.scene().forces);
  if (!index) return;
  ImGui::SameLine();
  bare_field(ui, child_pointer("/forces", *index) + "/strength");
}

void force_section(Ui& ui) {
  if (!section(ui, "Forces")) return;
  generator_row<Gravity>(ui, "gravity");
  command_row(ui, {"local"});
  command_row(ui, {"less-gravity", "more-gravity"});
  generator_row<Drag>(ui, "drag");
  command_row(ui, {"less-drag", "more-drag"});
  generator_row<Well>(ui, "well");
  generator_row<Source>(ui, "source");
}

void box_section(Ui& ui) {
  if (!section(ui, "Box")) return;
  command_faces(
      ui, {{"turn-left", "←"}, {"turn-right", "→"}, {"turn-back", "↑"}, {"turn-forward", "↓"}});
  for (const char* pointer : {"/box/rotation", "/contact/restitution", "/contact/friction"})
    field(ui, pointer);
}

void viewpoint_section(Ui& ui) {
  if (!section(ui, "Viewpoint", false)) return;
  command_faces(ui, {{"eye-left", "Left"}, {"eye-forward", "In"}, {"eye-up", "Up"}});
  command_faces(ui, {{"eye-right", "Right"}, {"eye-backward", "Out"}, {"eye-down", "Down"}});
}

void look_section(Ui& ui) {
  if (!section(ui, "Drawing", false)) return;
  for (const char* pointer : {"/look/walls", "/look/sky", "/look/sphere_level"}) field(ui, pointer);
}

}  // namespace

void forces_panel(Ui& ui) {
  const std::size_t sleepers = ui.bench.document().frame().sleepers;
  bold_text(ui, counted(ui.scene().balls.size(), "ball") +
                    (sleepers > 0 ? ", " + with_commas(sleepers) + " asleep" : ""));
  command_row(ui, {"add-ball", "remove-ball"});
  force_section(ui);
  box_section(ui);

  if (section(ui, "Add a body", false)) add_body_buttons(ui);
  viewpoint_section(ui);
  look_section(ui);
}

}  // namespace carom
