#include <fmt/format.h>

#include "core/base/parallel.hpp"
#include "core/base/words.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"
#include "tests/bench/table.hpp"
#include "tests/bench/workloads.hpp"

namespace carom {
namespace {

using Engine = Outcome (*)(const Scene&, double, const Tuning&);

/// After a warm-up, each run goes on for about a million collisions.
Contest gas_contest(int count, double packing, double warm_up = 30) {
  return {fmt::format("gas {} at {:.2f}", with_commas(count), packing), "thousand collisions/s",
          [=]() -> std::vector<Entrant> {
            const auto simulation =
                std::make_shared<Simulation>(opening_frame(gas_scene(count, packing)));
            simulation->advance(warm_up * mean_free_time(packing));
            return {{"Carom", [=](std::string& remark) {
                       const Frame before = simulation->sample(simulation->time());
                       const double end =
                           simulation->time() + 2e6 / count * mean_free_time(packing);
                       const double seconds = cpu_seconds([&] { simulation->advance(end); });
                       remark = fmt::format("{} bytes a ball",
                                            (simulation->bytes() - bytes_of(before.scene)) / count);
                       return static_cast<double>(simulation->sample(end).tally.pair_impacts -
                                                  before.tally.pair_impacts) /
                              seconds / 1000;
                     }}};
          }};
}

std::vector<std::pair<std::string, Engine>> engines() {
  return {
      {"Carom", run_carom},
#ifdef CAROM_HAS_JOLT
      {"Jolt", run_jolt},
#endif
#ifdef CAROM_HAS_BULLET
      {"Bullet", run_bullet},
#endif
  };
}

/// As shares of width: the deepest at any tenth of a second while a heap lands, and that at 5 s.
std::string overlaps_of(Engine run, const Scene& scene, const Tuning& tuning) {
  double landing = 0;
  for (int tenth = 2; tenth <= 10; ++tenth)
    landing = std::max(landing, deepest_overlap(run(scene, tenth / 10.0, tuning).end));
  return fmt::format("overlap {:.2g}% landing, {:.2g}% at 5 s", 50 * landing,
                     50 * deepest_overlap(run(scene, 5, tuning).end));
}

/// A pile is timed while it forms, and its overlaps are measured once.
Contest engine_contest(std::string name, Scene (*make)(double), double seconds,
                       const Tuning& tuning) {
  return {std::move(name), "CPU s for each s", [=] {
            std::vector<Entrant> entrants;
            for (const auto& engine : engines())
              if (engine.first != "Bullet" || make(1).joints.empty())
                entrants.push_back(
                    {engine.first, [=, run = engine.second, scene = make(1)](std::string& remark) {
                       const Outcome outcome = run(scene, seconds, tuning);
                       if (remark.empty())
                         remark = scene.forces.empty()
                                      ? fmt::format("energy {:+.2g}%, overlap {:.2g}",
                                                    100 * (totals_of(outcome.end).energy() /
                                                               totals_of(scene).energy() -
                                                           1),
                                                    deepest_overlap(outcome.end) + 0.0)
                                      : overlaps_of(run, scene, tuning);
                       return outcome.seconds / seconds;
                     }});
            return entrants;
          }};
}

Contest thread_contest(std::string name, Scene (*make)(double), double seconds) {
  return {std::move(name), "s for each s", [=]() -> std::vector<Entrant> {
            const auto on = [=, scene = make(1)](int threads) {
              return [=](std::string& /*remark*/) {
                const ThreadLimit limit(threads);
                Simulation simulation(opening_frame(scene));
                return wall_seconds([&] { simulation.advance(seconds); }) / seconds;
              };
            };
            return {{"one thread", on(1)}, {"two threads", on(2)}};
          }};
}

/// Hooke's law and semi-implicit Euler over arrays of doubles: no ledger, hysteresis or snapping.
double plain_spring_loop(const Scene& scene, int steps) {
  std::vector<std::tuple<int, int, double>> links;
  std::vector<Vec3> positions;
  std::vector<Vec3> velocities;
  std::vector<Vec3> forces(scene.balls.size());
  for (const Link& link : scene.links)
    links.emplace_back(id_of(link.ends[0]), id_of(link.ends[1]), *link.relaxed);
  for (const Ball& ball : scene.balls) {
    positions.push_back(ball.position);
    velocities.push_back(ball.velocity);
  }
  return wall_seconds([&] {
    for (int step = 0; step < steps; ++step) {
      for (const auto& [a, b, relaxed] : links) {
        const Vec3 span = positions[b] - positions[a];
        const double reach = length(span);
        const Vec3 force = scene.springs.stiffness * (reach - relaxed) / reach * span;
        forces[a] += force;
        forces[b] -= force;
      }
      for (std::size_t i = 0; i < forces.size(); ++i)
        positions[i] += scene.time_step * (velocities[i] += scene.time_step / scene.balls[0].mass *
                                                            std::exchange(forces[i], {}));
    }
  });
}

std::vector<Entrant> spring_entrants() {
  constexpr int kSteps = 500;
  const Scene scene = springs_scene();
  const double scale = 1e9 / kSteps / static_cast<double>(scene.links.size());
  const auto carom_on = [=](int threads) {
    return [=](std::string& /*remark*/) {
      const ThreadLimit limit(threads);
      Simulation simulation(opening_frame(scene));
      return scale * wall_seconds([&] { simulation.advance(kSteps * scene.time_step); });
    };
  };
  return {{"Carom", carom_on(1)},
          {"Carom, two threads", carom_on(2)},
          {"plain loop",
           [=](std::string& /*remark*/) { return scale * plain_spring_loop(scene, kSteps); }}};
}

std::vector<Entrant> scaling_entrants() {
  const auto growth = [](Scene (*make)(double), double seconds) {
    return [=, small = make(1), large = make(10)](std::string& remark) {
      const Outcome one = run_carom(small, seconds, {});
      const Outcome ten = run_carom(large, seconds, {});
      remark = fmt::format("{:.1f}× the memory", ten.megabytes / one.megabytes);
      return ten.seconds / one.seconds;
    };
  };
  return {{"gas",
           growth([](double size) { return gas_scene(static_cast<int>(10'976 * size), 0.3); }, 2)},
          {"dilute", growth(dilute_scene, 1)},
          {"pile", growth(pile_scene, 1)},
          {"heap", growth(small_heap_scene, 3)},
          {"convex", growth(convex_scene, 1)},
          {"springs", growth(springs_scene, 0.03)}};
}

}  // namespace

std::vector<Contest> solver_contests() {
  std::vector<Contest> contests;
  for (const int count : {10'976, 108'000})
    for (const double packing : {0.05, 0.3, 0.45}) contests.push_back(gas_contest(count, packing));
  contests.insert(contests.end(), {gas_contest(1'000'000, 0.3, 10),
                                   engine_contest("dilute", dilute_scene, 1, {}),
                                   engine_contest("pile", pile_scene, 2, {true, true}),
                                   engine_contest("convex", convex_scene, 5, {}),
                                   engine_contest("heap100", small_heap_scene, 3, {true, true}),
                                   engine_contest("heap1000", heap_scene, 3, {true, true}),
                                   engine_contest("pyramid", pyramid_scene, 3, {true, true}),
                                   engine_contest("100 cars", cars_scene, 3, {true, true}),
                                   thread_contest("threads: heap1000", heap_scene, 3),
                                   thread_contest("threads: pile", pile_scene, 2),
                                   {"springs", "ns for each link and step", spring_entrants},
                                   {"ten times the size", "× the time", scaling_entrants}});
  return contests;
}

}  // namespace carom
