#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {

void sandbox_panel(Ui& ui) {
  if (!ui.scene().description.empty()) note(ui, ui.scene().description);
  command_row(ui, {"add-ball", "remove-ball"});
  momentum_readout(ui);
  if (section(ui, "Add a body")) add_body_buttons(ui);
  if (section(ui, "Box")) fields_of(ui, "/box");
  if (section(ui, "Contact")) fields_of(ui, "/contact");
  if (section(ui, "Forces")) fields_of(ui, "/forces");
  if (section(ui, "Light", false)) light_fields(ui);
  camera_section(ui);
}

}  // namespace carom
