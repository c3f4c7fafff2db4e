#include <cassert>

#include "core/geometry/convex.hpp"
#include "core/geometry/features.hpp"
#include "core/geometry/tolerances.hpp"

// The distance between convex parts by GJK (Gilbert, Johnson and Keerthi, 1988): the point of their
// Minkowski difference a − b that is nearest the origin, found on a simplex of support points.

namespace carom {
namespace {

struct SupportPoint {
  Vec3 difference;
  Vec3 on_a;
  std::array<std::uint32_t, 2> of_parts{};
};

/// One to three corners, and the point of their hull that is nearest the origin.
struct Simplex {
  std::array<SupportPoint, 3> corners;
  int count = 0;
  SupportPoint nearest{Vec3(kInfinity), {}};
};

/// The point of a segment or a triangle that is nearest the origin, and the weights of all its
/// corners but the first. It is infinitely far if it is not within them.
struct Foot {
  Vec3 point{kInfinity};
  double s = 0;
  double t = 0;
};

Foot on_segment(const Vec3& p, const Vec3& q) {
  const Vec3 edge = q - p;
  const double along = -dot(p, edge);
  const double span = squared(edge);
  if (!(along > 0 && along <= span)) return {};
  return {cross(edge, cross(p, edge)) * (1 / span), 0, along / span};
}

Foot on_triangle(const Vec3& p, const Vec3& q, const Vec3& r) {
  const Vec3 u = q - p;
  const Vec3 v = r - p;
  const Vec3 normal = cross(u, v);
  const double area = squared(normal);
  const Vec3 side = cross(p, normal);
  const double s = dot(v, side);
  const double t = -dot(u, side);
  if (s < 0 || t < 0 || s + t > area || area <= kDegenerateTriangle * squared(u) * squared(v))
    return {};
  return {normal * (dot(p, normal) / area), s / area, t / area};
}

/// Makes a simplex the nearest of the faces, edges and corner that a new corner makes with it.
/// Returns false, and leaves it, if that is not within `limit` of the origin, squared.
bool extend(Simplex& simplex, const SupportPoint& corner, double limit = kInfinity) {
  constexpr int kNone = -1;
  std::array<SupportPoint, 3>& old = simplex.corners;
  Foot best{corner.difference};
  double least = squared(best.point);
  std::pair kept{kNone, kNone};
  const auto offer = [&](const Foot& foot, int first, int second) {
    if (const double span = squared(foot.point); span <= least)
      std::tie(best, least, kept) = std::tuple(foot, span, std::pair(first, second));
  };
  for (int i = 0; i < simplex.count; ++i)
    offer(on_segment(old[i].difference, corner.difference), i, kNone);
  for (int i = 0; i < simplex.count; ++i)
    for (int j = i + 1; j < simplex.count; ++j)
      offer(on_triangle(old[i].difference, old[j].difference, corner.difference), i, j);
  if (least >= limit) return false;
  simplex.count = 0;
  for (const int index : {kept.first, kept.second})
    if (index != kNone) old[simplex.count++] = old[index];
  old[simplex.count++] = corner;
  simplex.nearest = {best.point, old[0].on_a + best.t * (corner.on_a - old[0].on_a)};
  if (simplex.count == 3) simplex.nearest.on_a += best.s * (old[1].on_a - old[0].on_a);
  return true;
}

/// Works between the parts' cores, measuring from b's origin.
class Gjk {
 public:
  Gjk(const Convex& a, const Convex& b, double tolerance = 0)
      : a_(a),
        b_(b),
        offset_(a.pose.position - b.pose.position),
        size_(std::min(a.size(), b.size())),
        tolerance_(std::max(tolerance, kGjkTolerance * size_)) {}

  ContactPoint find(const Vec3& guess) const {
    ContactPoint best = refine(guess == Vec3(0) ? unit_or(offset_, Vec3(0, 1, 0)) : guess);
    if (best.gap > (guess == Vec3(0) ? -kAmbiguousOverlap : -kAmbiguousOverlapWithGuess) * size_)
      return best;
    // The climb can end on the wrong side of a deep overlap, so try each side of both.
    for (int side = 0; side < 12; ++side) {
      const ContactPoint other =
          refine((side < 6 ? a_ : b_).pose.axes[side % 3] * (side % 2 * 2.0 - 1));
      if (other.gap > best.gap) best = other;
    }
    return best;
  }

