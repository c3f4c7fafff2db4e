#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/scene/make/free_space.hpp"
#include "core/scene/make/make.hpp"

namespace carom {

Yield yield_of(const BodiesRecipe& bodies) {
  return {.bodies = static_cast<std::size_t>(bodies.count), .is_random = bodies.count > 0};
}

void make(const BodiesRecipe& bodies, Scene& scene, const std::string& pointer,
          const FreeSpace& space) {
  const double size = bodies.size;
  const std::array<Shape, 3> shapes{BoxShape{size, size, size}, TetrahedronShape{size},
                                    ConeShape{size / 2, size, 16, true}};
  std::vector<Body> made(bodies.count);
  std::vector<Random> streams;
  std::vector<double> radii;
  for (std::size_t i = 0; i < made.size(); ++i) {
    Body& body = made[i];
    Random& random = streams.emplace_back(draw_from(scene));
    body.shape = shapes[i % shapes.size()];
    body.solid = i < shapes.size() ? make_solid(body) : made[i % shapes.size()].solid;
    body.mass = bodies.mass;
    body.tumbles = bodies.tumbles;
    body.velocity = random.direction(scene.planar);
    body.velocity *= random.uniform(bodies.speed);
    body.rotation = round(random.within({180, 90, 180}));
    if (scene.planar) body.rotation = about_z(body.rotation);
    body.color = random.color();
    radii.push_back(body.solid->radius);
  }
  const std::vector<Vec3> centres = scatter(space, radii, streams);
  if (centres.size() != made.size())
    throw InputError(
        at_pointer(pointer + "/count"), Problem::NoRoom,
        fmt::format("there is no room for {} of this size", counted(made.size(), "body", "bodies")),
        "use fewer or smaller ones, or a larger box");
  for (std::size_t i = 0; i < made.size(); ++i)
    scene.bodies.edit().emplace_back(std::move(made[i])).position = centres[i];
}

}  // namespace carom
