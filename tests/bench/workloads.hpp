#pragma once

#include <functional>

#include "core/scene/queries.hpp"

namespace carom {

// The scenes that are measured, and the yardsticks that every engine is held to.

/// Balls of diameter 1 at unit temperature, in a box that wraps.
Scene gas_scene(int count, double packing);
/// The seconds in which each ball of that gas collides once (Carnahan and Starling).
double mean_free_time(double packing);
// `size` multiplies the number of objects: by the box's volume, or by a pile's floor.
Scene dilute_scene(double size = 1);
Scene pile_scene(double size = 1);
Scene convex_scene(double size = 1);
Scene small_heap_scene(double size = 1);
Scene heap_scene(double size = 1);
Scene pyramid_scene(double size = 1);
/// Motor cars of five bodies each, which are dropped into a box.
Scene cars_scene(double size = 1);
Scene springs_scene(double size = 1);

/// The CPU seconds that some work takes, on all threads together.
double cpu_seconds(const std::function<void()>& work);
double wall_seconds(const std::function<void()>& work);
/// Between any two objects or with a wall, in radii of the smaller; half its width for a body.
double deepest_overlap(const Scene& scene);

/// What an engine made of a scene.
struct Outcome {
  Scene end;
  double seconds = 0;  ///< of the CPU, without setting up
  double megabytes = 0;
};

/// How an engine is tuned.
struct Tuning {
  bool is_speculative = false;  ///< contacts begin before touching
  bool may_sleep = false;
  unsigned soft_iterations = 5;  ///< in each step
  bool bends_by_angles = true;   ///< as Carom's cloth does; or else by springs across its edges
};

/// For an engine's world with `step` and `write_to`.
template <class World>
Outcome run_world(const Scene& scene, double seconds, const Tuning& tuning) {
  World world(scene, tuning);
  Outcome outcome{scene, cpu_seconds([&] {
                    for (long step = std::lround(seconds / scene.time_step); step > 0; --step)
                      world.step(scene.time_step);
                  })};
  world.write_to(outcome.end);
  return outcome;
}

Outcome run_carom(const Scene& scene, double seconds, const Tuning& tuning);
Outcome run_bullet(const Scene& scene, double seconds, const Tuning& tuning);
Outcome run_jolt(const Scene& scene, double seconds, const Tuning& tuning);

}  // namespace carom
