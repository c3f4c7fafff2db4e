#include <cmath>

#include "core/base/parallel.hpp"
#include "core/geometry/smooth_solids.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/described.hpp"
#include "core/sim/analysis/sweep_request.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/draft.hpp"
#include "tests/bench/table.hpp"
#include "tests/bench/workloads.hpp"
#include "tests/support/apparatus_mixer.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/textbook.hpp"

namespace carom {
namespace {

Frame frame_of(const std::string& json) {
  Warnings none;
  return *open_draft(read_scene(json, none), none).now;
}

Entrant timed(std::string name, const Frame& start, double seconds, double per, int threads = 1) {
  return {std::move(name), [=](std::string& remark) {
            const ThreadLimit limit(threads);
            Simulation simulation(start);
            const double taken = wall_seconds([&] { simulation.advance(seconds); });
            const Frame end = simulation.sample(seconds);
            remark = fmt::format("error {:.1e} J", end.energy_error());
            return taken / seconds * per;
          }};
}

Frame dropped_mesh() {
  Polyhedron ring = torus_surface(0.2, 0.07, 224);
  Frame start = frame_of(falling(
      R"("contact": {"restitution": 0.3, "friction": 0.5}, "planes": [{}], "bodies": [{"position": [0, 0.6, 0], "rotation": [25, 10, 15], "tumbles": true}])"));
  Polyhedron triangles{ring.vertices};
  for (std::uint32_t face = 0; face < ring.faces.size(); ++face)
    for (std::size_t i = 2; i < ring.faces[face].size(); ++i)
      triangles.faces.add(
          std::array{ring.faces[face][0], ring.faces[face][i - 1], ring.faces[face][i]});
  start.scene.bodies.edit()[0].solid = std::make_shared<const Solid>(faceted(triangles), 0);
  return start;
}

/// One step of semi-implicit Euler over every pair within a range, with no cells, contacts or
/// ledger.
template <class Pull>
Entrant plain_loop(const Scene& scene, double range, Pull pull_over_r) {
  return {"plain loop", [=](std::string& remark) {
            std::vector<Vec3> positions;
            for (const Ball& ball : scene.balls) positions.push_back(ball.position);
            std::vector<Vec3> velocities(positions.size());
            const double seconds = wall_seconds([&] {
              for (std::size_t i = 0; i < positions.size(); ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                  const Vec3 span = positions[j] - positions[i];
                  if (squared(span) > range * range) continue;
                  const Vec3 change = scene.time_step * pull_over_r(squared(span)) * span;
                  velocities[i] += change;
                  velocities[j] -= change;
                }
              }
              for (std::size_t i = 0; i < positions.size(); ++i)
                positions[i] += scene.time_step * velocities[i];
            });
            remark = fmt::format("first x {:.3f}", positions[0].x);
            return 1000 * seconds;
          }};
}

template <class Pull>
Contest pair_contest(std::string name, const std::string& json, double range, Pull pull_over_r) {
  return {std::move(name), "ms for each time step", [=]() -> std::vector<Entrant> {
            const Frame start = frame_of(json);
            const double step = start.scene.time_step;
            return {timed("Carom", start, 60 * step, 1000 * step),
                    timed("Carom, two threads", start, 60 * step, 1000 * step, 2),
                    plain_loop(start.scene, range, pull_over_r)};
          }};
}

std::vector<Entrant> textbook_entrants() {
  std::vector<Entrant> entrants{timed("Benchmark bicycle", frame_of(bicycle_scene(5, 0.3)), 10, 1)};
  for (const TextbookProblem& problem : textbook_problems())
    entrants.push_back(timed(problem.what.substr(0, problem.what.find(':')),
                             frame_of(problem.scene), problem.seconds, 1));
  return entrants;
}

std::vector<Entrant> apparatus_entrants() {
  std::vector<Entrant> entrants;
  for (const double restitution : {0.0, 0.5, 1.0}) {
    ApparatusMixer mixer(1);
    mixer.add_car();
    mixer.add_paddle();
    mixer.add_dropped();
    mixer.add_stack();
    entrants.push_back(timed(
        fmt::format("restitution {}", restitution),
        frame_of(mixer.scene_with(fmt::format(
            R"("contact": {{"restitution": {}, "friction": 0.5, "static_friction": 0.6, "rolling_friction": 0.02}})",
            restitution))),
        5, 1));
  }
  return entrants;
}

std::vector<Entrant> built_in_entrants() {
  std::vector<Entrant> entrants;
  Warnings none;
  for (const std::string_view name : built_in_scene_names())
    entrants.push_back(
        timed(std::string(name), *open_draft(built_in_scene(name), none).now, 10, 1));
  return entrants;
}

std::vector<Entrant> bifurcation_entrants() {
  return {{"200 values, 100 periods each", [](std::string& /*remark*/) {
             Warnings none;
             const Scene start = open_draft(built_in_scene("driven"), none).start;
             const SweepRequest request{
                 {"strength"}, 200, 100, {.formulas = {"pin.spin"}, .every = "1"}};
             Sweep sweep(start, request.axes_in(start), request.seconds, request.plan);
             return cpu_seconds([&] { sweep.run(); });
           }}};
}

}  // namespace

std::vector<Contest> mechanics_contests() {
  const auto mechanisms = []() -> std::vector<Entrant> {
    return {timed("double pendulum", frame_of(falling(kDoublePendulum)), 10, 1),
            timed("100 hinged bars",
                  frame_of(falling(hinged_chain(100, 0.1) + R"(, "contact": {"pairs": false})")),
                  10, 1),
            timed("the same, colliding, for 5 s", frame_of(falling(hinged_chain(100, 0.1))), 5, 1),
            timed("a mesh of 50,176 triangles", dropped_mesh(), 2, 1)};
  };
  return {
      {"textbook", "s for each s", textbook_entrants},
      {"car, paddle, can and stack", "s for each s", apparatus_entrants},
      {"built-in", "s for each s", built_in_entrants},
      {"bifurcation", "CPU s", bifurcation_entrants},
      {"mechanisms", "s for each s", mechanisms},
      pair_contest(
          "gravitation",
          R"({"box": {"size": [4, 4, 4]}, "forces": [{"type": "gravitation", "strength": 1e-3, "softening": 0.05}],
          "make": [{"type": "gas", "count": 2000, "radius": 0.005, "mass": 1, "speed": 0.5}]})",
          kInfinity,
          [](double square) { return 1e-3 / ((square + 0.0025) * std::sqrt(square + 0.0025)); }),
      pair_contest(
          "pair potential",
          R"js({"box": {"size": [27, 27, 27]}, "time_step": 0.002, "forces": [{"type": "pair", "potential": "4*(r^-12 - r^-6)", "range": 2.5}],
          "make": [{"type": "gas", "count": 10000, "radius": 0.45, "mass": 1, "speed": 1.5}]})js",
          2.5, [](double square) {
            const double sixth = 1 / (square * square * square);
            return 24 * sixth * (1 - 2 * sixth) / square;
          })};
}

}  // namespace carom
