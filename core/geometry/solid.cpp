#include "core/geometry/solid.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// Up to here, trying every vertex is quicker than climbing.
constexpr std::size_t kFewVertices = 48;
constexpr std::size_t kFewFacetVertices = 400;
/// A finer hull rolls over more than one ring of faces at a time.
constexpr std::size_t kMostHullVertices = 1000;

template <class Indices>
std::uint32_t furthest(const std::vector<Vec3>& vertices, const Indices& among,
                       const Vec3& direction) {
  return *std::ranges::max_element(among, {},
                                   [&](std::uint32_t i) { return dot(vertices[i], direction); });
}

/// The same as the next, four at a time. They are padded with the origin, which is never furthest.
CAROM_AVX2 std::uint32_t furthest_with_avx2(const Vec3Soa& vertices, const Vec3& direction) {
  const SimdVec3 along = splat(direction);
  SimdDouble indices{0, 1, 2, 3};
  SimdDouble best = indices;
  SimdDouble reach = dot(vertices.simd().load(0), along);
  for (std::size_t first = kSimdWidth; first < vertices.size(); first += kSimdWidth) {
    const SimdDouble next = dot(vertices.simd().load(first), along);
    indices += static_cast<double>(kSimdWidth);
    best = next > reach ? indices : best;
    reach = simd_max(next, reach);
  }
  const auto halves = [](const SimdDouble& x) { return __builtin_shufflevector(x, x, 2, 3, 0, 1); };
  const auto pairs = [](const SimdDouble& x) { return __builtin_shufflevector(x, x, 1, 0, 3, 2); };
  SimdDouble most = simd_max(reach, halves(reach));
  most = simd_max(most, pairs(most));
  best = reach < most ? splat(kMaxSmallHull) : best;
  best = simd_min(best, halves(best));
  return static_cast<std::uint32_t>(simd_min(best, pairs(best))[0]);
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

Solid::Solid(SolidPlan plan, int leaves, std::string made_from)
    : name(std::move(made_from)),
      surface(std::move(plan.surface)),
      faces_at(surface.faces.inverted(surface.vertices.size())),
      mass(plan.mass ? *plan.mass : mass_properties(triangles_of(surface))),
      form(leaves > 0 ? SolidForm::Spheres : plan.form),
      profile(std::move(plan.profile)),
      parts(std::move(plan.parts)),
      sheet(std::move(plan.sheet)) {
  for (Vec3& vertex : surface.vertices) bounds.include(vertex);
  if (length(mass.centre) >
      kCentredTolerance * length(bounds.size())) {  // generated shapes are centred already, exactly
    for (Vec3& vertex : surface.vertices) vertex -= mass.centre;
    for (SolidPart& part : parts) part.pose.position -= mass.centre;
  }
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
    normals.push_back(unit_or(surface.face_vector(face), Vec3(0, 1, 0)));
  for (int side = 0; side < 6; ++side)
    extremes_[side] = furthest_of_all(surface.vertices, axis_vector(side / 2, side % 2 * 2 - 1));
  if (leaves > 0) tree = build_sphere_tree(cover_with_spheres(triangles_of(surface), leaves));

  if (form == SolidForm::Facets ||
      (form == SolidForm::Hull && surface.vertices.size() > kMostHullVertices))
    build_facet_tree();
  find_extent();
  if (form == SolidForm::Hull &&
      std::max<std::size_t>(surface.vertices.size(), surface.faces.size()) <= kMaxSmallHull)
    tabulate_hull();
}

void Solid::build_facet_tree() {
  std::vector<Sphere> leaves;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    Bounds around;
    for (const std::uint32_t corner : surface.faces[face]) around.include(surface.vertices[corner]);
    leaves.push_back(around.enclosing_sphere());
  }
  tree = build_sphere_tree(leaves);
}

