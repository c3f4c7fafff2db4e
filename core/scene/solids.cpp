#include "core/scene/solids.hpp"

#include <fmt/format.h>

#include <map>

#include "core/base/disjoint_sets.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

Pose facing(const Vec3& point, const Vec3& normal) {
  const Vec3 level = unit_or(cross(Vec3(0, 1, 0), normal), Vec3(1, 0, 0));
  return {point, {level, cross(normal, level), normal}};
}

StaticCollider solid_collider(Polyhedron surface, const Pose& pose, SurfaceId which, Stops kinds,
                              std::string name) {
  const auto solid = std::make_shared<const Solid>(std::move(surface), 0);
  return {{Collider::of(*solid), pose}, solid, which, kinds, std::move(name)};
}

void attach_sheets(Scene& scene) {
  for (std::size_t i = 0; i < scene.surfaces.size(); ++i) {
    const Surface& surface = scene.surfaces[i];
    const std::shared_ptr<const MadeCurve> profile =
        make_curve(surface, constants_of(scene), child_pointer("/surfaces", i), "profile");
    const std::optional<double> width =
        surface.sweep == SurfaceSweep::Extrude ? std::optional(surface.width) : std::nullopt;
    std::string recipe =
        fmt::format("sheet {} {} {}", width.value_or(0), scene.planar, profile->recipe);
    if (surface.solid && surface.solid->name == recipe) continue;
    const auto sheet = std::make_shared<const Sheet>(profile, width, scene.planar);
    Surface& own = scene.surfaces.edit()[i];
    own.made = profile;
    own.solid = std::make_shared<const Solid>(SolidPlan{.surface = sheet->facets(),
                                                        .form = SolidForm::Facets,
                                                        .mass = MassProperties(),
                                                        .sheet = sheet},
                                              0, std::move(recipe));
  }
}

/// A plane is brought round at most this many times each way.
constexpr double kMaxWraps = 3;

/// Adds the images of a finite plane that come within `reach` of a wrapping box's centre.
void add_images(const PlaneImage& original, const Vec3& period, const Vec3& reach,
                std::vector<PlaneImage>& images) {
  const Pose pose = pose_of(original.plane);
  const Vec3 half =
      (abs(pose.axes[0]) * original.plane.size->x + abs(pose.axes[1]) * original.plane.size->y) /
      2.0;
  const Vec3 centre = nearest_image(pose.position, period);
  glm::ivec3 low = max(ceil((-reach - half - centre) / period), -kMaxWraps);
  glm::ivec3 high = min(floor((reach + half - centre) / period), kMaxWraps);
  for (int axis = 0; axis < 3; ++axis)  // one that spans the box would only cover itself
    if (pose.axes[2][axis] == 0 && half[axis] - std::abs(centre[axis]) >= reach[axis])
      low[axis] = high[axis] = 0;
  for (int z = low.z; z <= high.z; ++z)
    for (int y = low.y; y <= high.y; ++y)
      for (int x = low.x; x <= high.x; ++x)
        images.emplace_back(original).plane.point = centre + Vec3(x, y, z) * period;
}

}  // namespace

std::string recipe_for_solid(const Body& body) {
  std::string recipe = fmt::format("{} {}", values_line(view_of(body.shape)), body.spheres);
  for (const auto& [place, mesh] : meshes_in(body.shape))
    recipe += fmt::format(" {}", mesh->file.fingerprint);
  return recipe;
}

SharedSolid make_solid(const Body& body) {
  return std::visit(
      [&](const auto& shape) {
        if constexpr (requires { shape.surface(); })  // its spheres are fitted to its facets
          if (body.spheres > 0)
            return std::make_shared<const Solid>(SolidPlan{shape.surface()}, body.spheres,
                                                 recipe_for_solid(body));
        return std::make_shared<const Solid>(shape.plan(), body.spheres, recipe_for_solid(body));
      },
      body.shape);
}

