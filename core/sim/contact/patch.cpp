#include "core/sim/contact/patch.hpp"

#include <cassert>

#include "core/geometry/tolerances.hpp"
#include "core/sim/contact/constants.hpp"

namespace carom {
namespace {

double wedge(const Vec2& a, const Vec2& b) {
  return a.x * b.y - a.y * b.x;
}

bool share_a_patch(const PointContact& a, const PointContact& b) {
  return a.features[0].part == b.features[0].part && a.features[1].part == b.features[1].part &&
         squared(a.normal - b.normal) < squared(kPatchAngle);
}

/// Puts the points of the convex outline first, by gift wrapping from the first, which is on it.
std::uint32_t wrap_outline(std::span<std::uint32_t> points, std::span<const PointContact> contacts,
                           double width) {
  const Vec3 normal = contacts[points[0]].normal;
  for (std::uint32_t count = 1;; ++count) {
    const Vec3& from = contacts[points[count - 1]].arm;
    std::size_t best = count == 1 ? 1 : 0;
    for (std::size_t i = count; i < points.size(); ++i) {
      const Vec3 known = contacts[points[best]].arm - from;
      const Vec3 other = contacts[points[i]].arm - from;
      const double right = dot(cross(other, known), normal);
      const bool is_in_line = std::abs(right) <= width * std::max(length(known), length(other));
      if (is_in_line ? squared(other) > squared(known) : right > 0) best = i;
    }
    if (best == 0) return count;
    std::swap(points[count], points[best]);
  }
}

void lay_out(Patch& patch, std::span<std::uint32_t> points,
             std::span<const PointContact> contacts) {
  const auto furthest_by = [&](const auto& measure) {
    return std::ranges::max_element(points, {},
                                    [&](std::uint32_t i) { return measure(contacts[i].arm); });
  };
  const auto furthest_from = [&](const Vec3& origin) {
    return furthest_by([&](const Vec3& arm) { return squared(arm - origin); });
  };
  std::iter_swap(points.begin(), furthest_from(contacts[points[0]].arm));
  const PointContact& first = contacts[patch.basis[0] = points[0]];
  const auto second = furthest_from(first.arm);
  const Vec3 along = across(contacts[patch.basis[1] = *second].arm - first.arm, first.normal);
  patch.corners = 1;
  if (length(along) <= kPatchAngle * first.size) return;
  const Vec3 side = normalize(cross(first.normal, along));
  patch.basis[2] =
      *furthest_by([&](const Vec3& arm) { return std::abs(dot(arm - first.arm, side)); });
  std::iter_swap(points.begin() + 1, second);
  patch.corners = 2;
  patch.dimensions = 1;
  if (std::abs(dot(contacts[patch.basis[2]].arm - first.arm, side)) <= kPatchAngle * length(along))
    return;
  patch.dimensions = 2;
  patch.corners = wrap_outline(points, contacts, kFeatureMargin * length(along));
  for (const std::size_t each : {0, 1})
    if (std::ranges::count_if(points, [&](std::uint32_t i) {
          return contacts[i].features[each].is_on_rim();
        }) == kRimPoints)
      patch.rim_side = each;
}

}  // namespace

void Patches::find(std::span<const PointContact> contacts, std::span<const std::uint32_t> chosen) {
  all.clear();
  points.assign(chosen.begin(), chosen.end());
  for (std::uint32_t first = 0; first < points.size(); first += all.back().count) {
    const PointContact& own = contacts[points[first]];
    Patch& patch = all.emplace_back(Patch{first, 1, 1, 0, {points[first]}});
    for (std::size_t i = first + 1; i < points.size() && contacts[points[i]].pair == own.pair; ++i)
      if (share_a_patch(own, contacts[points[i]]))
        std::swap(points[first + patch.count++], points[i]);
    if (patch.count > 1) lay_out(patch, std::span(points).subspan(first, patch.count), contacts);
  }
}

void PatchShape::measure(const Patches& patches, const Patch& patch,
                         std::span<const PointContact> contacts, const Vec3& tangent) {
  const PointContact& first = contacts[patch.basis[0]];
  std::tie(arm, normal, dimensions) = std::tie(first.arm, first.normal, patch.dimensions);
  axes[0] =
      normalize(across(dimensions == 0 ? tangent : contacts[patch.basis[1]].arm - arm, normal));
  axes[1] = cross(normal, axes[0]);
  spread = to_basis_ = to_modes_ = glm::dmat2(0);
  extent = radius = 0;
  basis_origin_ = {};
  ring_.reset();
  corners_.clear();
  if (dimensions == 0) return;
  for (const std::uint32_t index : patches.points_of(patch).first(patch.corners))
    corners_.push_back(place_of(contacts[index].arm));
  if (dimensions == 1) return measure_line();
  to_basis_ = inverse(
      glm::dmat2(place_of(contacts[patch.basis[1]].arm), place_of(contacts[patch.basis[2]].arm)));
  patch.rim_side ? measure_ring(patches, patch, contacts) : measure_polygon();
  to_modes_ = inverse(spread);
  radius = std::sqrt(dot(spread[0], spread[0]) + dot(spread[1], spread[1]));
}

void PatchShape::move_centre(const Vec2& place) {
  arm += offset_of(place);
  basis_origin_ -= place;
  for (Vec2& corner : corners_) corner -= place;
}

void PatchShape::measure_line() {
  extent = corners_[1].x;
  move_centre({extent / 2, 0});
  radius = spread[0].x = extent / std::sqrt(12.0);
  to_modes_[0].x = 1 / radius;
  to_basis_[0].x = 1 / extent;
}

// Each side spans a triangle with the origin, whose moments have a closed form.
void PatchShape::measure_polygon() {
  Vec2 centre;
  glm::dmat2 second(0);
  const Vec2* from = &corners_.back();
  for (const Vec2& to : corners_) {
    const double area = wedge(*from, to) / 2;
    const Vec2 sum = *from + to;
    extent += area;
    centre += area / 3 * sum;
    second +=
        area / 12 * (outerProduct(*from, *from) + outerProduct(to, to) + outerProduct(sum, sum));
    from = &to;
  }
  centre /= extent;
  const glm::dmat2 covariance = second / extent - outerProduct(centre, centre);
  move_centre(centre);
  spread[0] = covariance[0] / std::sqrt(covariance[0].x);
  spread[1].y = std::sqrt(covariance[1].y - squared(spread[0].y));
}

// A torus rests on a circle, which is taken for a narrow ring.
void PatchShape::measure_ring(const Patches& patches, const Patch& patch,
                              std::span<const PointContact> contacts) {
  Vec2 centre;
  for (const std::uint32_t index : patches.points_of(patch)) {
    const SurfaceFeature& rim = contacts[index].features[*patch.rim_side];
    if (!rim.is_on_rim()) continue;
    centre += place_of(contacts[index].arm) / double{kRimPoints};
    ring_ = {std::min(rim.extent.low, (1 - kPatchAngle) * rim.ring), rim.ring};
  }
  assert(ring_);
  move_centre(centre);
  extent = kPi * (squared(ring_->high) - squared(ring_->low));
  spread = glm::dmat2(std::sqrt(squared(ring_->high) + squared(ring_->low)) / 2);
}

double PatchShape::tipping_margin(const Vec3& pressure) const {
  if (dimensions == 0) return pressure.x;
  const Vec2 moment = spread * Vec2(pressure.y, pressure.z);
  if (dimensions == 1) return (pressure.x * extent / 2 - std::abs(moment.x)) / radius;
  if (ring_) return (pressure.x * ring_->high - length(moment)) / radius;
  double least = kInfinity;
  const Vec2* from = &corners_.back();
  for (const Vec2& to : corners_) {
    least = std::min(least, wedge(normalize(to - *from), moment - pressure.x * to));
    from = &to;
  }
  return least / radius;
}

}  // namespace carom
