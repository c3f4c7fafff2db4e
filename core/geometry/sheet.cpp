// A centre p has its foot q on the profile c(s) where (p − c)·c′ = 0, in the profile's own plane.
// As p moves at v, the foot moves at ṡ = v·c′ / (|c′|² − (p − c)·c″) along the profile, and keeps
// abreast of p across it. The normal n = (p − q)/|p − q| then turns at (v − q̇)/|p − q|, less the
// part along itself.

#include "core/geometry/sheet.hpp"

#include <algorithm>

#include "core/base/math.hpp"
#include "core/geometry/profile.hpp"

namespace carom {
namespace {

/// A centre is on the axis within this share of its distance from the sheet.
constexpr double kOnSheetAxis = 1e-4;
constexpr int kSheetSectors = 64;
/// Of its facets' shell, as a share of its size.
constexpr double kShellThickness = 1e-7;

}  // namespace

Sheet::Sheet(std::shared_ptr<const SmoothCurve> profile, std::optional<double> width,
             bool is_in_planar_scene)
    : profile_(std::move(profile)), width_(width), takes_wheels_(is_in_planar_scene && width) {
  for (const CurvePoint& at : profile_->outline()) {
    top_curvature_ =
        std::max(top_curvature_, length(cross(at.tangent(), at.second)) / squared(at.first));
    if (!width_ && at.point.x != 0)
      top_curvature_ = std::max(top_curvature_, std::abs(at.tangent().y / at.point.x));
  }
}

Vec3 Sheet::in_profile(const SheetFoot& foot, const Vec3& centre) const {
  return {dot(centre, foot.out), centre.y, 0};
}

Vec3 Sheet::from_profile(const SheetFoot& foot, const Vec3& flat) const {
  return revolved(Vec2(flat), foot.out);
}

bool Sheet::follow(SheetFoot& foot, const Vec3& centre) const {
  const bool turns = !width_ && !foot.is_on_ring;
  if (turns) foot.out = dot(radial(centre), foot.out) < 0 ? -radial(centre) : radial(centre);
  const Vec3 flat = in_profile(foot, centre);
  CurvePoint at = foot.is_at_end ? profile_->at(foot.s) : profile_->nearest_from(foot.s, flat);
  // Over the bottom of a bowl, the foot passes on to the far side of the axis.
  if (turns && !profile_->is_closed() &&
      (at.s < profile_->range().low || at.s > profile_->range().high) &&
      std::abs(
          profile_->at(std::clamp(at.s, profile_->range().low, profile_->range().high)).point.x) <
          kOnSheetAxis * foot.distance) {
    foot.out = -foot.out;
    at = profile_->nearest_from(foot.s, in_profile(foot, centre));
  }
  Vec3 offset = from_profile(foot, in_profile(foot, centre) - at.point);
  if (foot.is_at_side) offset.z = centre.z - std::copysign(*width_ / 2, centre.z);
  std::tie(foot.s, foot.distance) = std::pair(at.s, length(offset));
  foot.normal = unit_or(offset, from_profile(foot, cross(Vec3(0, 0, 1), at.tangent())));
  return std::isfinite(foot.distance);
}

Vec3 Sheet::normal_rate(const SheetFoot& foot, const Vec3& centre, const Vec3& velocity) const {
  const CurvePoint at = profile_->at(foot.s);
  const Vec3 flat = in_profile(foot, centre);
  const Vec3 along = from_profile(foot, at.first);
  const double give =
      foot.is_at_end ? 0 : 1 / (squared(at.first) - dot(flat - at.point, at.second));
  const Vec3 sideways = cross(foot.out, Vec3(0, 1, 0));
  double abreast = foot.is_at_side ? 0 : 1;
  if (!width_ && !foot.is_on_ring)
    abreast = std::abs(flat.x) > kOnSheetAxis * foot.distance / 100 ? at.point.x / flat.x
                                                                    : give * squared(at.first.x);
  const Vec3 foot_rate =
      give * dot(velocity, along) * along + abreast * dot(velocity, sideways) * sideways;
  return across(velocity - foot_rate, foot.normal) / foot.distance;
}

double Sheet::margin(const SheetFoot& foot, const Vec3& centre) const {
  double least = 1;
  const Interval& range = profile_->range();
  if (const bool is_low = foot.s - range.low < range.high - foot.s; !profile_->is_closed()) {
    const CurvePoint& end = is_low ? profile_->outline().front() : profile_->outline().back();
    const double inward = is_low ? 1 : -1;
    least = foot.is_at_end
                ? -inward * dot(foot.normal, from_profile(foot, end.tangent()))
                : inward * (foot.s - end.s) * length(profile_->at(foot.s).first) / foot.distance;
  }
  if (width_)
    least = std::min(
        least, (foot.is_at_side ? -1 : 1) * (*width_ / 2 - std::abs(centre.z)) / foot.distance);
  if (const double x = profile_->at(foot.s).point.x;
      !width_ && std::abs(x) > 100 * kOnSheetAxis * foot.distance) {
    // Signed, so that a step which carries the centre right across the axis shows it.
    const double off_axis = (foot.is_on_ring ? length(across(centre, {0, 1, 0}))
                                             : std::copysign(1.0, x) * dot(centre, foot.out)) /
                            foot.distance;
    least = std::min(least,
                     foot.is_on_ring ? 2 * kOnSheetAxis - off_axis : off_axis - kOnSheetAxis / 2);
  }
  return std::min(least, 1.0);
}

/// A centre on the axis touches a whole ring, for which four feet stand.
void Sheet::add_foot(SheetFoot foot, const Search& search, std::vector<SheetFoot>& feet) const {
  const auto& [centre, reach, stray] = search;
  const double across_axis = dot(centre, foot.out);
  if (!follow(foot, centre) || foot.distance > reach) return;
  const double x = profile_->at(foot.s).point.x;
  const double axis_reach = kOnSheetAxis * foot.distance;
  foot.is_on_ring =
      !width_ && std::abs(across_axis) < axis_reach + stray && std::abs(x) > 100 * axis_reach;
  if (!width_ && !foot.is_on_ring && x * across_axis < 0 && std::abs(x) > axis_reach)
    return;  // the furthest of its ring
  for (int quarter = 0; quarter < (foot.is_on_ring ? 4 : 1); ++quarter) {
    const auto is_same = [&](const SheetFoot& known) {
      return distance(known.normal, foot.normal) < kOnSheetAxis;
    };
    if (std::ranges::none_of(feet, is_same)) feet.push_back(foot);
    foot.out = cross(foot.out, Vec3(0, 1, 0));
    if (foot.is_on_ring) follow(foot, centre);
  }
}

/// The distance is least where (p − c)·c′ turns from positive to negative, or at an end.
void Sheet::add_feet(const Search& search, const Vec3& out, std::vector<SheetFoot>& feet) const {
  const Vec3& centre = search.centre;
  const SheetFoot blank{.out = out, .is_at_side = width_ && std::abs(centre.z) > *width_ / 2};
  const Vec3 flat = in_profile(blank, centre);
  const auto add = [&](double s, bool is_at_end) {
    SheetFoot foot = blank;
    std::tie(foot.s, foot.is_at_end, foot.is_on_ring) = std::tuple(s, is_at_end, !width_);
    add_foot(foot, search, feet);
  };
  const std::span<const CurvePoint> outline = profile_->outline();
  const auto ahead_of = [&](const CurvePoint& at) { return dot(flat - at.point, at.first); };
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const CurvePoint& from = outline[i - 1];
    if (ahead_of(from) >= 0 && ahead_of(outline[i]) <= 0 &&
        distance(flat, from.point) <= search.reach + 2 * distance(from.point, outline[i].point))
      add((from.s + outline[i].s) / 2, false);
  }
  if (profile_->is_closed()) {
    if (ahead_of(outline.back()) > 0 && ahead_of(outline.front()) < 0)
      add(outline.front().s, false);
    return;
  }
  if (ahead_of(outline.front()) < 0) add(outline.front().s, true);
  if (ahead_of(outline.back()) > 0) add(outline.back().s, true);
}

