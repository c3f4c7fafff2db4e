#include "core/reflect/pointer.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

void add_section(Ui& ui) {
  if (!section(ui, "Add")) return;
  command_row(ui, {"place-ball", "place-box", "place-cylinder", "place-torus"});
  command_row(ui, {"tool-rod", "tool-rope", "tool-spring", "tool-hinge"});
  command_row(ui, {"tool-track", "tool-gear", "place-bowl", "place-liquid"});
  command_row(ui, {"place-gravity", "place-well", "place-ramp", "place-gas"});
  command_row(ui, {"place-cotton", "place-denim", "place-jelly", "place-wind"});
  command_row(ui, {"place-beads", "place-truss", "place-cloth"});

  command_faces(ui, {{"add-ball", "Random ball"}, {"remove-ball", "Remove last"}});
}

}  // namespace

void sandbox_panel(Ui& ui) {
  about_section(ui);
  command_faces(ui, {{"gallery", "Gallery…"}, {"new", "Empty scene"}});
  field(ui, "/contact/restitution");
  field(ui, "/contact/friction");
  add_section(ui);
  if (!section(ui, "World")) return;
  field(ui, "/planar");
  for (const auto& [pointer, label] : {std::pair("/box/walls", "Walls"), {"/box/size", "Box size"}})
    field(ui, pointer, label);
  if (const std::optional<std::size_t> gravity = first_of<Gravity>(ui.scene().forces))
    field(ui, child_pointer("/forces", *gravity) + "/strength", "Gravity");
}

}  // namespace carom