void attach_solids(Scene& scene) {
  attach_sheets(scene);
  attach_soft_meshes(scene);
  std::map<std::string, SharedSolid> known;
  for (const Body& body : scene.bodies)
    if (body.solid) known.emplace(body.solid->name, body.solid);
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    SharedSolid& solid = known[recipe_for_solid(scene.bodies[i])];
    if (!solid) solid = make_solid(scene.bodies[i]);
    if (scene.bodies[i].solid != solid) scene.bodies.edit()[i].solid = solid;
  }
  for (std::size_t i = 0; i < scene.prototypes.size(); ++i)
    if (const auto* body = std::get_if<PrototypeOf<Body>>(&scene.prototypes[i]);
        body != nullptr && (!body->solid || body->solid->name != recipe_for_solid(*body))) {
      const SharedSolid solid = make_solid(*body);
      std::get<PrototypeOf<Body>>(scene.prototypes.edit()[i]).solid = solid;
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

// An object may be a little outside the box before it wraps.
std::vector<PlaneImage> plane_images(const Scene& scene) {
  const bool wraps = scene.box.walls == Walls::Wrap && !scene.planes.empty();
  double radius = 0;
  for (std::size_t i = 0; wraps && i < object_count(scene); ++i)
    radius = std::max(radius, bounding_sphere(scene, i).radius);
  std::vector<PlaneImage> images;
  for (std::size_t i = 0; i < scene.planes.size(); ++i) {
    if (wraps && scene.planes[i].size)
      add_images({scene.planes[i], i}, scene.box.size, 0.75 * scene.box.size + 1.25 * radius,
                 images);
    else
      images.push_back({scene.planes[i], i});
  }
  return images;
}

std::vector<StaticCollider> static_colliders_of(const Scene& scene) {
  std::vector<StaticCollider> statics;
  if (const std::optional<Platform>& floor = scene.platform) {
    statics.push_back(
        solid_collider(box_surface({floor->size.x, Platform::kThickness, floor->size.y}),
                       {{0, -Platform::kThickness / 2, 0}}, SurfaceId::Platform, Stops::Bodies,
                       "into the platform"));
    statics.push_back(solid_collider(
        rectangle_surface(floor->size), facing({0, -Platform::kThickness, 0}, {0, 1, 0}),
        SurfaceId::Underside, Stops::Balls, "through the platform's underside"));
  }
  for (const auto& [plane, index] : plane_images(scene)) {
    const std::string name = "through " + child_pointer("/planes", index);
    statics.push_back(plane.size ? solid_collider(rectangle_surface(*plane.size), pose_of(plane),
                                                  surface_of_plane(index), Stops::All, name)
                                 : StaticCollider{{Collider::half_space(), pose_of(plane)},
                                                  nullptr,
                                                  surface_of_plane(index),
                                                  Stops::All,
                                                  name});
    statics.back().pointer = child_pointer("/planes", index);
  }
  for (std::size_t i = 0; i < scene.surfaces.size(); ++i) {
    const Surface& surface = scene.surfaces[i];
    const std::string pointer = child_pointer("/surfaces", i);
    statics.push_back({{Collider::of(*surface.solid), {surface.position}},
                       surface.solid,
                       surface_of_plane(scene.planes.size() + i),
                       Stops::All,
                       "through " + pointer,
                       pointer});
  }
  for (int wall = 0; wall < 6 && scene.box.walls == Walls::Solid; ++wall) {
    const Vec3 inward = axis_vector(wall / 2, 1 - wall % 2 * 2);
    statics.push_back({{Collider::half_space(), facing(-inward * scene.box.size / 2.0, inward)},
                       nullptr,
                       SurfaceId::Walls,
                       Stops::All,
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

Sphere bounding_sphere(const Scene& scene, std::size_t object) {
  const Body* body = body_at(scene, object);
  return {object_at(scene, object).position,
          body != nullptr ? body->solid->radius : scene.balls[object].radius};
}

Inertia inertia_of(const Scene& scene, std::size_t object) {
  const Object& own = object_at(scene, object);
  const Body* body = body_at(scene, object);
  if (body != nullptr && !body->tumbles) return {};
  Inertia free = own.inertia       ? Inertia{1.0 / *own.inertia}
                 : body != nullptr ? body->solid->mass.inertia.for_mass(body->mass)
                                   : Inertia{Vec3(1 / inertia_of(scene.balls[object]))};
  if (!scene.planar || free.is_round()) return free;
  return {Vec3(1 / free.angular_momentum_from({0, 0, 1}, orientation_of(own)).z)};
}

std::optional<Vec3> axle_of(const Scene& scene, std::size_t object) {
  const auto [collider, pose] = placed(scene, object);
  const bool is_revolved = !collider.is_round() && !collider.solid->profile.corners.empty();
  return is_revolved ? std::optional(pose.axes[1]) : std::nullopt;
}

double wheel_radius(const Scene& scene, std::size_t object) {
  const Collider collider = placed(scene, object).collider;
  if (!axle_of(scene, object)) return collider.radius;
  const Profile& profile = collider.solid->profile;
  return profile.support({1, 0, 0}).x + profile.rounding;
}

double spin_energy(const Scene& scene, std::size_t object) {
  const Vec3 spin = object_at(scene, object).spin * kDegree;
  if (spin == Vec3(0)) return 0;
  const Inertia inertia = inertia_of(scene, object);
  return dot(spin, inertia.angular_momentum_from(
                       spin, inertia.is_round() ? Quat(1, 0, 0, 0)
                                                : orientation_of(object_at(scene, object)))) /
         2;
}

}  // namespace carom
