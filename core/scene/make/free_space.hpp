#pragma once

#include "core/base/random.hpp"
#include "core/geometry/sphere_grid.hpp"
#include "core/scene/solids.hpp"

namespace carom {

/// The room in a scene's box that new objects may take.
class FreeSpace {
 public:
  /// With room for `more` objects to be added.
  FreeSpace(const Scene& scene, std::size_t more);

  /// How far from the origin the centre of a sphere may be, along each axis.
  Vec3 reach(double radius) const;
  bool wraps() const { return box_.walls == Walls::Wrap; }

  bool is_free(const Sphere& sphere) const;
  /// A random free place for a sphere, if a few thousand tries find one.
  std::optional<Vec3> find_place(double radius, Random& random) const;
  void occupy(const Sphere& sphere) { grid_.place(count_++, sphere); }

 private:
  Box box_;
  bool is_planar_;
  std::vector<StaticCollider> statics_;
  SphereGrid grid_;
  std::uint32_t count_ = 0;
};

/// Centres for spheres of these radii that overlap nothing: random when that works, otherwise on a
/// face-centred cubic lattice. Empty if they do not fit.
std::vector<Vec3> scatter(const Scene& scene, const std::vector<double>& radii,
                          std::vector<Random>& streams);

/// The share of a box that a sphere fills: of its volume, or in a planar scene of its area.
inline double share_filled(double radius, const Vec3& box, bool is_planar) {
  return is_planar ? kPi * radius * radius / (box.x * box.y)
                   : sphere_volume(radius) / (box.x * box.y * box.z);
}

}  // namespace carom
