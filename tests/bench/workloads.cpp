#include "tests/bench/workloads.hpp"

#include <fmt/format.h>

#include <chrono>
#include <ctime>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/scene/described.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/draft.hpp"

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

// Four layers of them, each a chassis on four wheels. A motor drives one wheel.
Scene cars_scene(double size) {
  const int side = static_cast<int>(std::lround(5 * std::sqrt(size)));
  Random random(1, 0);
  std::string bodies;
  std::string joints;
  for (int car = 0; car < 4 * side * side; ++car) {
    const glm::ivec3 cell(car % side, car / (side * side), car / side % side);
    const Vec3 centre = (Vec3(cell) - Vec3(side - 1, 3, side - 1) / 2.0) * Vec3(0.9, 0.5, 0.6) +
                        random.within(Vec3(0.1));
    bodies += fmt::format(
        R"({{"name": "c{}", "shape": {{"type": "box", "width": 0.6, "height": 0.08, "depth": 0.2}}, "position": [{}, {}, {}], "mass": 2, "tumbles": true}},)",
        car, centre.x, centre.y, centre.z);
    for (int wheel = 0; wheel < 4; ++wheel) {
      const Vec3 hub =
          centre + Vec3(wheel < 2 ? -0.22 : 0.22, -0.05, wheel % 2 == 0 ? -0.14 : 0.14);
      bodies += fmt::format(
          R"({{"name": "w{}_{}", "shape": {{"type": "cylinder", "radius": 0.1, "height": 0.05}}, "position": [{}, {}, {}], "rotation": [90, 0, 0], "mass": 0.3, "tumbles": true}},)",
          car, wheel, hub.x, hub.y, hub.z);
      joints += fmt::format(R"({{"type": "hinge", "ends": ["c{0}", "w{0}_{1}"]{2}}},)", car, wheel,
                            wheel == 0 ? R"(, "motor": {"speed": 200, "torque": 0.2})" : "");
    }
  }
  Warnings none;
  SceneFile file = read_scene(
      fmt::format(
          R"({{"time_step": {}, "box": {{"size": [{}, 2.4, {}]}}, "contact": {{"restitution": 0.2, "friction": 0.5}}, "forces": [{{"type": "gravity"}}], "bodies": [{}], "joints": [{}]}})",
          1.0 / 60, 0.9 * side, 0.6 * side, bodies, joints),
      none);
  return open_draft(std::move(file), none).now->scene;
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
