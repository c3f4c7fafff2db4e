#include "tests/bench/workloads.hpp"

#include <chrono>
#include <ctime>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

Scene prepared(Scene scene) {
  Warnings none;
  scene.time_step = 1.0 / 60;
  return prepare(std::move(scene), none);
}

Scene heap_in(const Vec3& box, int count) {
  return prepared({.box = {box},
                   .contact = {.restitution = 0.2, .friction = 0.5},
                   .forces = {Gravity()},
                   .make = {BodiesRecipe{.count = count, .size = 0.15}}});
}

int scaled(int count, double size) {
  return static_cast<int>(count * size);
}

}  // namespace

Scene gas_scene(int count, double packing) {
  return prepared(
      {.box = {Vec3(std::cbrt(count * kPi / 6 / packing)), Walls::Wrap},
       .make = {GasRecipe{
           .count = count, .radius = {0.5, 0.5}, .speed = {std::sqrt(3), std::sqrt(3)}}}});
}

double mean_free_time(double packing) {
  return std::sqrt(kPi) * std::pow(1 - packing, 3) / (24 * packing * (1 - packing / 2));
}

Scene dilute_scene(double size) {
  return prepared({.box = {Vec3(2 * std::cbrt(size))},
                   .make = {GasRecipe{.count = scaled(10'000, size), .radius = {0.01, 0.01}}}});
}

Scene pile_scene(double size) {
  return prepared({.box = {{2 * std::sqrt(size), 2, 2 * std::sqrt(size)}},
                   .contact = {.restitution = 0.5, .friction = 0.3},
                   .forces = {Gravity()},
                   .make = {GasRecipe{.count = scaled(5000, size), .radius = {0.03, 0.03}}}});
}

Scene convex_scene(double size) {
  return prepared({.box = {Vec3(4 * std::cbrt(size))},
                   .make = {BodiesRecipe{.count = scaled(1000, size), .size = 0.15}}});
}

Scene small_heap_scene(double size) {
  return heap_in({std::sqrt(size), 2, std::sqrt(size)}, scaled(100, size));
}

Scene heap_scene(double size) {
  return heap_in({2.5 * std::sqrt(size), 3.2, 2.5 * std::sqrt(size)}, scaled(1000, size));
}

// Cubes of 0.5 m, with 25 mm between them each way.
Scene pyramid_scene(double size) {
  constexpr double kPitch = 0.525;
  Scene scene{.box = {.walls = Walls::None},
              .contact = {.restitution = 0, .friction = 0.6},
              .forces = {Gravity()}};
  scene.planes.edit().emplace_back();
  for (int row = 0, count = static_cast<int>(20 * std::sqrt(size)); count > 0; ++row, --count)
    for (int i = 0; i < count; ++i) {
      Body& cube = scene.bodies.edit().emplace_back();
      cube.shape = BoxShape();
      cube.position = {(i - (count - 1) / 2.0) * kPitch, 0.275 + row * kPitch, 0};
      cube.tumbles = true;
    }
  attach_solids(scene);
  return prepared(std::move(scene));
}

Scene springs_scene(double size) {
  const int side = static_cast<int>(std::lround(23 * std::cbrt(size)));
  Scene scene = prepared(
      {.box = {.walls = Walls::None}, .make = {LatticeRecipe{.counts = {side, side, side}}}});
  Random random(1, 0);
  for (Ball& ball : scene.balls.edit()) ball.velocity = random.direction();
  scene.time_step = 3e-4;
  return scene;
}

double cpu_seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double wall_seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double deepest_overlap(const Scene& scene) {
  SphereGrid grid(object_count(scene), std::nullopt);
  const std::vector<StaticCollider> walls = static_colliders_of(scene);
  double deepest = 0;
  for (std::uint32_t i = 0; i < object_count(scene); ++i) {
    const Placed object = placed(scene, i);
    const auto offer = [&](const Placed& other) {
      const double size = std::min(object.collider.size(), other.collider.size()) *
                          (object.collider.is_ball() ? 1 : 0.5);
      deepest = std::max(deepest, -nearest_contact(object, other, 0).gap / size);
    };
    const Sphere bound{object.pose.position, object.collider.radius};
    grid.for_each_overlap(
        bound, [&](std::uint32_t other, const Vec3& /*shift*/) { offer(placed(scene, other)); });
    grid.place(i, bound);
    for (const StaticCollider& wall : walls) offer(wall.place);
  }
  return deepest;
}

Outcome run_carom(const Scene& scene, double seconds, const Tuning& /*tuning*/) {
  const ThreadLimit limit(1);
  Simulation simulation(opening_frame(scene));
  const double spent = cpu_seconds([&] { simulation.advance(scene.time + seconds); });
  return {simulation.sample(scene.time + seconds).scene, spent,
          static_cast<double>(simulation.bytes()) / 1e6};
}

}  // namespace carom
