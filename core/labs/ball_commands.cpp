#include "core/labs/ball_commands.hpp"

#include "core/scene/make/free_space.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/pointer.hpp"

namespace carom {
namespace {

void add_ball(Workbench& bench, const GasRecipe& kind) {
  const Scene& scene = bench.scene();
  Random random(scene.seed, scene.draws);
  Ball ball = draw_ball(kind, random);
  const std::optional<Vec3> place = FreeSpace(scene, 0).find_place(ball.radius, random);
  if (!place)
    throw InputError("",
                     "The box is full: there is no free place for another ball. Remove some, or "
                     "make the box larger.");
  ball.position = *place;
  bench.edit({"Add ball", {Edit::append("/balls", ball)}, {Edit::set("/draws", scene.draws + 1)}});
}

void remove_ball(Workbench& bench) {
  bench.edit(
      {"Remove ball", {Edit::remove(child_pointer("/balls", bench.scene().balls.size() - 1))}});
}

}  // namespace

Command add_ball_command(std::vector<Key> keys, const GasRecipe& kind) {
  return {"add-ball",
          "Add ball",
          "Add a ball with a random free place, velocity and colour.",
          std::move(keys),
          [kind](Workbench& bench) { add_ball(bench, kind); },
          true};
}

Command remove_ball_command(std::vector<Key> keys) {
  return {"remove-ball",
          "Remove ball",
          "Remove the newest ball.",
          std::move(keys),
          remove_ball,
          true,
          [](const Workbench& bench) { return !bench.scene().balls.empty(); }};
}

}  // namespace carom
