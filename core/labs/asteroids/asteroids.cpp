#include "core/labs/shared_commands.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

constexpr int kFinestSpheres = 8;

void new_game(Workbench& bench) {
  bench.document().restart();
  bench.tab().running = true;
}

void toggle_spheres(Workbench& bench) {
  const std::optional<int> level = bench.scene().look.sphere_level;
  const std::optional<int> next = !level ? std::optional(0)
                                  : *level == kFinestSpheres
                                      ? std::nullopt
                                      : std::optional(*level == 0 ? 2 : kFinestSpheres);
  bench.edit({"Show spheres", {Edit::set("/look/sphere_level", next)}});
}

}  // namespace

// The keys that fly the ship are the scene's own controls.
Lab asteroids_lab() {
  return {.about = {"asteroids", "Asteroids", "Games, made of a scene's controls and rules."},
          .scene = "asteroids",
          .opens_running = false,
          .commands = {{"new-game", "New game", "Start again.", {{keys::kEnter}}, new_game},
                       pause_command({{'p'}}),
                       {"spheres",
                        "Spheres",
                        "Show the levels of the hierarchies that the rocks collide as, in turn.",
                        {{'h'}},
                        toggle_spheres}}};
}

}  // namespace carom
