#include "core/geometry/surface_feature.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

using Core = SurfaceFeature::Core;

double distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 along = to - from;
  const double share = std::clamp(dot(point - from, along) / squared(along), 0.0, 1.0);
  return distance(point, from + share * along);
}

/// Searches one part of an object, in the part's own frame.
class FeatureSearch {
 public:
  FeatureSearch(const Solid& solid, const Pose& frame, std::uint32_t part, const Vec3& point,
                double reach, std::vector<SurfaceFeature>& found)
      : solid_(solid),
        frame_(frame),
        part_(part),
        point_(frame.to_local(point)),
        reach_(reach),
        found_(found),
        first_(found.size()) {}

  void run() {
    if (solid_.form == SolidForm::Spheres || solid_.is_mesh()) return descend(0);
    if (solid_.profile.corners.empty())
      for (std::uint32_t face = 0; face < solid_.surface.faces.size(); ++face) search_face(face);
    for (std::size_t corner = 0; corner < solid_.profile.corners.size(); ++corner) {
      search_corner(corner);
      search_side(corner);
    }
  }

 private:
  SurfaceFeature& add(Core core, const Vec3& origin, const Vec3& axis) {
    return found_.emplace_back(SurfaceFeature{.core = core,
                                              .origin = frame_.to_world(origin),
                                              .axis = frame_.axes * axis,
                                              .size = solid_.radius,
                                              .part = part_});
  }

  void add_of_polyhedron(Core core, const Vec3& origin, const Vec3& axis, std::uint32_t index) {
    const auto is_same = [&](const SurfaceFeature& known) {
      return known.core == core && known.index == index;
    };
    if (std::ranges::any_of(std::span(found_).subspan(first_), is_same)) return;
    SurfaceFeature& added = add(core, origin, axis);
    std::tie(added.polyhedron, added.index, added.frame) = std::tuple(&solid_, index, frame_);
  }

  void descend(std::uint32_t index) {
    const SphereNode& node = solid_.tree[index];
    const double height = distance(point_, node.sphere.centre) - node.sphere.radius;
    if (height > reach_) return;
    if (!node.is_leaf()) {
      descend(node.first_child);
      descend(node.first_child + 1);
    } else if (solid_.is_mesh()) {
      search_face(node.leaf);
    } else if (height > -reach_) {
      SurfaceFeature& sphere = add(Core::Point, node.sphere.centre, {});
      std::tie(sphere.rounding, sphere.part) = std::pair(node.sphere.radius, part_ + index);
    }
  }

  void search_face(std::uint32_t face) {
    const std::vector<Vec3>& vertices = solid_.surface.vertices;
    const std::span<const std::uint32_t> corners = solid_.surface.faces[face];
    if (std::abs(dot(point_ - vertices[corners[0]], solid_.normals[face])) > reach_) return;
    add_of_polyhedron(Core::Plane, vertices[corners[0]], solid_.normals[face], face);
    std::uint32_t from = corners.back();
    for (const std::uint32_t to : corners) {
      if (distance(point_, vertices[to]) <= reach_)
        add_of_polyhedron(Core::Point, vertices[to], {}, to);
      if (from < to && distance_to_segment(point_, vertices[from], vertices[to]) <= reach_)
        add_edge(face, from, to);
      from = to;
    }
  }

  void add_edge(std::uint32_t face, std::uint32_t from, std::uint32_t to) {
    const Polyhedron& surface = solid_.surface;
    const Vec3 span = surface.vertices[to] - surface.vertices[from];
    const Vec3 along = normalize(span);
    SurfaceFeature& edge = add(Core::Line, surface.vertices[from], along);
    edge.extent = {0, length(span)};
    edge.fences[0] = frame_.axes * cross(solid_.normals[face], along);
    for (const std::uint32_t other : solid_.faces_at[to])
      if (next_corner(surface.faces[other], to) == from)
        edge.fences[1] = frame_.axes * cross(along, solid_.normals[other]);
  }

  /// The point, in the plane of the profile.
  Vec3 flat_point() const { return {length(Vec2(point_.x, point_.z)), point_.y, 0}; }
  Vec3 profile_corner(std::size_t index) const {
    return {solid_.profile.corners[index % solid_.profile.corners.size()], 0};
  }

  void search_corner(std::size_t index) {
    const Profile& profile = solid_.profile;
    const Vec3 corner = profile_corner(index);
    if (std::abs(distance(flat_point(), corner) - profile.rounding) >
        reach_ + kRimPolygonSag * corner.x)
      return;
    SurfaceFeature& added =
        add(corner.x > 0 ? Core::Circle : Core::Point, {0, corner.y, 0}, {0, 1, 0});
    std::tie(added.rounding, added.ring) = std::pair(profile.rounding, corner.x);
    added.extent = {corner.x, corner.x};
    for (const std::size_t side : {0, 1}) {
      const Vec3 next = profile_corner(index + (side == 0 ? 1 : profile.corners.size() - 1));
      added.fences[side] = unit_or(next - corner, Vec3(0));
      if (next.y == corner.y)
        added.extent = {std::min(added.extent.low, next.x), std::max(added.extent.high, next.x)};
    }
  }

