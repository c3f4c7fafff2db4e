#include "core/sim/solver_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/scene/material.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

/// Whether every impact's normal, and gravity, have no z.
bool lies_in_one_plane(const Scene& scene) {
  const double z = scene.balls.empty() ? 0 : scene.balls[0].position.z;
  return uniform_gravity(scene).z == 0 &&
         std::ranges::all_of(scene.balls, [&](const Ball& ball) { return ball.position.z == z; }) &&
         std::ranges::all_of(scene.planes, [&](const Plane& plane) {
           return plane.normal.z == 0 && (!plane.size || plane.point.z == z);
         });
}

std::string_view obstacle_in(const Ball& ball) {
  if (std::ranges::any_of(ball.forces, is_enabled)) return "a ball has a force of its own";
  if (ball.inertia && ball.spin != Vec3(0) && smallest(*ball.inertia) < largest(*ball.inertia))
    return "a ball wobbles as it spins";
  return ball.locked && ball.material && ball.material->temperature ? "a locked ball is hot" : "";
}

/// What keeps a scene from the events solver; empty if nothing does.
std::string_view obstacle_to_events(const Scene& scene) {
  if (enabled_bodies(scene) > 0) return "there are bodies";
  if (soft_count(scene) > 0) return "there are cloths or soft solids";
  if (!scene.links.empty()) return "there are links";
  if (!scene.joints.empty()) return "there are joints";
  if (!scene.surfaces.empty()) return "there are curved surfaces";
  if (scene.platform) return "there is a platform";
  const auto is_infinite = [](const Plane& plane) { return !plane.size; };
  if (scene.box.walls == Walls::Wrap && std::ranges::any_of(scene.planes, is_infinite))
    return "a ball can wrap round to behind a plane";
  for (const Ball& ball : scene.balls)
    if (const std::string_view obstacle = obstacle_in(ball); !obstacle.empty()) return obstacle;
  const MaterialTable materials(scene);
  if (!materials.is_frictionless()) return "there is friction";
  if (materials.lets_some_pass()) return "some things pass through each other";
  if (scene.planar && !lies_in_one_plane(scene)) return "not everything lies in one plane";
  const auto forces = std::ranges::count_if(scene.forces, is_enabled);
  if (forces > 1) return "there is more than one force";
  if (forces == 1 &&
      !std::holds_alternative<Gravity>(*std::ranges::find_if(scene.forces, is_enabled)))
    return "a force is not uniform";
  if (forces == 1 && !materials.is_elastic()) return "balls will come to rest";
  return {};
}

}  // namespace

SolverDecision choose_solver(const Scene& scene) {
  const std::string_view obstacle = obstacle_to_events(scene);
  if (scene.solver == SolverChoice::Steps) return {SolverKind::Steps, "the scene asks for it"};
  if (obstacle.empty() && scene.glide) return {SolverKind::Steps, "a ball is being carried"};
  if (obstacle.empty()) return {SolverKind::Events, "every collision can be found exactly"};
  if (scene.solver == SolverChoice::Auto) return {SolverKind::Steps, obstacle};
  throw InputError(at_pointer("/solver"), Problem::Conflict,
                   fmt::format("events cannot run this scene, because {}", obstacle),
                   "use auto or steps");
}

}  // namespace carom
