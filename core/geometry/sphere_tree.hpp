#pragma once

#include "core/geometry/polyhedron.hpp"

namespace carom {

inline constexpr int kMaxLeaves = 256;

struct SphereNode {
  Sphere sphere;
  std::uint32_t first_child = 0;  ///< the second follows it; 0 for a leaf
  std::uint16_t depth = 0;
  std::uint32_t leaf = 0;  ///< its place among those that the tree was built from

  bool is_leaf() const { return first_child == 0; }
};

/// A binary hierarchy in one array, the root first. Each sphere holds all the leaves below it.
using SphereTree = std::vector<SphereNode>;

/// At most `most` spheres that hug a closed surface and together hold all of it.
std::vector<Sphere> cover_with_spheres(std::span<const Triangle> triangles, int most);

SphereTree build_sphere_tree(const std::vector<Sphere>& leaves);

}  // namespace carom
