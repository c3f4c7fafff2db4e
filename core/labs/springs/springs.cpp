#include "core/labs/springs/springs.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/labs/shared_commands.hpp"
#include "core/scene/solids.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

constexpr double kAddedSpin = 10;  // rad/s

bool has_balls(const Workbench& bench) {
  return !bench.scene().balls.empty();
}

Command load(const std::string& label, std::vector<Key> keys) {
  const std::string name = lower_case(label);
  return {"scene-" + name, label, fmt::format("Load the {} scene.", name), std::move(keys),
          [name](Workbench& bench) { bench.load_built_in(name, "Load " + name); }};
}

// Locks are a hand on the running scene, like a push, so they leave the start and its recipe alone.
Command lock(const std::string& end, char32_t key, std::size_t (*ball_of)(const Scene&)) {
  const auto is_locked = [ball_of](const Workbench& bench) {
    return has_balls(bench) && bench.scene().balls[ball_of(bench.scene())].locked;
  };
  return {"lock-" + end,
          "Lock " + end,
          fmt::format("Lock or free the {}.", end),
          {{key}},
          [=](Workbench& bench) {
            const std::string ball = child_pointer("/balls", ball_of(bench.scene()));
            bench.edit({"Lock " + end,
                        {},
                        {Edit::set(ball + "/locked", !is_locked(bench)),
                         Edit::set(ball + "/velocity", Vec3(0))}});
          },
          false,
          has_balls,
          is_locked};
}

void stop_motion(Workbench& bench) {
  Scene scene = bench.scene();
  for (std::size_t i = 0; i < object_count(scene); ++i)
    edit_object(scene, i).velocity = edit_object(scene, i).spin = Vec3(0);
  bench.edit({"Stop motion",
              {},
              {Edit::set("/balls", scene.balls), Edit::set("/bodies", scene.bodies),
               Edit::set("/glide", std::optional<Glide>())}});
}

void add_spin(Workbench& bench) {
  const Scene& scene = bench.scene();
  const Vec3 head = scene.balls[head_of(scene)].position;
  const Vec3 spin = kAddedSpin * unit_or(scene.balls[tail_of(scene)].position - head, Vec3(0));
  const std::vector<std::uint32_t> structures = structures_of(scene);
  SharedList<Ball> balls = scene.balls;
  for (std::size_t i = 0; i < balls.size(); ++i)
    if (!balls[i].locked && structures[i] == structures[head_of(scene)])
      balls.edit()[i].velocity += cross(spin, balls[i].position - head);
  bench.edit({"Spin", {}, {Edit::set("/balls", balls)}});
}

void advance(Workbench& bench, double seconds) {
  bench.tab().running = false;
  bench.document().step(seconds);
}

Command thresholds(const std::string& label, std::string help, double stressed, double snap) {
  return {
      lower_case(label),
      label,
      std::move(help),
      {},
      [=](Workbench& bench) {
        bench.edit({label + " links",
                    {Edit::set("/springs/stressed", stressed), Edit::set("/springs/snap", snap)}});
      },
      false,
      {},
      [=](const Workbench& bench) {
        return bench.scene().springs.stressed == stressed && bench.scene().springs.snap == snap;
      }};
}

std::string springs_modes(const Workbench& bench) {
  constexpr std::array kTargets{"eye", "light", "head", "head velocity"};
  return fmt::format("Arrows move: {}     + and − scale: {}",
                     kTargets[static_cast<std::size_t>(bench.modes<SpringsModes>().target)],
                     variable_text(bench));
}

}  // namespace

Lab springs_lab() {
  Lab lab{
      .about = {"springs", "Springs", "Beads and trusses with links that snap."},
      .scene = "beads",
      .commands =
          {
              load("Beads", {{'1'}}),
              load("Truss", {{'2'}}),
              load("Top", {{'3'}}),
              load("Cloth", {}),
              load("Lattice", {}),
              load("Bridge", {}),
              lock("head", 'h', head_of),
              lock("tail", 't', tail_of),
              pause_command({{'p'}}),
              {"advance",
               "1/30 s",
               "Pause, and advance 1/30 s.",
               {{keys::kSpace}},
               [](Workbench& bench) { advance(bench, 1.0 / 30); },
               true},
              {"advance-step",
               "One time step",
               "Pause, and advance one time step.",
               {with_shift(keys::kSpace)},
               [](Workbench& bench) { advance(bench, bench.scene().time_step); },
               true},
              {"next-view",
               "Next view",
               "Show both, the skeleton, or the skin.",
               {{'v'}},
               [](Workbench& bench) { cycle(bench, "/look/structures", "Next view"); }},
              {"halt", "Halt", "Stop all motion.", {{'s'}}, stop_motion},
              toggle_force_command<Gravity>("gravity", "Gravity", "Switch gravity on or off.",
                                            {'g'}),
              {"spin",
               "Spin",
               "Add 10 rad/s about the head-to-tail axis.",
               {{'w'}},
               add_spin,
               false,
               has_balls},
              thresholds("Sturdy",
                         "Stress at 1.005 and snap at 1.05: every scene holds until you pull it.",
                         handout_springs().stressed, handout_springs().snap),
              thresholds("Brittle",
                         "Stress at 1.001 and snap at 1.01, as the handout's solution does: "
                         "structures break under their own weight.",
                         1.001, 1.01),
          },
      .modes = springs_modes,
      .furnish = [](Scene& scene) { scene.springs = handout_springs(); },
      .style = {.tints_locks = true}};
  for (const auto& more : {springs_motion_commands(), springs_variable_commands()})
    std::ranges::copy(more, std::back_inserter(lab.commands));
  return lab;
}

}  // namespace carom
