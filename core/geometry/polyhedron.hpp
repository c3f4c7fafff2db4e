#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/rotation.hpp"

namespace carom {

using Triangle = std::array<Vec3, 3>;

/// Lists of indices, stored end to end.
class IndexLists {
 public:
  void add(std::span<const std::uint32_t> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  std::span<const std::uint32_t> operator[](std::uint32_t list) const {
    return {items_.data() + starts_[list], starts_[list + 1] - starts_[list]};
  }

  /// For each index below `count`, the lists that hold it.
  IndexLists inverted(std::size_t count) const;

 private:
  std::vector<std::uint32_t> items_;
  std::vector<std::uint32_t> starts_{0};
};

/// How a surface is shaded.
enum class Finish : std::uint8_t {
  Flat,
  Smooth,
  Creased,  ///< smooth, except across sharp edges
  Pointed,  ///< smooth round the last vertex, with a flat first face: a cone
};

/// A closed surface of flat, convex faces, each anticlockwise from outside.
struct Polyhedron {
  std::vector<Vec3> vertices;
  IndexLists faces;
  Finish finish = Finish::Flat;

  /// Its length is twice the face's area.
  Vec3 face_vector(std::uint32_t face) const;
};

/// Each face as a fan.
std::vector<Triangle> triangles_of(const Polyhedron& surface);

// Apexes and poles point along +y, and the first corner of each ring along +x.
Polyhedron box_surface(const Vec3& size);
Polyhedron tetrahedron_surface(double height);
/// The convex hull of points scattered over an ellipsoid.
Polyhedron rock_surface(double radius, int seed);
Polyhedron cone_surface(double radius, double height, int steps);
Polyhedron sphere_surface(double radius, int steps);
Polyhedron torus_surface(double radius, double tube, int steps);
Polyhedron dumbbell_surface(double length, double radius, double bar, int steps);
/// In the xy plane, with a face to each side.
Polyhedron rectangle_surface(const Vec2& size);

/// With a `bore`, a tube.
Polyhedron cylinder_surface(double radius, double height, double bore, int steps);
Polyhedron capsule_surface(double radius, double height, int steps);

/// The same surface, with the vertices that are in one place made one.
Polyhedron welded(const Polyhedron& surface);
/// If a surface is closed and convex, the same with its faces that lie in one plane made one.
std::optional<Polyhedron> as_convex(const Polyhedron& surface);

}  // namespace carom