  // A curved side is the envelope of the spheres that touch it and are centred on the axis.
  void search_side(std::size_t index) {
    const double rounding = solid_.profile.rounding;
    const Vec3 from = profile_corner(index);
    const Vec3 to = profile_corner(index + 1);
    if (from == to || (from.x + to.x == 0 && (rounding == 0 || to.y < from.y)) ||
        std::abs(distance_to_segment(flat_point(), from, to) - rounding) > reach_)
      return;
    const Vec2 outward = normalize(Vec2(to.y - from.y, from.x - to.x));
    if (outward.x == 0) {
      add(Core::Plane, {0, from.y, 0}, {0, outward.y, 0}).extent = {std::min(from.x, to.x),
                                                                    std::max(from.x, to.x)};
      return;
    }
    const auto centre_for = [&](const Vec3& end) { return end.y - end.x / outward.x * outward.y; };
    SurfaceFeature& side = add(Core::Line, {}, {0, 1, 0});
    side.slope = outward.y;
    side.rounding = from.x / outward.x + outward.y * centre_for(from) + rounding;
    side.extent = {std::min(centre_for(from), centre_for(to)),
                   std::max(centre_for(from), centre_for(to))};
  }

  const Solid& solid_;
  const Pose& frame_;
  std::uint32_t part_;
  Vec3 point_;
  double reach_;
  std::vector<SurfaceFeature>& found_;
  std::size_t first_;
};

/// Returns the number after those of the solid's parts.
std::uint32_t search_parts(const Solid& solid, const Pose& frame, std::uint32_t part,
                           const Vec3& point, double reach, std::vector<SurfaceFeature>& found) {
  if (solid.form == SolidForm::Compound) {
    for (const SolidPart& each : solid.parts)
      part = search_parts(*each.solid, frame.to_world(each.pose), part, point, reach, found);
    return part;
  }
  if (distance(point, frame.position) <= solid.radius + reach)
    FeatureSearch(solid, frame, part, point, reach, found).run();
  return part + 1 + static_cast<std::uint32_t>(solid.tree.size());
}

}  // namespace

double SurfaceFeature::bounds_margin(const Vec3& point) const {
  if (is(Core::Line)) {
    const double along = dot(point - origin, axis);
    return std::min(along - extent.low, extent.high - along) / size;
  }
  if (!is(Core::Plane) || size == kInfinity) return 1;
  if (polyhedron == nullptr) {
    const double out = length(across(point - origin, axis));
    return std::min(extent.low > 0 ? out - extent.low : size, extent.high - out) / size;
  }
  const std::vector<Vec3>& vertices = polyhedron->surface.vertices;
  const Vec3 local = frame.to_local(point);
  double least = size;
  std::uint32_t from = polyhedron->surface.faces[index].back();
  for (const std::uint32_t to : polyhedron->surface.faces[index]) {
    const Vec3& start = vertices[std::exchange(from, to)];
    const Vec3 inward = unit_or(cross(polyhedron->normals[index], vertices[to] - start), Vec3(0));
    least = std::min(least, dot(inward, local - start));
  }
  return least / size;
}

double SurfaceFeature::normal_margin(const Vec3& point, const Vec3& outward) const {
  double least = 1;
  const auto keep_from = [&](const Vec3& direction, const Vec3& normal) {
    if (direction != Vec3(0)) least = std::min(least, -dot(direction, normal));
  };
  if (is(Core::Point) && polyhedron != nullptr) {
    const Polyhedron& surface = polyhedron->surface;
    for (const std::uint32_t face : polyhedron->faces_at[index])
      keep_from(unit_or(surface.vertices[next_corner(surface.faces[face], index)] -
                            surface.vertices[index],
                        Vec3(0)),
                outward * frame.axes);
    return least;
  }
  const Vec3 out = unit_or(across(is(Core::Circle) ? point - origin : outward, axis), Vec3(0));
  for (const Vec3& fence : fences)
    keep_from(is(Core::Line) ? fence : fence.x * out + fence.y * axis, outward);
  return least;
}

SurfaceFeature SurfaceFeature::rim_point(const Vec3& direction) const {
  SurfaceFeature point = *this;
  point.core = Core::Point;
  point.origin += ring * unit_or(across(direction, axis), perpendicular(axis));
  point.fences = {};
  return point;
}

void find_features(const Collider& object, const Vec3& point, double reach,
                   std::vector<SurfaceFeature>& found) {
  if (object.is_half_space())
    found.push_back({.core = Core::Plane, .axis = {0, 0, 1}});
  else if (object.is_round())
    found.push_back({.rounding = object.radius, .size = object.radius});
  else
    search_parts(*object.solid, {}, 0, point, reach, found);
}

}  // namespace carom
