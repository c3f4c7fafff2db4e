#include "core/base/words.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

void add_section(Ui& ui) {
  if (!section(ui, "Add")) return;
  command_row(ui, {"place-ball", "place-box", "place-cone", "place-torus"});
  command_row(ui, {"place-gravity", "place-well", "place-ramp", "place-gas"});
  command_row(ui, {"place-beads", "place-truss", "place-cloth"});
  note(ui, "The Add menu has the rest.");
  command_faces(ui, {{"add-ball", "Random ball"}, {"remove-ball", "Remove last"}});
}

}  // namespace

void sandbox_panel(Ui& ui) {
  command_faces(ui, {{"gallery", "Gallery…"}, {"new", "Empty scene"}});
  add_section(ui);
  if (!ui.scene().description.empty() && section(ui, "What to watch"))
    note(ui, ui.scene().description);
  if (section(ui, "Box")) fields_of(ui, "/box");
  if (section(ui, "Contact")) fields_of(ui, "/contact");
  if (section(ui, "Forces")) fields_of(ui, "/forces");
  if (section(ui, "Light", false)) light_fields(ui);
  camera_section(ui);
}

}  // namespace carom
