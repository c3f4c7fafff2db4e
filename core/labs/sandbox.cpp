#include "core/labs/ball_commands.hpp"
#include "core/labs/labs.hpp"

namespace carom {

Lab sandbox_lab() {
  return {.id = LabId::Sandbox,
          .scene = "sandbox",
          .commands = {add_ball_command({{'+'}}, GasRecipe()), remove_ball_command({{'-'}})}};
}

}  // namespace carom
