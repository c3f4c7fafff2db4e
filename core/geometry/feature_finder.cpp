// The features near a point are tried in pairs, those that a contact can slide over in most ways
// first: a face before an edge, and an edge before a corner.

#include "core/geometry/feature_finder.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

bool is_plane(const SurfaceFeature& feature) {
  return feature.is(SurfaceFeature::Core::Plane);
}
bool is_circle(const SurfaceFeature& feature) {
  return feature.is(SurfaceFeature::Core::Circle);
}

/// A plane meets a line by the line's ends, and a tube by its outer rim.
bool can_rest_on(const SurfaceFeature& feature, const SurfaceFeature& plane) {
  return is_plane(plane) && (feature.is(SurfaceFeature::Core::Point) ||
                             (is_circle(feature) && feature.ring == feature.extent.high));
}

}  // namespace

std::span<const FeatureContact> FeatureFinder::find(const Placed& a, const Placed& b,
                                                    std::span<const ManifoldPoint> points,
                                                    double precision,
                                                    const std::optional<Vec3>& aim) {
  pose_ = {{a.pose.axes, b.pose.axes}, b.pose.position - a.pose.position};
  precision_ = precision;
  aim_ = aim;
  contacts_.clear();
  if (const std::optional<double> radius = radius_on_sheet(a, b); radius && !points.empty()) {
    const double furthest = std::ranges::max(points, {}, &ManifoldPoint::gap).gap;
    for (const SheetFoot& foot :
         b.collider.solid->sheet->feet_of(-pose_.offset, *radius + furthest + precision)) {
      FeatureContact& added = contacts_.emplace_back(
          FeatureContact{.sheet = b.collider.solid->sheet.get(), .foot = foot});
      added.features[0] = {.rounding = *radius, .size = *radius};
      added.follow(pose_);
    }
    return contacts_;
  }
  for (const ManifoldPoint& point : points) resolve({&a.collider, &b.collider}, point);
  return contacts_;
}

void FeatureFinder::resolve(const std::array<const Collider*, 2>& objects,
                            const ManifoldPoint& point) {
  const double excess = sector_excess(*objects[0], *objects[1]);
  const double radius = std::min(objects[0]->radius, objects[1]->radius);
  const Target target{point, kFeatureReach * radius + std::abs(point.gap) + excess,
                      precision_ + excess, kFeatureCosine};
  if (add_near(objects, target)) return;
  if (excess == 0) {
    if (point.gap <= precision_) add_stand_in(point);
    return;
  }
  // A ring that lies nearly flat may truly touch a sector's length away, or past an edge.
  const Target wide{point, target.reach + kSectorReach * excess, target.slack, kSectorCosine};
  const auto explains = [&](const FeatureContact& known) {
    return known.gap <= point.gap + wide.slack && dot(known.normal, point.normal) > wide.cosine &&
           distance(known.arm, point.arm) <= 2 * wide.reach;
  };
  if (std::ranges::none_of(contacts_, explains)) add_near(objects, wide);
}

bool FeatureFinder::add_near(const std::array<const Collider*, 2>& objects, const Target& target) {
  const ManifoldPoint& point = target.point;
  for (const std::size_t side : {0, 1}) {
    // A sphere's point is exact, so only that sphere need be found.
    const bool is_exact = objects[side]->is(SolidForm::Spheres);
    const bool is_across = is_exact && point.is_on_a != (side == 0);
    const Vec3 place =
        point.arm + (is_across ? (side == 0 ? 1 : -1) * point.gap : 0) * point.normal;
    near_[side].clear();
    find_features(*objects[side], (place - pose_.origin_of(side)) * pose_.axes[side],
                  is_exact ? precision_ : target.reach, near_[side]);
  }
  if (add_on_plane(target) || add_between_cores(target, 2) || add_between_cores(target, 1))
    return true;
  // A ball that sits in a ring is as near to one point of it as to any other.
  for (const std::size_t side : {0, 1})
    for (SurfaceFeature& each : near_[side])
      if (is_circle(each))
        each = each.rim_point((point.arm - pose_.origin_of(side)) * pose_.axes[side] - each.origin);
  return add_between_cores(target, 0);
}

std::optional<FeatureContact> FeatureFinder::meet(const SurfaceFeature& of_a,
                                                  const SurfaceFeature& of_b,
                                                  const Target& target) const {
  const ManifoldPoint& point = target.point;
  FeatureContact contact{{of_a, of_b},
                         point.normal,
                         {point.arm + of_a.rounding * point.normal,
                          point.arm - pose_.offset - of_b.rounding * point.normal}};
  // Rounded cores that have passed each other face the right way by their far sides.
  const double rounding = of_a.rounding + of_b.rounding;
  const bool is_found =
      contact.follow(pose_) &&
      (rounding <= 0 || is_plane(of_a) || is_plane(of_b) || contact.gap > -rounding) &&
      dot(contact.normal, point.normal) > target.cosine &&
      contact.gap <= point.gap + target.slack && contact.bounds_margin(pose_) >= -kFeatureMargin &&
      (is_circle(of_a) || is_circle(of_b) || target.slack > precision_ ||
       distance(contact.arm, point.arm) <= 2 * target.reach);
  return is_found ? std::optional(contact) : std::nullopt;
}

