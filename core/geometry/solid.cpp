#include "core/geometry/solid.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// Up to here, trying every vertex is quicker than climbing.
constexpr std::size_t kFewVertices = 48;

template <class Indices>
std::uint32_t furthest(const std::vector<Vec3>& vertices, const Indices& among,
                       const Vec3& direction) {
  return *std::ranges::max_element(among, {},
                                   [&](std::uint32_t i) { return dot(vertices[i], direction); });
}

std::uint32_t furthest_of_all(const std::vector<Vec3>& vertices, const Vec3& direction) {
  std::uint32_t best = 0;
  double reach = -kInfinity;
  for (std::uint32_t i = 0; i < vertices.size();
       ++i) {  // with no branch, since none could be foreseen
    const double along = dot(vertices[i], direction);
    best += (i - best) & -static_cast<std::uint32_t>(along > reach);
    reach = along > reach ? along : reach;
  }
  return best;
}

}  // namespace

Solid::Solid(Polyhedron shape, int leaves, std::string made_from)
    : name(std::move(made_from)),
      surface(std::move(shape)),
      faces_at(surface.faces.inverted(surface.vertices.size())),
      mass(mass_properties(triangles_of(surface))) {
  for (Vec3& vertex : surface.vertices) bounds.include(vertex);
  if (length(mass.centre) >
      kCentredTolerance * length(bounds.size()))  // generated shapes are centred already, exactly
    for (Vec3& vertex : surface.vertices) vertex -= mass.centre;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
    normals.push_back(unit_or(surface.face_vector(face), Vec3(0, 1, 0)));
  for (int side = 0; side < 6; ++side)
    extremes_[side] = furthest_of_all(surface.vertices, axis_vector(side / 2, side % 2 * 2 - 1));
  if (leaves > 0) tree = build_sphere_tree(cover_with_spheres(triangles_of(surface), leaves));

  bounds = {};
  const auto include = [&](const Sphere& part) {
    bounds.include(part.centre, part.radius);
    radius = std::max(radius, length(part.centre) + part.radius);
  };
  for (const Vec3& vertex : surface.vertices) include({vertex, 0});
  for (const SphereNode& node : tree)
    if (node.is_leaf()) include(node.sphere);
  width = smallest(bounds.size());
  if (leaves == 0 &&
      std::max<std::size_t>(surface.vertices.size(), surface.faces.size()) <= kMaxSmallHull)
    tabulate_hull();
}

void Solid::tabulate_hull() {
  const std::vector<Vec3>& vertices = surface.vertices;
  packed_vertices = Vec3Soa(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) packed_vertices.set(i, vertices[i]);
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    offsets.push_back(dot(normals[face], vertices[surface.faces[face][0]]));
    for (const std::uint32_t from : surface.faces[face]) {
      const std::uint32_t to = next_corner(surface.faces[face], from);
      const Vec3 along = normalize(vertices[to] - vertices[from]);
      for (const std::uint32_t other : faces_at[to])
        if (from < to && next_corner(surface.faces[other], to) == from)
          edges.push_back({{from, to},
                           {face, other},
                           {cross(normals[face], along), cross(along, normals[other])},
                           along});
    }
  }
  edge_batches.resize((edges.size() + kFloatWidth - 1) / kFloatWidth);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    EdgeBatch& batch = edge_batches[i / kFloatWidth];
    batch.along.set(i % kFloatWidth, edges[i].along);
    for (std::size_t side = 0; side < 2; ++side)
      batch.across[side].set(i % kFloatWidth, cross(edges[i].along, edges[i].inward[side]));
  }
}

// On a convex surface, a vertex that no corner of its faces beats is the best of all.
std::uint32_t Solid::support(const Vec3& direction) const {
  const std::vector<Vec3>& vertices = surface.vertices;
  if (vertices.size() <= kFewVertices) return furthest_of_all(vertices, direction);
  std::uint32_t best = furthest(vertices, extremes_, direction);
  for (std::uint32_t from = ~0U; from != best;) {
    from = best;
    for (const std::uint32_t face : faces_at[from]) {
      const std::uint32_t corner = furthest(vertices, surface.faces[face], direction);
      if (dot(vertices[corner] - vertices[best], direction) > 0) best = corner;
    }
    if (dot(vertices[best], direction) <= dot(vertices[from], direction)) return from;
  }
  return best;
}

}  // namespace carom