  /// Nothing if they are too close to tell without `find`.
  std::optional<ContactPoint> follow(const Vec3& guess, SimplexCache& cache) const {
    Simplex simplex;
    for (int i = 0; i < cache.count; ++i) extend(simplex, corner_at(cache.corners[i], {}));
    if (simplex.count == 0) extend(simplex, lowest_along(guess == Vec3(0) ? offset_ : guess, {}));
    const double reach = close_in(simplex, {}, kRoughDistanceShare);
    cache.count = simplex.count;
    for (int i = 0; i < simplex.count; ++i) cache.corners[i] = simplex.corners[i].of_parts;
    const double span = length(simplex.nearest.difference);
    if (!(reach > kFollowedClearance * size_ * span)) return std::nullopt;
    return ContactPoint{simplex.nearest.on_a, simplex.nearest.difference / span, reach / span};
  }

 private:
  SupportPoint corner_at(const std::array<std::uint32_t, 2>& corners, const Vec3& lift) const {
    const Vec3 on_a = offset_ + a_.arm_to(corners[0]);
    return {on_a + lift - b_.arm_to(corners[1]), on_a, corners};
  }
  SupportPoint lowest_along(const Vec3& normal, const Vec3& lift) const {
    if (std::max(a_.part.kind, b_.part.kind) < Part::Kind::Revolved)
      return corner_at({a_.support(-normal), b_.support(normal)}, lift);
    const Vec3 on_a = offset_ + a_.support_arm(-normal);
    return {on_a + lift - b_.support_arm(normal), on_a};
  }
  double gap_along(const Vec3& normal) const {
    return dot(lowest_along(normal, {}).difference, normal);
  }

  /// Improves a simplex until it is the nearest, or within a `share` of that while well apart.
  /// Returns the gap along its nearest point, times that point's length.
  double close_in(Simplex& simplex, const Vec3& lift, double share) const {
    for (int round = 0;; ++round) {
      const Vec3 point = simplex.nearest.difference;
      const SupportPoint corner = lowest_along(point, lift);
      const double reach = dot(point, corner.difference);
      const double span = length(point);
      const double allowed = std::max(span > kWellApart * size_ ? share * span : 0, tolerance_);
      if (squared(point) - reach <= allowed * span || round == 64 ||
          !extend(simplex, corner, squared(point)))
        return reach;
    }
  }

  /// The nearest points once `a` has been moved by `lift`; the gap is that without the move.
  ContactPoint nearest(const Vec3& start, const Vec3& lift) const {
    Simplex simplex;
    extend(simplex, lowest_along(start, lift));
    close_in(simplex, lift, 0);
    const Vec3 normal = unit_or(simplex.nearest.difference, start);
    return {simplex.nearest.on_a, normal, gap_along(normal)};
  }

  /// The method needs the parts apart. Lifting `a` clear along a normal, it finds a new normal
  /// along which the overlap is no deeper, and repeating that climbs to the shallowest.
  ContactPoint refine(const Vec3& normal) const {
    const double clearance = std::max(kGjkClearance * size_, kClearanceInTolerances * tolerance_);
    const double progress = std::max(kGjkProgress * size_, tolerance_);
    ContactPoint best{{}, normal, gap_along(normal)};
    if (best.gap < -100 * clearance) {  // an old normal may no longer separate parts that are apart
      ContactPoint plain = nearest(normal, {});
      if (plain.gap > clearance) return plain;
      if (plain.gap > best.gap) best = plain;
    }
    for (int round = 0; round < 16; ++round) {
      const double lift = std::max(0.0, clearance - best.gap);
      const ContactPoint next = nearest(best.normal, lift * best.normal);
      const bool is_better = next.gap > best.gap + progress;
      if (next.gap >= best.gap - progress)
        best = next;
      else
        best.position = next.position;
      if (lift == 0 || !is_better) break;
    }
    return best;
  }