bool FeatureFinder::add_on_plane(const Target& target) {
  std::optional<FeatureContact> best;
  const auto fit_of = [&](const FeatureContact& contact) {
    return std::pair(dot(contact.normal, target.point.normal), -contact.gap);
  };
  for (std::size_t both = 0; both < near_[0].size() * near_[1].size(); ++both) {
    const SurfaceFeature& of_a = near_[0][both / near_[1].size()];
    const SurfaceFeature& of_b = near_[1][both % near_[1].size()];
    if (!can_rest_on(of_a, of_b) && !can_rest_on(of_b, of_a)) continue;
    const std::size_t side = is_plane(of_b) ? 0 : 1;
    const Vec3 normal = side == 0 ? pose_.axes[1] * of_b.axis : -(pose_.axes[0] * of_a.axis);
    if (dot(normal, target.point.normal) <= target.cosine) continue;
    if (const SurfaceFeature& rim = side == 0 ? of_a : of_b;
        is_circle(rim) && length(cross(normal, pose_.axes[side] * rim.axis)) < kFlatRim) {
      if (add_flat_rim({{of_a, of_b}, normal, {}, target.point.arm}, side)) return true;
    } else if (const std::optional<FeatureContact> found = meet(of_a, of_b, target);
               found && (!best || fit_of(*found) > fit_of(*best))) {
      best = found;
    }
  }
  if (best) add(*best);
  return best.has_value();
}

/// Adds those of its fixed points that are over the plane. Returns whether the one nearest the
/// given contact is.
bool FeatureFinder::add_flat_rim(const FeatureContact& lowest, std::size_t side) {
  const SurfaceFeature& rim = lowest.features[side];
  const auto spoke_to = [&](const Vec3& point) {
    return across((point - pose_.origin_of(side)) * pose_.axes[side] - rim.origin, rim.axis);
  };
  const auto is_over_plane = [&](FeatureContact& contact, const Vec3& direction) {
    contact.features[side] = rim.rim_point(direction);
    return contact.follow(pose_) && contact.bounds_margin(pose_) >= -kFeatureMargin;
  };
  const auto is_of_this_rim = [&](const FeatureContact& known) {
    return known.features[side].is_on_rim() && known.features[side].part == rim.part;
  };
  FeatureContact contact = lowest;
  if (std::ranges::none_of(contacts_, is_of_this_rim)) {
    const Vec3 down = across((side == 0 ? -1.0 : 1.0) * lowest.normal * pose_.axes[side], rim.axis);
    Vec3 spoke = aim_ && length(spoke_to(*aim_)) > rim.ring / 2 ? spoke_to(*aim_)
                 : length(down) > kFeatureAngle                 ? down
                                                                : perpendicular(rim.axis);
    const Mat3 step = to_matrix(from_rotation_vector(2 * kPi / kRimPoints * rim.axis));
    for (int i = 0; i < kRimPoints; ++i, spoke = step * spoke)
      if (is_over_plane(contact, spoke)) add(contact);
  }
  const Vec3 spoke = spoke_to(lowest.arm);
  return length(spoke) > (1 - kFeatureReach) * rim.ring && is_over_plane(contact, spoke);
}

/// Sharp cores have a normal only where two curves cross.
bool FeatureFinder::add_between_cores(const Target& target, int dimensions) {
  bool is_found = false;
  for (const SurfaceFeature& of_a : near_[0]) {
    for (const SurfaceFeature& of_b : near_[1]) {
      if (is_plane(of_a) || is_plane(of_b) || of_a.dimensions() + of_b.dimensions() != dimensions ||
          (dimensions < 2 && of_a.rounding == 0 && of_b.rounding == 0))
        continue;
      if (const std::optional<FeatureContact> found = meet(of_a, of_b, target)) {
        add(*found);
        is_found = true;
      }
    }
  }
  return is_found;
}

/// Where no features fit, as in a deep overlap, a fixed point of one object meets a small flat
/// piece of the other.
void FeatureFinder::add_stand_in(const ManifoldPoint& point) {
  const std::size_t side = point.is_on_a ? 0 : 1;
  const Vec3 outward = point.is_on_a ? point.normal : -point.normal;
  const auto local = [&](std::size_t of, const Vec3& place) {
    return (place - pose_.origin_of(of)) * pose_.axes[of];
  };
  const double size = length(point.arm);
  FeatureContact contact;
  contact.features[side] = {.origin = local(side, point.arm), .size = size};
  contact.features[1 - side] = {.core = SurfaceFeature::Core::Plane,
                                .origin = local(1 - side, point.arm - point.gap * outward),
                                .axis = outward * pose_.axes[1 - side],
                                .extent = {0, kRimPolygonSag * size},
                                .size = size};
  for (const std::size_t each : {0, 1})
    if (!near_[each].empty()) contact.features[each].part = near_[each][0].part;
  contact.follow(pose_);
  add(contact);
}

void FeatureFinder::add(const FeatureContact& contact) {
  const double size = std::min(contact.features[0].size, contact.features[1].size);
  const auto is_same = [&](const FeatureContact& known) {
    return length(across(known.arm - contact.arm, contact.normal)) <= kFeatureMargin * size &&
           dot(known.normal, contact.normal) > kFeatureCosine;
  };
  if (std::ranges::none_of(contacts_, is_same)) contacts_.push_back(contact);
}

}  // namespace carom
