// The separating axis theorem (Gottschalk, 1996): two convex hulls are apart if and only if they
// are apart along a face normal of one, or along the cross product of an edge of each.

#include "core/geometry/separating_axis.hpp"

#include <bit>
#include <cstring>

#include "core/geometry/tolerances.hpp"

namespace carom {

namespace {

// Two edges span a face of the Minkowski difference only if their common normal leaves each hull
// there, which is when it points away from both faces at each edge.
void offer_edges(const HullEdge& a, const HullEdge& b, const Vec3& apart, SeparatingAxis& best) {
  const Vec3 normal = cross(a.along, b.along);
  const Vec2 into_a(dot(normal, a.inward[0]), dot(normal, a.inward[1]));
  const Vec2 into_b(dot(normal, b.inward[0]), dot(normal, b.inward[1]));
  const double sign = into_a.x + into_a.y - into_b.x - into_b.y > 0 ? 1 : -1;
  if (squared(normal) <= kParallelEdges ||
      std::min({sign * into_a.x, sign * into_a.y, -sign * into_b.x, -sign * into_b.y}) < 0)
    return;
  const double scale = sign / length(normal);
  if (const double gap = scale * dot(apart, normal); gap > best.gap)
    best = {scale * normal,
            gap,
            {a.faces[sign * into_a.x < sign * into_a.y ? 0 : 1],
             b.faces[sign * into_b.x > sign * into_b.y ? 0 : 1]}};
}

/// The same test roughly, for one edge against eight. `probe` is its direction, and its inward
/// vectors crossed with that.
[[gnu::always_inline]] inline std::uint32_t possible_pairs(const std::array<glm::vec3, 3>& probe,
                                                           const EdgeBatch& batch) {
  const std::array<SimdFloat, 4> into{dot(batch.along, probe[1]), dot(batch.along, probe[2]),
                                      -dot(batch.across[0], probe[0]),
                                      -dot(batch.across[1], probe[0])};
  SimdFloat least = into[0];
  SimdFloat most = into[0];
  for (std::size_t i = 1; i < into.size(); ++i) {
    least = into[i] < least ? into[i] : least;
    most = into[i] > most ? into[i] : most;
  }
  return positive_lanes((least > -most ? least : -most) + kSinglePrecision);
}

}  // namespace

SeparatingAxis SeparatingAxisTest::face_axis(int side, std::uint32_t face) const {
  const Convex& hull = *sides_[side].hull;
  SeparatingAxis axis{(side == 0 ? -1.0 : 1.0) * (hull.pose.axes * hull.part.hull->normals[face]),
                      sides_[side].gaps[face]};
  axis.faces[side] = face;
  return axis;
}

// The vertices are padded with the origin, which lies inside the hull and so changes nothing.
SeparatingAxis SeparatingAxisTest::best_face(int side, double margin) {
  const Convex& own = *sides_[side].hull;
  const Convex& other = *sides_[1 - side].hull;
  const Solid& hull = *own.part.hull;
  const Mat3 turn = transpose(own.pose.axes) * other.pose.axes;
  const SimdVec3 shift = splat(own.pose.to_local(other.pose.position));
  const std::size_t batches =
      (other.part.hull->packed_vertices.size() + kSimdWidth - 1) / kSimdWidth;
  std::array<std::array<SimdDouble, 3>, kMaxSmallHull / kSimdWidth> points;
  std::array<SimdMask, kMaxSmallHull / kSimdWidth> outcodes;
  for (std::size_t i = 0; i < batches; ++i) {
    const SimdVec3 local = other.part.hull->packed_vertices.simd().load(i * kSimdWidth);
    const SimdVec3 point =
        shift + local.x * splat(turn[0]) + local.y * splat(turn[1]) + local.z * splat(turn[2]);
    points[i] = {point.x, point.y, point.z};
    outcodes[i] = SimdMask{};
  }
  std::array<double, kMaxSmallHull>& gaps = sides_[side].gaps;
  std::uint32_t best = 0;
  for (std::uint32_t face = 0; face < hull.offsets.size(); ++face) {
    const SimdVec3 normal = splat(hull.normals[face]);
    SimdDouble lowest = splat(kInfinity);
    for (std::size_t i = 0; i < batches; ++i) {
      const SimdDouble height = dot(normal, {points[i][0], points[i][1], points[i][2]});
      lowest = simd_min(height, lowest);
      outcodes[i] |= (height > hull.offsets[face] + margin) & (std::int64_t{1} << face);
    }
    gaps[face] = std::min(std::min(lowest[0], lowest[1]), std::min(lowest[2], lowest[3])) -
                 hull.offsets[face];
    if (gaps[face] > margin) return face_axis(side, face);
    best = gaps[face] > gaps[best] ? face : best;
  }
  for (std::size_t i = 0; i < batches; ++i)
    std::memcpy(&sides_[side].outcodes[i * kSimdWidth], &outcodes[i], sizeof(SimdMask));
  return face_axis(side, best);
}

// Works in the frame of the hull with more edges, whose table rules out most of them at once.
SeparatingAxis SeparatingAxisTest::best_edges(bool culls) const {
  const int side =
      sides_[0].hull->part.hull->edges.size() <= sides_[1].hull->part.hull->edges.size() ? 0 : 1;
  const Convex& own = *sides_[side].hull;
  const Convex& other = *sides_[1 - side].hull;
  const Solid& fixed = *other.part.hull;
  const Pose pose{other.pose.to_local(own.pose.position),
                  transpose(other.pose.axes) * own.pose.axes};
  const auto is_culled = [&](int against, const HullEdge& edge) {
    return culls && (sides_[against].outcodes[edge.vertices[0]] &
                     sides_[against].outcodes[edge.vertices[1]]) != 0;
  };
  SeparatingAxis best;
  for (const HullEdge& local : own.part.hull->edges) {
    if (is_culled(1 - side, local)) continue;
    const HullEdge a{local.vertices,
                     local.faces,
                     {pose.axes * local.inward[0], pose.axes * local.inward[1]},
                     pose.axes * local.along};
    const Vec3 start = pose.to_world(own.part.hull->surface.vertices[a.vertices[0]]);
    const std::array<glm::vec3, 3> probe{a.along, cross(a.inward[0], a.along),
                                         cross(a.inward[1], a.along)};
    for (std::size_t batch = 0; batch < fixed.edge_batches.size(); ++batch) {
      for (std::uint32_t lanes = possible_pairs(probe, fixed.edge_batches[batch]); lanes != 0;
           lanes &= lanes - 1) {
        const std::size_t index = batch * kFloatWidth + std::countr_zero(lanes);
        if (index < fixed.edges.size() && !is_culled(side, fixed.edges[index]))
          offer_edges(a, fixed.edges[index],
                      start - fixed.surface.vertices[fixed.edges[index].vertices[0]], best);
      }
    }
  }
  best.normal = (side == 0 ? 1.0 : -1.0) * (other.pose.axes * best.normal);
  if (side == 1) std::swap(best.faces[0], best.faces[1]);
  return best;
}

SeparatingAxis SeparatingAxisTest::find(const Convex& a, const Convex& b, double margin,
                                        double bias) {
  sides_[0].hull = &a;
  sides_[1].hull = &b;
  return uses_avx2_ ? search_avx2(margin, bias) : search(margin, bias);
}

CAROM_AVX2 SeparatingAxis SeparatingAxisTest::search_avx2(double margin, double bias) {
  return search(margin, bias);
}

SeparatingAxis SeparatingAxisTest::search(double margin, double bias) {
  SeparatingAxis best;
  for (const int side : {1, 0}) {
    SeparatingAxis face = best_face(side, margin);
    if (face.gap > margin) return face;
    if (face.gap > best.gap + bias) best = face;
  }
  SeparatingAxis edges = best_edges(true);
  // An edge well outside the other hull cannot touch it, but it may be what proves them apart.
  if (std::max(best.gap, edges.gap) < -std::max(margin, bias)) edges = best_edges(false);
  return edges.gap > std::min(best.gap + bias, margin) ? edges : best;
}

std::optional<SeparatingAxis> SeparatingAxisTest::sliding_axis(const SeparatingAxis& best,
                                                               const Vec3& velocity,
                                                               double tolerance) const {
  const double closing = -dot(velocity, best.normal);
  if (!(closing > kSeamClosingShare * length(velocity))) return std::nullopt;
  std::optional<SeparatingAxis> found;
  double slowest = kSeamClosingShare * closing;
  for (const int side : {1, 0}) {
    for (std::uint32_t face = 0; face < sides_[side].hull->part.hull->offsets.size(); ++face) {
      if (std::abs(sides_[side].gaps[face]) > tolerance) continue;
      const SeparatingAxis axis = face_axis(side, face);
      if (const double speed = std::abs(dot(velocity, axis.normal)); speed < slowest)
        std::tie(slowest, found) = std::pair(speed, axis);
    }
  }
  return found;
}

}  // namespace carom
