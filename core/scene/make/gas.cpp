#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/geometry/collider.hpp"
#include "core/reflect/ranges.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/make/free_space.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/solids.hpp"

namespace carom {

namespace {

/// Balls keep out of a body's bounding sphere, but that of a piston or a partition beside the gas's
/// region would take up most of it.
void drop_fixtures_outside(const GasRecipe& gas, Scene& scene) {
  Body region;
  region.shape = BoxShape{gas.size->x, gas.size->y, gas.size->z};
  region.position = gas.centre;
  region.solid = make_solid(region);
  for (Body& body : scene.bodies.edit())
    if (body.enabled && (body.locked || is_held_by_joint(scene, body.id)) &&
        nearest_contact(placed(region), placed(body), 0).gap >= 0)
      body.enabled = false;
}

SharedList<Ball> balls_near(const GasRecipe& gas, const SharedList<Ball>& balls) {
  SharedList<Ball> near;
  for (const Ball& ball : balls)
    if (largest(abs(ball.position - gas.centre) - *gas.size / 2.0) <= ball.radius)
      near.edit().push_back(ball);
  return near;
}

/// The scene as seen from the middle of the gas's region, with that region for its box.
Scene room_for(const GasRecipe& gas, Scene scene) {
  scene.balls = balls_near(gas, scene.balls);
  drop_fixtures_outside(gas, scene);
  scene.box = {*gas.size};
  scene.platform.reset();
  for (std::size_t i = 0; i < object_count(scene); ++i)
    edit_object(scene, i).position -= gas.centre;
  for (Plane& plane : scene.planes.edit()) plane.point -= gas.centre;
  for (Surface& surface : scene.surfaces.edit()) surface.position -= gas.centre;
  return scene;
}

}  // namespace

Ball draw_ball(const GasRecipe& gas, bool is_planar, Random& random) {
  Ball ball;
  ball.radius = random.uniform(gas.radius);
  ball.mass =
      gas.density ? glm::clamp(*gas.density * sphere_volume(ball.radius), 1e-40, 1e45) : gas.mass;
  ball.velocity = random.direction(is_planar);
  ball.velocity *= random.uniform(gas.speed);
  ball.color = gas.color.value_or(random.color());
  return ball;
}

Yield yield_of(const GasRecipe& gas) {
  return {.balls = static_cast<std::size_t>(gas.count), .is_random = gas.count > 0};
}

void make(const GasRecipe& gas, Scene& scene, const std::string& pointer, const FreeSpace& space) {
  const auto count = static_cast<std::size_t>(gas.count);
  const auto no_room = [&] {
    return InputError(at_pointer(pointer + "/count"), Problem::NoRoom,
                      fmt::format("there is no room for {} of this size", counted(count, "ball")),
                      "use fewer or smaller balls, or a larger box");
  };
  const Vec3 size = gas.size.value_or(scene.box.size);
  if (gas.count * share_filled(gas.radius.low, size, scene.planar) > 1) throw no_room();
  std::vector<Random> streams;
  std::vector<double> radii;
  for (std::size_t i = 0; i < count; ++i)
    radii.push_back(draw_ball(gas, scene.planar, streams.emplace_back(draw_from(scene))).radius);
  const std::vector<Vec3> centres =
      gas.size ? scatter(FreeSpace(room_for(gas, scene), 0), radii, streams)
               : scatter(space, radii, streams);
  if (centres.size() != count) throw no_room();

  // The balls are drawn again, not kept from above, so that a refusal costs little memory.
  scene.draws -= gas.count;
  std::vector<Ball>& balls = scene.balls.edit();
  if (count > balls.size()) balls.reserve(balls.size() + count);
  for (const Vec3& centre : centres) {
    Random random = draw_from(scene);
    balls.emplace_back(draw_ball(gas, scene.planar, random)).position =
        gas.size ? centre + gas.centre : centre;
  }
}

}  // namespace carom