  const Convex& a_;
  const Convex& b_;
  Vec3 offset_;
  double size_;
  double tolerance_;
};

/// In the plane through the axis and the point. Its position is the point's.
ContactPoint from_profile(const Vec3& point, const Convex& solid) {
  const Vec3 local = solid.pose.to_local(point);
  const Vec3 out = radial(local);
  const Profile::Nearest nearest = solid.part.hull->profile.nearest_to({dot(local, out), local.y});
  return {point, solid.pose.axes * revolved(nearest.normal, out), nearest.distance};
}

bool is_mesh(const Convex& shape) {
  return shape.is(Part::Kind::Hull) && shape.part.hull->is_mesh();
}

/// A mesh's support is slow to find, and over the face of a table one is enough. The point is the
/// mesh's.
std::optional<ContactPoint> over_a_face(const Convex& mesh, const Convex& table) {
  if (!is_mesh(mesh) || !table.is(Part::Kind::Hull) || !table.part.hull->is_small_hull())
    return std::nullopt;
  const Solid& hull = *table.part.hull;
  const std::uint32_t face = face_below(hull, table.pose.to_local(mesh.pose.position));
  const Vec3 normal = table.pose.axes * hull.normals[face];
  const Vec3 lowest = mesh.pose.position + mesh.support_arm(-normal);
  const double gap = dot(table.pose.to_local(lowest), hull.normals[face]) - hull.offsets[face];
  if (gap < -kShallowOverlap * std::min(mesh.size(), table.size()) ||
      !lies_over(hull, face, table.pose.to_local(lowest)))
    return std::nullopt;
  return ContactPoint{lowest, normal, gap};
}

ContactPoint reversed(const ContactPoint& point) {
  return {point.position - point.gap * point.normal, -point.normal, point.gap};
}

/// The same as `separation`, between the cores, with the point on a's.
ContactPoint core_separation(const Convex& a, const Convex& b, const Vec3& guess,
                             double tolerance) {
  if (b.is(Part::Kind::HalfSpace)) {
    const Vec3& normal = b.pose.axes[2];
    const Vec3 lowest = a.pose.position + a.support_arm(-normal);
    return {lowest, normal, dot(lowest - b.pose.position, normal)};
  }
  if (a.is(Part::Kind::Sphere) && b.is(Part::Kind::Sphere)) {
    const Vec3 centre = a.pose.to_world(a.part.sphere.centre);
    const Vec3 apart = centre - b.pose.to_world(b.part.sphere.centre);
    return {centre, unit_or(apart, Vec3(1, 0, 0)), length(apart)};
  }
  if (a.is(Part::Kind::Sphere) && b.is(Part::Kind::Revolved))
    return from_profile(a.pose.to_world(a.part.sphere.centre), b);
  if (b.is(Part::Kind::Sphere) && a.is(Part::Kind::Revolved))
    return reversed(from_profile(b.pose.to_world(b.part.sphere.centre), a));
  if (const std::optional<ContactPoint> found = over_a_face(a, b)) return *found;
  if (const std::optional<ContactPoint> found = over_a_face(b, a)) return reversed(*found);
  ContactPoint cores = Gjk(a, b, tolerance).find(guess);
  cores.position = b.is(Part::Kind::Sphere)
                       ? b.pose.to_world(b.part.sphere.centre) + cores.gap * cores.normal
                       : cores.position + b.pose.position;
  return cores;
}

}  // namespace

ContactPoint separation(const Convex& a, const Convex& b, const Vec3& guess, double tolerance) {
  assert(!a.is(Part::Kind::HalfSpace));
  const ContactPoint cores = core_separation(a, b, guess, tolerance);
  return {cores.position - a.part.sphere.radius * cores.normal, cores.normal,
          cores.gap - a.part.sphere.radius - b.part.sphere.radius};
}

ContactPoint separation(const Convex& a, const Convex& b, const Vec3& guess, SimplexCache& cache) {
  if (a.is(Part::Kind::Hull) && b.is(Part::Kind::Hull) && !is_mesh(a) && !is_mesh(b))
    if (const std::optional<ContactPoint> found = Gjk(a, b).follow(guess, cache))
      return {found->position + b.pose.position, found->normal, found->gap};
  return separation(a, b, guess);
}

}  // namespace carom
