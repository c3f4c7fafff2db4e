// Two cores are nearest where the line between them is along the normal n, and n is square to each
// core's tangent t (or leans on it by a cone's slope):
//   c_a − c_b = d·n      m·t = slope      m  a side's outward normal, ∓n      d  their distance
// Newton's method solves these for n and for the distance s along each core. Their derivatives in
// time are the same linear equations, and give the rates of n and s.

#include "core/geometry/feature_contact.hpp"

#include <glm/mat4x4.hpp>

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

constexpr int kMaxContactIterations = 16;

double sign_of_side(std::size_t side) {
  return side == 0 ? -1 : 1;
}

/// A core that is no plane, at one of its points.
struct CorePoint {
  Vec3 point;    ///< from a's origin
  Vec3 tangent;  ///< zero if the core is a point
  Vec3 bending;  ///< the tangent's rate along the core
  double rounding = 0;
};

/// The point of the core that is nearest `near`, which is measured from the object's origin.
CorePoint core_point(const SurfaceFeature& feature, const PairPose& pose, std::size_t side,
                     const Vec3& near) {
  const Vec3 origin = pose.axes[side] * feature.origin;
  const Vec3 place = pose.origin_of(side) + origin;
  if (feature.is(SurfaceFeature::Core::Point)) return {place, {}, {}, feature.rounding};
  const Vec3 axis = pose.axes[side] * feature.axis;
  if (feature.is(SurfaceFeature::Core::Line)) {
    const double along = dot(near - origin, axis);
    return {place + along * axis, axis, {}, feature.rounding - feature.slope * along};
  }
  const Vec3 out = unit_or(across(near - origin, axis), perpendicular(axis));
  return {place + feature.ring * out, cross(axis, out), -out / feature.ring, feature.rounding};
}

std::optional<std::size_t> plane_side(const FeatureContact& contact) {
  for (const std::size_t side : {1, 0})
    if (contact.features[side].is(SurfaceFeature::Core::Plane)) return side;
  return std::nullopt;
}

/// The equations above, made linear about a guess.
class ContactEquations {
 public:
  struct Change {
    Vec3 normal;
    Vec2 slides;
  };

  ContactEquations(const FeatureContact& contact, const PairPose& pose)
      : cores{core_point(contact.features[0], pose, 0, contact.cores[0]),
              core_point(contact.features[1], pose, 1, contact.cores[1])},
        distance(dot(cores[0].point - cores[1].point, contact.normal)),
        axes_{perpendicular(contact.normal)} {
    axes_[1] = cross(contact.normal, axes_[0]);
    const double roundings = std::abs(cores[0].rounding + cores[1].rounding);
    unit = roundings > 0 ? roundings : std::min(contact.features[0].size, contact.features[1].size);
    glm::dmat4 matrix(-distance / unit);
    for (int side = 0; side < 2; ++side) {
      const double sign = sign_of_side(side);
      for (int k = 0; k < 2; ++k) {
        matrix[k][2 + side] = sign * dot(cores[side].tangent, axes_[k]);
        matrix[2 + side][k] = -matrix[k][2 + side];
      }
      matrix[2 + side][2 + side] = cores[side].tangent == Vec3(0)
                                       ? 1
                                       : sign * unit * dot(contact.normal, cores[side].bending);
    }
    is_singular = !(std::abs(glm::determinant(matrix)) > kSingularContact);
    inverse_ = glm::inverse(matrix);
  }

  /// What cancels a sideways offset between the cores, and a lean of the normal on each tangent.
  Change cancel(const Vec3& offset, const Vec2& leans) const {
    const glm::dvec4 x = inverse_ * -glm::dvec4(dot(offset, axes_[0]) / unit,
                                                dot(offset, axes_[1]) / unit, leans.x, leans.y);
    return {x[0] * axes_[0] + x[1] * axes_[1], unit * Vec2(x[2], x[3])};
  }

  std::array<CorePoint, 2> cores;
  double distance;
  double unit = 1;  ///< of length, in which the matrix is well scaled
  bool is_singular = false;

 private:
  std::array<Vec3, 2> axes_;
  glm::dmat4 inverse_{1};
};

void follow_on_plane(FeatureContact& contact, const PairPose& pose, std::size_t side) {
  const SurfaceFeature& plane = contact.features[side];
  const SurfaceFeature& other = contact.features[1 - side];
  const Vec3 up = pose.axes[side] * plane.axis;
  const CorePoint core =
      core_point(other, pose, 1 - side, pose.axes[1 - side] * other.origin - other.ring * up);
  const double height = dot(core.point - pose.origin_of(side) - pose.axes[side] * plane.origin, up);
  contact.normal = sign_of_side(side) * up;
  contact.cores[side] = core.point - height * up - pose.origin_of(side);
  contact.cores[1 - side] = core.point - pose.origin_of(1 - side);
  contact.gap = height - core.rounding;
  contact.arm = core.point - (side == 1 ? core.rounding : height) * up;
}

}  // namespace

