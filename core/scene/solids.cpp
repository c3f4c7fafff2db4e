#include "core/scene/solids.hpp"

#include <fmt/format.h>

#include <map>

#include "core/base/disjoint_sets.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"

namespace carom {
namespace {

constexpr int kUsualLeaves = 48;

Polyhedron surface_of(const BoxShape& box) {
  return box_surface({box.width, box.height, box.depth});
}
Polyhedron surface_of(const TetrahedronShape& shape) {
  return tetrahedron_surface(shape.height);
}
Polyhedron surface_of(const ConeShape& cone) {
  return cone_surface(cone.radius, cone.height, cone.tessellation);
}
Polyhedron surface_of(const SphereShape& sphere) {
  return sphere_surface(sphere.radius, sphere.tessellation);
}
Polyhedron surface_of(const TorusShape& torus) {
  return torus_surface(torus.radius, torus.tube, torus.tessellation);
}
Polyhedron surface_of(const DumbbellShape& shape) {
  return dumbbell_surface(shape.length, shape.radius, shape.bar, shape.tessellation);
}

Polyhedron surface_of(const MeshShape& mesh) {
  Polyhedron surface = mesh.file.contents ? *mesh.file.contents : box_surface(Vec3(1));
  for (Vec3& vertex : surface.vertices) vertex *= mesh.size;
  return surface;
}

bool is_convex(const Shape& shape) {
  return !std::holds_alternative<TorusShape>(shape) &&
         !std::holds_alternative<DumbbellShape>(shape) && !std::holds_alternative<MeshShape>(shape);
}

std::string recipe_for_solid(const Body& body) {
  return fmt::format("{} {}", json_line(view_of(body.shape)), body.spheres);
}

Pose facing(const Vec3& point, const Vec3& normal) {
  const Vec3 level = unit_or(cross(Vec3(0, 1, 0), normal), Vec3(1, 0, 0));
  return {point, {level, cross(normal, level), normal}};
}

StaticCollider solid_collider(Polyhedron surface, const Pose& pose, double friction,
                              bool stops_balls, std::string name) {
  const auto solid = std::make_shared<const Solid>(std::move(surface), 0);
  return {{Collider::of(*solid), pose}, solid, friction, stops_balls, std::move(name)};
}

}  // namespace

SharedSolid make_solid(const Body& body) {
  const int leaves = body.spheres > 0 || is_convex(body.shape) ? body.spheres : kUsualLeaves;
  return std::make_shared<const Solid>(
      std::visit([](const auto& shape) { return surface_of(shape); }, body.shape), leaves,
      recipe_for_solid(body));
}

void attach_solids(Scene& scene) {
  std::map<std::string, SharedSolid> known;
  for (const Body& body : scene.bodies)
    if (body.solid) known.emplace(body.solid->name, body.solid);
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    SharedSolid& solid = known[recipe_for_solid(scene.bodies[i])];
    if (!solid) solid = make_solid(scene.bodies[i]);
    if (scene.bodies[i].solid != solid) scene.bodies.edit()[i].solid = solid;
  }
}

Placed placed(const Ball& ball) {
  return {Collider::ball(ball.radius), {ball.position}};
}

Placed placed(const Body& body) {
  return {Collider::of(*body.solid), {body.position, matrix_from_angles(body.rotation)}};
}

Placed placed(const Scene& scene, std::size_t object) {
  const Body* body = body_at(scene, object);
  return body != nullptr ? placed(*body) : placed(scene.balls[object]);
}

Pose pose_of(const Plane& plane) {
  return facing(plane.point, normalize(plane.normal / largest(abs(plane.normal))));
}

std::vector<StaticCollider> static_colliders_of(const Scene& scene) {
  std::vector<StaticCollider> statics;
  const double friction = scene.contact.friction;
  if (const std::optional<Platform>& floor = scene.platform)
    statics.push_back(solid_collider(
        box_surface({floor->size.x, Platform::kThickness, floor->size.y}),
        {{0, -Platform::kThickness / 2, 0}}, floor->friction, false, "into the platform"));
  for (std::size_t i = 0; i < scene.planes.size(); ++i) {
    const Plane& plane = scene.planes[i];
    const std::string name = "through " + child_pointer("/planes", i);
    statics.push_back(
        plane.size
            ? solid_collider(rectangle_surface(*plane.size), pose_of(plane), friction, true, name)
            : StaticCollider{
                  {Collider::half_space(), pose_of(plane)}, nullptr, friction, true, name});
    statics.back().pointer = child_pointer("/planes", i);
  }
  for (int wall = 0; wall < 6 && scene.box.walls == Walls::Solid; ++wall) {
    const Vec3 inward = axis_vector(wall / 2, 1 - wall % 2 * 2);
    statics.push_back({{Collider::half_space(), facing(-inward * scene.box.size / 2.0, inward)},
                       nullptr,
                       friction,
                       true,
                       "outside the box"});
  }
  return statics;
}

std::vector<std::uint32_t> structures_of(const Scene& scene) {
  DisjointSets sets(object_count(scene));
  for (const Link& link : scene.links) {
    const auto [a, b] = ends_of(link, scene);
    sets.join(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
  }
  std::vector<std::uint32_t> structures(object_count(scene));
  for (std::uint32_t i = 0; i < structures.size(); ++i) structures[i] = sets.root(i);
  return structures;
}

}  // namespace carom
