#pragma once

#include "core/geometry/collider.hpp"
#include "core/scene/material.hpp"
#include "core/scene/queries.hpp"

// A scene's objects and surfaces as things that collide.

namespace carom {

/// Gives each body and surface the Solid of its shape, and each soft body its mesh, keeping those
/// that are still right. Throws InputError if one cannot be made.
void attach_solids(Scene& scene);
/// Solids and their pictures are kept under this, so it changes when a size or a mesh's file does.
std::string recipe_for_solid(const Body& body);
SharedSolid make_solid(const Body& body);

Placed placed(const Ball& ball);
Placed placed(const Body& body);
Placed placed(const Scene& scene, std::size_t object);
/// About its centre of mass.
Sphere bounding_sphere(const Scene& scene, std::size_t object);
/// Zero for something that cannot turn. In a planar scene, a sphere's with its moment about z.
Inertia inertia_of(const Scene& scene, std::size_t object);
/// The axis of a body of revolution that is no sphere, in the box's frame.
std::optional<Vec3> axle_of(const Scene& scene, std::size_t object);
/// How far such a body reaches from its axis; of any other object, from its centre.
double wheel_radius(const Scene& scene, std::size_t object);
double spin_energy(const Scene& scene, std::size_t object);

inline Quat orientation_of(const Object& object) {
  return object.rotation == Vec3(0) ? Quat(1, 0, 0, 0) : from_angles(object.rotation);
}

/// A plane's frame: x along its level width, y along its height, z along its normal.
Pose pose_of(const Plane& plane);

/// A plane of the scene, or a copy of a finite one that a wrapping box brings round.
struct PlaneImage {
  Plane plane;
  std::size_t index = 0;  ///< in the scene's list
};

/// Every one that an object could touch.
std::vector<PlaneImage> plane_images(const Scene& scene);

/// The platform is a spring to balls, which only its underside stops.
enum class Stops : std::uint8_t { All, Balls, Bodies };

/// A wall, a plane, a surface or the platform.
struct StaticCollider {
  Placed place;
  SharedSolid solid;  ///< owns what `place` points to
  SurfaceId surface = SurfaceId::Walls;
  Stops kinds = Stops::All;
  std::string name;     ///< completes "poked …"
  std::string pointer;  ///< of a plane, which `name` then holds

  /// Of the box, whose pressure is measured.
  bool is_wall() const { return surface == SurfaceId::Walls; }

  bool stops(const Collider& object) const {
    return kinds != (object.is_ball() ? Stops::Bodies : Stops::Balls);
  }
};

/// The walls come last, so that whatever is pushed out of each in turn ends inside the box.
std::vector<StaticCollider> static_colliders_of(const Scene& scene);

/// For each object, a number shared only by the balls that links connect it to, snapped or not.
std::vector<std::uint32_t> structures_of(const Scene& scene);

}  // namespace carom
