#pragma once

#include "core/geometry/pose.hpp"
#include "core/scene/queries.hpp"

// What is asked of a soft body, whether it is a cloth or a solid. They are numbered through the
// cloths and on through the solids.

namespace carom {

inline std::size_t soft_count(const Scene& scene) {
  return scene.cloths.size() + scene.solids.size();
}

inline const Cloth* cloth_at(const Scene& scene, std::size_t soft) {
  return soft < scene.cloths.size() ? &scene.cloths[soft] : nullptr;
}

inline const SoftBody& soft_at(const Scene& scene, std::size_t soft) {
  if (const Cloth* cloth = cloth_at(scene, soft)) return *cloth;
  return scene.solids[soft - scene.cloths.size()];
}

inline SoftBody& edit_soft(Scene& scene, std::size_t soft) {
  if (soft < scene.cloths.size()) return scene.cloths.edit()[soft];
  return scene.solids.edit()[soft - scene.cloths.size()];
}

/// "/cloths/0" or "/solids/2"
std::string soft_pointer(const Scene& scene, std::size_t soft);
/// The one that a pointer names or lies in.
std::optional<std::size_t> soft_with_pointer(const Scene& scene, std::string_view pointer);
std::optional<std::size_t> soft_named(const Scene& scene, std::string_view name);

inline double mass_of(const SoftBody& soft) {
  return soft.density * soft.mesh->measure;
}

/// Its vertices, in the box's frame.
struct SoftMotion {
  std::vector<Vec3> positions;
  std::vector<Vec3> velocities;
  std::vector<double> masses;

  /// Of either list, by mass.
  Vec3 mean_of(std::span<const Vec3> values) const;
  double kinetic_energy() const;
  /// About the origin.
  Vec3 angular_momentum() const;
};

std::vector<Vec3> positions_of(const SoftBody& soft);
/// A vertex that is pinned to something fixed stands still.
SoftMotion motion_of(const Scene& scene, std::size_t soft);
/// Its position and velocity become those of its centre of mass.
void set_motion(SoftBody& soft, const SoftMotion& motion);
/// Moves it, with the boxes of its pins.
void shift_soft(SoftBody& soft, const Vec3& shift);

/// The triangles that have not torn.
std::vector<TriangleCorners> whole_triangles(const SoftBody& soft);
/// Of the vertices of those.
Bounds bounds_of(const SoftBody& soft);
/// A cloth's area or a solid's volume, as it is now.
double measure_of(const SoftBody& soft);
/// At each vertex, the mean of its triangles' principal strains that are furthest from 0.
std::vector<double> strains_of(const SoftBody& soft);

std::vector<std::uint32_t> vertices_held_by(const Pin& pin, const SoftBody& soft);
/// For each vertex, whether any pin holds it.
std::vector<bool> pinned_vertices(const SoftBody& soft);
/// The object that a pin moves with, if that can move.
std::optional<std::size_t> carrier_of(const Pin& pin, const Scene& scene);

/// Gives each soft body its mesh, keeping those that are still right. One whose shape has changed
/// goes back to rest. Throws InputError.
void attach_soft_meshes(Scene& scene);

}  // namespace carom
