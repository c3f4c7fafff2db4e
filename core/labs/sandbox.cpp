#include "core/labs/labs.hpp"
#include "core/labs/shared_commands.hpp"

namespace carom {

Lab sandbox_lab() {
  Lab lab{.id = LabId::Sandbox, .scene = "sandbox", .commands = add_body_commands()};
  lab.commands.insert(lab.commands.begin(),
                      {add_ball_command({{'+'}}, GasRecipe()), remove_ball_command({{'-'}})});
  return lab;
}

}  // namespace carom