void Solid::find_extent() {
  bounds = {};
  const auto include = [&](const Sphere& part) {
    bounds.include(part.centre, part.radius);
    radius = std::max(radius, length(part.centre) + part.radius);
  };
  for (const Vec3& vertex : surface.vertices) include({vertex, 0});
  for (const SphereNode& node : tree)
    if (node.is_leaf() && form == SolidForm::Spheres) include(node.sphere);
  for (const Vec2& corner : profile.corners)
    for (const Vec3& out : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)})
      include({revolved(corner, out), profile.rounding});
  for (std::size_t i = 0; form == SolidForm::Compound && i < parts.size();
       ++i) {  // smooth ones bulge past their facets
    const auto& [solid, pose] = parts[i];
    radius = std::max(radius, length(pose.position) + solid->radius);
    for (int corner = 0; corner < 8; ++corner)
      bounds.include(pose.to_world(mix(solid->bounds.low, solid->bounds.high,
                                       Vec3(corner % 2, corner / 2 % 2, corner / 4))));
  }
  width = sheet ? 0 : smallest(bounds.size());
  if (!sheet) return;
  constexpr double kBulge = 0.01;  // of its size: how far it may lie outside its facets
  const double bulge = kBulge * length(bounds.size());
  bounds = {bounds.low - bulge, bounds.high + bulge};
  radius += bulge;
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

std::uint32_t Solid::support(const Vec3& direction) const {
  const std::vector<Vec3>& vertices = surface.vertices;
  if (uses_avx2_ && is_small_hull() && vertices.size() <= kFewVertices)
    return furthest_with_avx2(packed_vertices, direction);
  if (vertices.size() <= (form == SolidForm::Facets ? kFewFacetVertices : kFewVertices))
    return furthest_of_all(vertices, direction);
  std::uint32_t best = climb(furthest(vertices, extremes_, direction), direction);
  if (form != SolidForm::Facets) return best;
  const Vec3 unit = unit_or(direction, Vec3(0, 1, 0));
  std::pair found{dot(vertices[best], unit), best};
  search_facets(0, unit, found);
  return found.second;
}

// Branch and bound, the more promising child first.
void Solid::search_facets(std::uint32_t node, const Vec3& direction,
                          std::pair<double, std::uint32_t>& best) const {
  const auto bound = [&](std::uint32_t each) {
    return dot(tree[each].sphere.centre, direction) + tree[each].sphere.radius;
  };
  if (tree[node].is_leaf()) {
    for (const std::uint32_t corner : surface.faces[tree[node].leaf])
      best = std::max(best, {dot(surface.vertices[corner], direction), corner});
    return;
  }
  const std::uint32_t first = tree[node].first_child;
  const std::array bounds_of{bound(first), bound(first + 1)};
  const std::uint32_t better = bounds_of[1] > bounds_of[0] ? 1 : 0;
  for (const std::uint32_t child : {better, 1 - better})
    if (bounds_of[child] > best.first) search_facets(first + child, direction, best);
}

void Solid::find_beyond(const Vec3& direction, double level,
                        std::vector<std::uint32_t>& found) const {
  const auto offer = [&](std::uint32_t vertex) {
    if (dot(surface.vertices[vertex], direction) >= level) found.push_back(vertex);
  };
  for (std::vector<std::uint32_t> open{0}; !open.empty();) {
    const SphereNode& node = tree[open.back()];
    open.pop_back();
    if (dot(node.sphere.centre, direction) + node.sphere.radius < level) continue;
    if (node.is_leaf()) {
      for (const std::uint32_t corner : surface.faces[node.leaf])
        if (faces_at[corner][0] == node.leaf) offer(corner);
    } else {
      open.insert(open.end(), {node.first_child, node.first_child + 1});
    }
  }
}

// On a convex surface, a vertex that no corner of its faces beats is the best of all.
std::uint32_t Solid::climb(std::uint32_t best, const Vec3& direction) const {
  const std::vector<Vec3>& vertices = surface.vertices;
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
