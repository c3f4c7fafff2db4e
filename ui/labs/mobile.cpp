
#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {

void mobile_panel(Ui& ui) {
  if (!ui.scene().mobile) return field(ui, "/mobile");
  field(ui, "/mobile/depth");
  command_row(ui, {"add-row", "remove-row"});
  command_row(ui, {"focus"});
  command_faces(ui, {{"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"}});
  if (section(ui, fmt::format("Plate {}###Plate", ui.scene().mobile->selected).c_str())) {
    command_row(ui, {"clockwise", "anticlockwise"});
    command_row(ui, {"spin", "lab-pause"});
    fields_of(ui, child_pointer("/mobile/plates", ui.scene().mobile->selected));
  }
  if (section(ui, "Curve")) {
    command_row(ui, {"curve-flat", "curve-ramp"});
    command_row(ui, {"curve-hill", "curve-wave", "curve-pleats"});
  }
  if (section(ui, "Show")) {
    bare_field(ui, "/look/plates");
    field(ui, "/look/free_look");
    field(ui, "/look/handout");
  }
}

}  // namespace carom
