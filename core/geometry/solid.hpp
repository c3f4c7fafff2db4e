#pragma once

#include <memory>
#include <string>

#include "core/geometry/inertia.hpp"
#include "core/geometry/sphere_tree.hpp"

namespace carom {

/// A shape with everything derived from it, centred on its centre of mass. Never changes, and so is
/// shared by all bodies of that shape.
struct Solid {
  /// With `leaves`, it collides as that many spheres at most; without, as itself, and must be
  /// convex. `name` says what it was made from.
  Solid(Polyhedron shape, int leaves, std::string made_from = {});

  /// The vertex furthest along a direction.
  std::uint32_t support(const Vec3& direction) const;

  std::string name;
  Polyhedron surface;
  std::vector<Vec3> normals;  ///< of faces
  IndexLists faces_at;        ///< of each vertex
  MassProperties mass;
  SphereTree tree;
  Bounds bounds;      ///< of what collides
  double radius = 0;  ///< about the origin, of the same

 private:
  std::array<std::uint32_t, 6> extremes_{};  ///< along −x, +x, −y and so on
};

using SharedSolid = std::shared_ptr<const Solid>;

/// The corner after `vertex` in a face that has it.
inline std::uint32_t next_corner(std::span<const std::uint32_t> face, std::uint32_t vertex) {
  const auto next = std::ranges::find(face, vertex) + 1;
  return next == face.end() ? face.front() : *next;
}

}  // namespace carom
