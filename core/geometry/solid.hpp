#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/simd_float.hpp"
#include "core/base/simd_vec.hpp"
#include "core/geometry/inertia.hpp"
#include "core/geometry/pose.hpp"
#include "core/geometry/profile.hpp"
#include "core/geometry/sheet.hpp"
#include "core/geometry/sphere_tree.hpp"

namespace carom {

/// An edge of a convex hull.
struct HullEdge {
  std::array<std::uint32_t, 2> vertices{};
  std::array<std::uint32_t, 2> faces{};
  std::array<Vec3, 2> inward;  ///< from the edge, across each face
  Vec3 along;                  ///< a unit vector
};

/// Eight edges: each one's unit direction, and that crossed with its two inward vectors.
struct alignas(32) EdgeBatch {
  SimdFloat3 along;
  std::array<SimdFloat3, 2> across;
};

/// A hull with at most this many vertices and faces is small: every one can be tried.
inline constexpr std::size_t kMaxSmallHull = 64;

struct Solid;
using SharedSolid = std::shared_ptr<const Solid>;

/// One solid, placed in the frame of another.
struct SolidPart {
  SharedSolid solid;
  Pose pose;
};

/// How a solid collides.
enum class SolidForm : std::uint8_t {
  Hull,      ///< as its surface, which is convex
  Revolved,  ///< as its profile, which is convex too
  Hollow,  ///< as its profile where that can be had exactly, and otherwise as its parts, which are
           ///< near it
  Compound,  ///< as its parts
  Facets,    ///< as each face of its surface
  Spheres,   ///< as the leaves of its tree
};

/// What a solid is made from.
struct SolidPlan {
  Polyhedron surface;  ///< that is drawn
  SolidForm form = SolidForm::Hull;
  std::optional<MassProperties> mass;  ///< if it is not the surface's
  Profile profile;
  std::vector<SolidPart> parts;
  std::shared_ptr<const Sheet> sheet;  ///< that its facets stand for
};

/// A shape with everything derived from it, centred on its centre of mass. Never changes, and so is
/// shared by all bodies of that shape.
struct Solid {
  /// With `leaves`, it collides as that many spheres at most. `name` says what it was made from.
  Solid(SolidPlan plan, int leaves, std::string made_from = {});
  Solid(Polyhedron convex, int leaves) : Solid(SolidPlan{std::move(convex)}, leaves) {}

  /// The vertex furthest along a direction.
  std::uint32_t support(const Vec3& direction) const;

  /// Appends the vertices that are at least `level` along a unit direction. Only for a mesh.
  void find_beyond(const Vec3& direction, double level, std::vector<std::uint32_t>& found) const;

  bool is_sphere() const { return form == SolidForm::Revolved && profile.is_sphere(); }
  /// Whether it has a tree round its faces: it is not convex, or has very many.
  bool is_mesh() const { return form != SolidForm::Spheres && !tree.empty(); }
  bool is_small_hull() const { return !edges.empty(); }

  std::string name;
  Polyhedron surface;
  std::vector<Vec3> normals;  ///< of faces
  IndexLists faces_at;        ///< of each vertex
  MassProperties mass;
  SolidForm form;
  Profile profile;
  std::vector<SolidPart> parts;
  std::shared_ptr<const Sheet> sheet;  ///< which round things meet in place of its facets
  SphereTree tree;                     ///< of its spheres, or round its facets
  Bounds bounds;                       ///< of what collides
  double radius = 0;                   ///< about the origin, of the same
  double width = 0;                    ///< the least of its bounds' sides

  // Only of a small hull.
  std::vector<HullEdge> edges;
  std::vector<EdgeBatch> edge_batches;
  std::vector<double> offsets;  ///< of each face's plane from the origin
  Vec3Soa packed_vertices;

 private:
  void search_facets(std::uint32_t node, const Vec3& direction,
                     std::pair<double, std::uint32_t>& best) const;
  std::uint32_t climb(std::uint32_t best, const Vec3& direction) const;
  void find_extent();
  void build_facet_tree();
  void tabulate_hull();

  std::array<std::uint32_t, 6> extremes_{};  ///< along −x, +x, −y and so on
  bool uses_avx2_ = has_avx2();
};

/// The corner after `vertex` in a face that has it.
inline std::uint32_t next_corner(std::span<const std::uint32_t> face, std::uint32_t vertex) {
  const auto next = std::ranges::find(face, vertex) + 1;
  return next == face.end() ? face.front() : *next;
}

}  // namespace carom