bool FeatureContact::follow(const PairPose& pose) {
  if (sheet != nullptr) {
    const bool is_found = sheet->follow(foot, -pose.offset);
    std::tie(normal, gap, arm) = std::tuple(foot.normal, foot.distance - features[0].rounding,
                                            -features[0].rounding * foot.normal);
    return is_found;
  }
  if (const std::optional<std::size_t> side = plane_side(*this)) {
    follow_on_plane(*this, pose, *side);
    return true;
  }
  if (features[0].dimensions() + features[1].dimensions() == 0) {
    cores = {pose.axes[0] * features[0].origin, pose.axes[1] * features[1].origin};
    const Vec3 apart = cores[0] - pose.offset - cores[1];
    normal = unit_or(apart, normal);
    gap = length(apart) - features[0].rounding - features[1].rounding;
    arm = cores[0] - features[0].rounding * normal;
    return true;
  }
  bool has_converged = false;
  for (int round = 0; round < kMaxContactIterations; ++round) {
    const ContactEquations equations(*this, pose);
    const auto& [a, b] = equations.cores;
    cores = {a.point, b.point - pose.offset};
    gap = equations.distance - a.rounding - b.rounding;
    arm = a.point - a.rounding * normal;
    if (has_converged || equations.is_singular) return !equations.is_singular;
    const auto [turn, slides] = equations.cancel(
        a.point - b.point,
        {-dot(normal, a.tangent) - features[0].slope, dot(normal, b.tangent) - features[1].slope});
    normal = normalize(normal + turn);
    cores[0] += slides.x * a.tangent;
    cores[1] += slides.y * b.tangent;
    has_converged = length(turn) + length(slides * Vec2(length(a.bending), length(b.bending))) <
                    kContactNewtonStep;
  }
  return false;
}

ContactMotion FeatureContact::motion(const PairPose& pose,
                                     const std::array<Twist, 2>& velocities) const {
  const auto& [a, b] = velocities;
  const auto lean_rate = [&](std::size_t side, const Vec3& tangent) {
    return sign_of_side(side) * dot(normal, cross(velocities[side].angular, tangent));
  };
  ContactMotion found{a.at(arm) - b.at(arm - pose.offset)};
  Vec3 point_rate;
  if (sheet != nullptr) {
    found.normal_rate = sheet->normal_rate(foot, -pose.offset, a.linear);
    point_rate = a.linear - features[0].rounding * found.normal_rate;
  } else if (const std::optional<std::size_t> plane = plane_side(*this)) {
    const std::size_t side = 1 - *plane;
    const double sign = sign_of_side(side);
    const CorePoint core = core_point(features[side], pose, side, cores[side]);
    found.normal_rate = cross(velocities[*plane].angular, normal);
    point_rate = velocities[side].at(cores[side]) + sign * core.rounding * found.normal_rate;
    if (core.tangent != Vec3(0))
      point_rate -= (sign * lean_rate(side, core.tangent) + dot(found.normal_rate, core.tangent)) /
                    dot(normal, core.bending) * core.tangent;
  } else {
    const ContactEquations equations(*this, pose);
    const auto& [of_a, of_b] = equations.cores;
    const auto [turn, slides] = equations.cancel(
        a.at(cores[0]) - b.at(cores[1]), {lean_rate(0, of_a.tangent), lean_rate(1, of_b.tangent)});
    found.normal_rate = turn;
    point_rate = a.at(cores[0]) + slides.x * (of_a.tangent + features[0].slope * normal) -
                 of_a.rounding * turn;
  }
  found.drift = cross(a.angular, point_rate - a.linear) - cross(b.angular, point_rate - b.linear);
  found.opening = dot(found.velocity, normal);
  found.bias = dot(found.drift, normal) + dot(found.normal_rate, found.velocity);
  return found;
}

double FeatureContact::bounds_margin(const PairPose& pose) const {
  const double size = std::min(features[0].size, features[1].size);
  double least = 1;
  for (const std::size_t side : {0, 1})
    least = std::min(least, features[side].size / size *
                                features[side].bounds_margin(cores[side] * pose.axes[side]));
  return least;
}

double FeatureContact::margin(const PairPose& pose) const {
  if (sheet != nullptr) return sheet->margin(foot, -pose.offset);
  double least = bounds_margin(pose);
  if (const std::optional<std::size_t> plane = plane_side(*this)) {
    const SurfaceFeature& other = features[1 - *plane];
    if (other.ring == 0) return least;
    const double tilt = length(cross(normal, pose.axes[1 - *plane] * other.axis));
    return std::min(least, other.is_on_rim() ? 2 * kFlatRim - tilt : tilt - kFlatRim / 2);
  }
  for (const std::size_t side : {0, 1})
    least = std::min(least,
                     features[side].normal_margin(cores[side] * pose.axes[side],
                                                  sign_of_side(side) * normal * pose.axes[side]));
  return least;
}

}  // namespace carom
