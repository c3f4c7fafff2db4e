#include "core/labs/shared_commands.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

void let_go_of_everything(Workbench& bench) {
  bench.document().selection = {};
  bench.tab().tool = Tool::Move;
}

/// With friction and little bounce, so that a tower stands and a cart drives.
void furnish_room(Scene& scene) {
  scene.contact.restitution = 0.3;
  scene.contact.friction = 0.6;
  scene.lighting.direction = {0.35, -0.8, -0.5};
  scene.camera = {{0, 0, 3.6}};
}

}  // namespace

Lab sandbox_lab() {
  return {.about = {"sandbox", "Sandbox", "Any scene, with no handout's keys."},
          .scene = "sandbox",
          .is_editor = true,
          .commands = {pause_command({{keys::kSpace}}),
                       add_ball_command({{'+'}}, GasRecipe()),
                       remove_ball_command({{'-'}}),
                       {"remove-selected",
                        "Remove selected",
                        "Remove what is selected.",
                        {{keys::kDelete}, {keys::kBackspace}},
                        delete_selection},
                       {"deselect",
                        "Select nothing",
                        "Drop the selection, and go back to the Move tool.",
                        {{keys::kEsc}},
                        let_go_of_everything}},

          .furnish = furnish_room};
}

}  // namespace carom
