#include <map>
#include <unordered_map>

#include "core/base/disjoint_sets.hpp"
#include "core/geometry/polyhedron.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

using Corners = std::vector<std::uint32_t>;

/// The face to the left of each directed edge.
class EdgeFaces {
 public:
  explicit EdgeFaces(const Polyhedron& surface) : surface_(surface) {
    for_each([&](std::uint32_t face, std::uint32_t from, std::uint32_t to) {
      faces_.emplace(key(from, to), face);
    });
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::uint32_t face = 0; face < surface_.faces.size(); ++face) {
      std::uint32_t from = surface_.faces[face].back();
      for (const std::uint32_t to : surface_.faces[face]) visit(face, std::exchange(from, to), to);
    }
  }

  std::optional<std::uint32_t> across(std::uint32_t from, std::uint32_t to) const {
    const auto found = faces_.find(key(to, from));
    return found != faces_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// By Euler's formula: one piece, with no hole through it.
  bool is_like_a_sphere() const {
    return surface_.vertices.size() + surface_.faces.size() == faces_.size() / 2 + 2;
  }

 private:
  static std::uint64_t key(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{from} << 32U | to;
  }

  const Polyhedron& surface_;
  std::unordered_map<std::uint64_t, std::uint32_t> faces_;
};

/// The faces that lie in one plane; nothing if an edge is open or folds inward.
std::optional<DisjointSets> flat_patches(const Polyhedron& surface, const EdgeFaces& edges) {
  DisjointSets patches(surface.faces.size());
  bool is_convex = true;
  edges.for_each([&](std::uint32_t face, std::uint32_t from, std::uint32_t to) {
    const std::optional<std::uint32_t> other = edges.across(from, to);
    const Vec3 normal = normalize(surface.face_vector(face));
    const Vec3 next = other ? normalize(surface.face_vector(*other)) : -normal;
    if (distance(normal, next) < kCoplanarAngle)
      patches.join(face, *other);
    else
      is_convex = is_convex && other &&
                  dot(cross(normal, next), surface.vertices[to] - surface.vertices[from]) > 0;
  });
  return is_convex ? std::optional(patches) : std::nullopt;
}

/// Empty unless the edges make one loop.
Corners loop_of(const std::map<std::uint32_t, std::uint32_t>& next) {
  Corners loop{next.begin()->first};
  while (loop.size() <= next.size() && next.contains(loop.back()) &&
         next.at(loop.back()) != loop.front())
    loop.push_back(next.at(loop.back()));
  return loop.size() == next.size() ? loop : Corners();
}

/// Builds a surface from faces of another's vertices, each under a key.
template <class Key>
class SurfaceBuilder {
 public:
  explicit SurfaceBuilder(const Polyhedron& source)
      : result{.finish = source.finish}, source_(source) {}

  template <class KeyOf>
  void add_face(std::span<const std::uint32_t> corners, const KeyOf& key_of) {
    Corners face;
    for (const std::uint32_t corner : corners) {
      const auto [place, is_new] = places_.try_emplace(key_of(corner), result.vertices.size());
      if (is_new) result.vertices.push_back(source_.vertices[corner]);
      if (face.empty() || (face.back() != place->second && face.front() != place->second))
        face.push_back(place->second);
    }
    if (face.size() > 2) result.faces.add(face);
  }

  Polyhedron result;

 private:
  const Polyhedron& source_;
  std::map<Key, std::uint32_t> places_;
};

}  // namespace

Polyhedron welded(const Polyhedron& surface) {
  SurfaceBuilder<std::array<double, 3>> builder(surface);
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
    builder.add_face(surface.faces[face], [&](std::uint32_t i) {
      return std::array{surface.vertices[i].x, surface.vertices[i].y, surface.vertices[i].z};
    });
  return builder.result;
}

std::optional<Polyhedron> as_convex(const Polyhedron& surface) {
  const EdgeFaces edges(surface);
  std::optional<DisjointSets> patches =
      edges.is_like_a_sphere() ? flat_patches(surface, edges) : std::nullopt;
  if (!patches) return std::nullopt;
  std::map<std::uint32_t, std::map<std::uint32_t, std::uint32_t>> outlines;
  edges.for_each([&](std::uint32_t face, std::uint32_t from, std::uint32_t to) {
    if (patches->root(face) != patches->root(*edges.across(from, to)))
      outlines[patches->root(face)][from] = to;
  });
  SurfaceBuilder<std::uint32_t> builder(surface);
  for (const auto& [patch, next] : outlines) {
    const Corners loop = loop_of(next);
    if (loop.empty()) return std::nullopt;
    builder.add_face(loop, std::identity());
  }
  return builder.result;
}

}  // namespace carom