std::vector<SheetFoot> Sheet::feet_of(const Vec3& centre, double reach, double stray) const {
  std::vector<SheetFoot> feet;
  add_feet({centre, reach, stray}, width_ ? Vec3(1, 0, 0) : radial(centre), feet);
  if (!width_) add_feet({centre, reach, stray}, -radial(centre), feet);
  return feet;
}

// The shell's cross-section runs out along one side of the profile and back along the other.
Polyhedron Sheet::facets() const {
  std::vector<CurvePoint> points(profile_->outline().begin(), profile_->outline().end());
  Bounds bounds;
  for (const CurvePoint& at : points) bounds.include(at.point);
  const double gap = kShellThickness * length(bounds.size());
  const double sense = width_ || bounds.high.x >= -bounds.low.x ? 1 : -1;
  if (!width_)
    std::erase_if(points, [&](const CurvePoint& at) { return sense * at.point.x < -gap; });
  std::vector<Vec2> section(2 * points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 at(sense * points[i].point.x, points[i].point.y);
    const Vec2 left = gap * Vec2(-points[i].tangent().y, sense * points[i].tangent().x);
    std::tie(section[i], section[section.size() - 1 - i]) = std::pair(at - left, at + left);
  }
  Polyhedron shell{.finish = Finish::Creased};
  const std::uint32_t rings = width_ ? 2 : kSheetSectors;
  const auto count = static_cast<std::uint32_t>(section.size());
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    const double angle = 2 * kPi * ring / rings;
    for (const Vec2& at : section)
      shell.vertices.push_back(
          width_ ? Vec3(at, (ring - 0.5) * *width_)
                 : revolved({std::max(at.x, gap), at.y}, {math::cos(angle), 0, math::sin(angle)}));
  }
  const auto vertex = [&](std::uint32_t ring, std::uint32_t i) {
    return ring % rings * count + i % count;
  };
  for (std::uint32_t ring = 0; ring < (width_ ? 1 : rings); ++ring)
    for (std::uint32_t i = 0; i < count; ++i)
      shell.faces.add(std::array{vertex(ring, i), vertex(ring, i + 1), vertex(ring + 1, i + 1),
                                 vertex(ring + 1, i)});
  for (std::uint32_t i = 0; width_ && i + 1 < count / 2; ++i) {
    shell.faces.add(std::array{vertex(0, i + 1), vertex(0, i), vertex(0, count - 1 - i),
                               vertex(0, count - 2 - i)});
    shell.faces.add(std::array{vertex(1, i), vertex(1, i + 1), vertex(1, count - 2 - i),
                               vertex(1, count - 1 - i)});
  }
  return shell;
}

}  // namespace carom
