#pragma once

// Overlaps that a scene starts with, between a soft body and anything else. A run would push them
// out with energy from nowhere, or leave the two caught in each other.

#include "core/base/diagnostic.hpp"
#include "core/scene/material.hpp"
#include "core/sim/soft_collider.hpp"

namespace carom {

/// Moves soft bodies clear of each other, and of all else but the objects that `gives_way` marks.
/// Returns whether any moved. Throws InputError if there is no room.
bool part_soft_bodies(Scene& scene, const std::vector<bool>& gives_way, Warnings& warnings);

/// A vertex that starts inside an object to which its soft body is pinned gets a pin too.
void pin_buried_vertices(Scene& scene, Warnings& warnings);

/// A scene's soft bodies, as things that its objects must be clear of. It follows those as they
/// move.
class SoftObstacles {
 public:
  struct Overlap {
    std::size_t soft;
    Vec3 shift;  ///< takes the object clear of them all, and into nothing fixed
  };

  SoftObstacles(const Scene& scene, const MaterialTable& materials,
                std::span<const StaticCollider> statics);

  /// Throws InputError if there is no room.
  std::optional<Overlap> overlap_of(std::size_t object) const;

 private:
  bool is_clear(std::size_t object, const Vec3& shift) const;

  const Scene& scene_;
  const MaterialTable& materials_;
  std::span<const StaticCollider> statics_;
  std::vector<SoftCollider> colliders_;
  std::vector<std::size_t> fixed_objects_;
  std::vector<Vec3> given_positions_;
};

}  // namespace carom
