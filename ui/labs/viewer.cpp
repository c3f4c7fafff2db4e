#include "core/base/words.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

void rule_section(Ui& ui) {
  if (!section(ui, "Collision rule")) return;
  bare_field(ui, "/contact/rule");
  note(ui,
       ui.scene().contact.rule == ContactRule::Mirror
           ? "Each velocity is reflected in the tangent plane: speeds are kept, momentum is not."
           : "The balls trade equal and opposite impulses: momentum is kept, speeds are not.");
  momentum_readout(ui);
  readout(ui, "Made by the rule",
          shown_vector(ui.bench.document().frame().tally.momentum_made, 1) + " kg·m/s",
          "The momentum that collisions between free balls have made out of nothing since the "
          "start. Physics says zero.");
}

}  // namespace

void viewer_panel(Ui& ui) {
  about_section(ui);
  if (section(ui, (counted(ui.scene().balls.size(), "ball") + "###Balls").c_str()))
    command_row(ui, {"add-ball", "remove-ball"});
  if (section(ui, "Light")) {
    command_row(ui, {"next-light"});
    light_fields(ui);
  }
  rule_section(ui);
}

}  // namespace carom
