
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
  return bench.scene().contact.pairs ? "" : "Objects pass through each other";
}

}  // namespace

// The handout names no keys: everything is in the panel.
Lab collisions_lab() {
  Lab lab{.about = {"collisions", "Collisions", "Convex bodies that never pass through anything."},
          .scene = "collisions",
          .opens_running = false,
          .commands = add_body_commands(false),
          .modes = collisions_modes};
  lab.commands.push_back(
      {"fill",
       "Fill the box",
       "Add a group of twenty tumbling bodies, and restart. Its fields are under Objects.",
       {},
       fill_box});
  return lab;
}

}  // namespace carom
