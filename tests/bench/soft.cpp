// Cloths and soft solids, beside Jolt's with as many iterations as give the same stretch.

#include <fmt/format.h>
#include <malloc.h>

#include "core/scene/described.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/draft.hpp"
#include "tests/bench/table.hpp"
#include "tests/bench/workloads.hpp"

namespace carom {
namespace {

Scene soft_scene(const std::string& contents) {
  Warnings none;
  return open_draft(
             read_scene(
                 R"({"box": {"walls": "none"}, "time_step": 0.016666666666666666, "contact": {"friction": 0.5}, )" +
                     contents + "}",
                 none),
             none)
      .now->scene;
}

/// A square metre of the default material.
Scene drape_scene(int cells, bool touches_itself) {
  return soft_scene(fmt::format(
      R"("forces": [{{"type": "gravity"}}], "balls": [{{"radius": 0.25, "locked": true}}],
      "cloths": [{{"cells": [{0}, {0}], "position": [0, 0.3, 0], "self_contact": {1}}}])",
      cells, touches_itself));
}

/// Half a metre each way, of the default material. It lands on a corner.
Scene cube_scene(int cells, bool touches_itself) {
  return soft_scene(fmt::format(R"("forces": [{{"type": "gravity"}}], "planes": [{{}}],
      "solids": [{{"cell": {}, "position": [0, 0.5, 0], "rotation": [10, 0, 20], "self_contact": {}}}])",
                                0.5 / cells, touches_itself));
}

#ifdef CAROM_HAS_JOLT
/// The soft body is hung by its top, under so much drag that it soon stops. With ν = 0 it would
/// drop by ρgL²/2E. Jolt gets the fewest iterations at which it drops no more than a tenth further.
Entrant jolt_entrant(const std::string& name, const Scene& scene, double seconds, Tuning tuning) {
  constexpr unsigned kMostIterations = 500;
  Scene hung = soft_scene(R"("forces": [{"type": "gravity"}, {"type": "drag", "strength": 20}])");
  std::tie(hung.cloths, hung.solids) = std::tie(scene.cloths, scene.solids);
  SoftBody& soft = edit_soft(hung, 0);
  std::tie(soft.position, soft.rotation) = std::pair(Vec3(0), Vec3(90, 0, 0));
  const double top = bounds_of(soft).high.y;
  soft.pins = {{std::array{Vec3(-1, top - 1e-4, -1), Vec3(1)}}};
  const double wanted =
      soft.density * 9.8 * squared(2 * top) /
      (2 * (scene.cloths.empty() ? scene.solids[0].young : scene.cloths[0].stiffness));
  const auto drop_now = [&] {
    return -bounds_of(soft_at(run_jolt(hung, 0.5, tuning).end, 0)).low.y - top;
  };
  double drop = drop_now();
  while (!(std::abs(drop) <= 1.1 * wanted) && tuning.soft_iterations < kMostIterations) {
    tuning.soft_iterations += 1 + tuning.soft_iterations / 8;
    drop = drop_now();
  }
  return {name, [=](std::string& remark) {
            remark =
                fmt::format("{} iterations; hung up, it stretches {:.2f} mm for Carom's {:.2f}",
                            tuning.soft_iterations, 1e3 * drop, 1e3 * wanted);
            return run_jolt(scene, seconds, tuning).seconds / seconds;
          }};
}
#endif

std::vector<Entrant> soft_entrants(const std::vector<std::pair<std::string, Scene>>& scenes,
                                   double seconds) {
  std::vector<Entrant> entrants;
  entrants.reserve(scenes.size() + 2);
  for (const auto& each : scenes)
    entrants.push_back({each.first, [scene = each.second, seconds](std::string& /*remark*/) {
                          return run_carom(scene, seconds, {}).seconds / seconds;
                        }});
#ifdef CAROM_HAS_JOLT
  const Scene& first = scenes[0].second;
  entrants.push_back(jolt_entrant("Jolt", first, seconds, {}));
  if (!first.cloths.empty())
    entrants.push_back(
        jolt_entrant("Jolt, bending by springs", first, seconds, {.bends_by_angles = false}));
#endif
  return entrants;
}

/// That the allocator has handed out for a run of some seconds, and not had back.
double held_bytes(const Scene& scene, double seconds) {
  const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double before = in_use();
  Simulation simulation(opening_frame(scene));
  simulation.advance(seconds);
  return in_use() - before;
}

std::vector<Entrant> soft_memory_entrants() {
  const auto entrant = [](const char* name, const Scene& small, const Scene& large) {
    return Entrant{name, [=](std::string& remark) {
                     remark =
                         fmt::format("{} and {} vertices", soft_at(small, 0).mesh->vertices.size(),
                                     soft_at(large, 0).mesh->vertices.size());
                     return held_bytes(large, 0.2) / held_bytes(small, 0.2);
                   }};
  };
  return {entrant("cloth", drape_scene(31, true), drape_scene(100, true)),
          entrant("solid", cube_scene(12, true), cube_scene(27, true))};
}

}  // namespace

std::vector<Contest> soft_contests() {
  return {{"drape", "s for each s",
           [] {
             return soft_entrants({{"Carom", drape_scene(100, false)},
                                   {"Carom, with self-contact", drape_scene(100, true)}},
                                  1);
           }},
          {"soft cube", "s for each s",
           [] {
             return soft_entrants({{"Carom", cube_scene(17, false)},
                                   {"Carom, with self-contact", cube_scene(17, true)}},
                                  1);
           }},
          {"ten times the vertices", "× the memory", soft_memory_entrants}};
}

}  // namespace carom
