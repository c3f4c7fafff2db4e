#include "core/geometry/polyhedron.hpp"

#include <numeric>

#include "core/base/math.hpp"

namespace carom {
namespace {

using Face = std::vector<std::uint32_t>;

/// Sweeps a profile of (radius, y) points, running upward on the outside, round the y axis.
/// A point on the axis makes one vertex; a first point off it, a flat base.
Polyhedron revolve(const std::vector<Vec2>& profile, int steps, bool is_loop, Finish finish) {
  Polyhedron surface{.finish = finish};
  std::vector<std::uint32_t> rings;
  for (const Vec2& point : profile) {
    rings.push_back(static_cast<std::uint32_t>(surface.vertices.size()));
    for (int step = 0; step < (point.x == 0 ? 1 : steps); ++step)
      surface.vertices.push_back(matrix_from_angles({0, 360.0 * step / steps, 0}) * Vec3(point, 0));
  }
  const auto vertex = [&](std::size_t ring, int step) {
    ring %= profile.size();
    return rings[ring] + (profile[ring].x == 0 ? 0 : step % steps);
  };
  if (!is_loop && profile[0].x != 0) {
    Face base(steps);
    for (int step = 0; step < steps; ++step) base[step] = vertex(0, steps - step);
    surface.faces.add(base);
  }
  for (std::size_t ring = 0; ring + (is_loop ? 0 : 1) < profile.size(); ++ring) {
    for (int step = 0; step < steps; ++step) {
      Face face{vertex(ring, step), vertex(ring, step + 1), vertex(ring + 1, step + 1),
                vertex(ring + 1, step)};
      face.erase(std::unique(face.begin(), face.end()), face.end());
      surface.faces.add(face);
    }
  }
  return surface;
}

/// Points on a circle about `centre`, by their angles in degrees from straight down.
void add_arc(std::vector<Vec2>& profile, const Vec2& centre, double radius, double from, double to,
             int pieces) {
  for (int i = 0; i <= pieces; ++i)
    profile.push_back(centre + Vec2(matrix_from_angles({0, 0, from + (to - from) * i / pieces}) *
                                    Vec3(0, -radius, 0)));
}

}  // namespace

IndexLists IndexLists::inverted(std::size_t count) const {
  IndexLists result;
  result.starts_.assign(count + 1, 0);
  for (const std::uint32_t item : items_) ++result.starts_[item + 1];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  result.items_.resize(items_.size());
  std::vector<std::uint32_t> next = result.starts_;
  for (std::uint32_t list = 0; list < size(); ++list)
    for (const std::uint32_t item : (*this)[list]) result.items_[next[item]++] = list;
  return result;
}

Vec3 Polyhedron::face_vector(std::uint32_t face) const {
  const std::span<const std::uint32_t> corners = faces[face];
  const Vec3& first = vertices[corners[0]];
  Vec3 sum;
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum += cross(vertices[corners[i - 1]] - first, vertices[corners[i]] - first);
  return sum;
}

std::vector<Triangle> triangles_of(const Polyhedron& surface) {
  std::vector<Triangle> triangles;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    const std::span<const std::uint32_t> corners = surface.faces[face];
    for (std::size_t i = 2; i < corners.size(); ++i)
      triangles.push_back({surface.vertices[corners[0]], surface.vertices[corners[i - 1]],
                           surface.vertices[corners[i]]});
  }
  return triangles;
}

Polyhedron box_surface(const Vec3& size) {
  Polyhedron surface;
  for (int corner = 0; corner < 8; ++corner)
    surface.vertices.push_back((Vec3(corner % 2, corner / 2 % 2, corner / 4) - 0.5) * size);
  for (const Face& face :
       {Face{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}})
    surface.faces.add(face);
  return surface;
}

Polyhedron tetrahedron_surface(double height) {
  Polyhedron surface = cone_surface(height / std::numbers::sqrt2, height, 3);
  surface.finish = Finish::Flat;
  return surface;
}

Polyhedron cone_surface(double radius, double height, int steps) {
  return revolve({{radius, -height / 4}, {0, 0.75 * height}}, steps, false, Finish::Pointed);
}

// An even number of stacks puts a ring on the equator, so the sphere is full size along x.
Polyhedron sphere_surface(double radius, int steps) {
  std::vector<Vec2> profile;
  add_arc(profile, {}, radius, 0, 180, 2 * ((steps + 3) / 4));
  return revolve(profile, steps, false, Finish::Smooth);
}

Polyhedron torus_surface(double radius, double tube, int steps) {
  std::vector<Vec2> profile;
  add_arc(profile, {radius, 0}, tube, 0, 360, 4 * ((steps + 7) / 8));
  profile.pop_back();
  return revolve(profile, steps, true, Finish::Smooth);
}

Polyhedron dumbbell_surface(double length, double radius, double bar, int steps) {
  const double neck = math::asin(bar / radius) / kDegree;
  std::vector<Vec2> profile;
  add_arc(profile, {0, -length / 2}, radius, 0, 180 - neck, (steps + 1) / 2);
  add_arc(profile, {0, length / 2}, radius, neck, 180, (steps + 1) / 2);
  profile.back().x = 0;
  return revolve(profile, steps, false, Finish::Creased);
}

Polyhedron cylinder_surface(double radius, double height, double bore, int steps) {
  return revolve(
      {{bore, -height / 2}, {radius, -height / 2}, {radius, height / 2}, {bore, height / 2}}, steps,
      bore > 0, Finish::Creased);
}

Polyhedron capsule_surface(double radius, double height, int steps) {
  std::vector<Vec2> profile;
  add_arc(profile, {0, -height / 2}, radius, 0, 90, (steps + 3) / 4);
  add_arc(profile, {0, height / 2}, radius, 90, 180, (steps + 3) / 4);
  return revolve(profile, steps, false, Finish::Smooth);
}

Polyhedron rectangle_surface(const Vec2& size) {
  const Vec2 half = size / 2.0;
  Polyhedron surface{
      {{-half.x, -half.y, 0}, {half.x, -half.y, 0}, {half.x, half.y, 0}, {-half.x, half.y, 0}}};
  for (const Face& face : {Face{0, 1, 2, 3}, {3, 2, 1, 0}}) surface.faces.add(face);
  return surface;
}

}  // namespace carom
