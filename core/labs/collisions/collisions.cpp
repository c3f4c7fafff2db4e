#include <fmt/format.h>

#include "core/labs/shared_commands.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

void fill_box(Workbench& bench) {
  bench.edit({"Fill the box",
              {Edit::append(
                  "/make", Recipe(BodiesRecipe{.size = 0.1 * smallest(bench.scene().box.size)}))}});
}

std::string collisions_modes(const Workbench& bench) {
  return fmt::format("objects: {}{}",
                     bench.scene().contact.pairs ? "collide" : "pass through each other",
                     bench.tab().step_per_frame ? "   one step per frame" : "");
}

}  // namespace

// The handout names no keys: everything is in the panel.
Lab collisions_lab() {
  Lab lab{.about = {"collisions", "Collisions", "Convex bodies that never pass through anything."},
          .scene = "collisions",
          .opens_running = false,
          .commands = add_body_commands(false),
          .modes = collisions_modes};
  lab.commands.push_back({"fill",
                          "Fill the box",
                          "Add a recipe for twenty tumbling bodies, and restart. Recipes in the "
                          "outliner has its fields.",
                          {},
                          fill_box});
  return lab;
}

}  // namespace carom
