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

  /// Takes in the balls and bodies that have been added to the ends of the scene's lists since.
  void catch_up(const Scene& scene);

  /// How far from the origin the centre of a sphere may be, along each axis.
  Vec3 reach(double radius) const;
  const Box& box() const { return box_; }
  bool is_planar() const { return is_planar_; }
  bool wraps() const { return box_.walls == Walls::Wrap; }

  bool is_free(const Sphere& sphere) const;
  /// A random free place for a sphere, if a few thousand tries find one.
  std::optional<Vec3> find_place(double radius, Random& random,
                                 const SphereGrid* also_taken = nullptr) const;

 private:
  Box box_;
  bool is_planar_;
  std::vector<StaticCollider> statics_;
  SphereGrid grid_;
  std::uint32_t count_ = 0;
  std::size_t balls_ = 0;  ///< that it knows of, as are the bodies
  std::size_t bodies_ = 0;
};

/// Centres for spheres of these radii that overlap nothing: random when that works, otherwise on a
/// face-centred cubic lattice. Empty if they do not fit.
std::vector<Vec3> scatter(const FreeSpace& space, const std::vector<double>& radii,
                          std::vector<Random>& streams);

/// The share of a box that a sphere fills: of its volume, or in a planar scene of its area.
inline double share_filled(double radius, const Vec3& box, bool is_planar) {
  return is_planar ? kPi * radius * radius / (box.x * box.y)
                   : sphere_volume(radius) / (box.x * box.y * box.z);
}

}  // namespace carom
