#include "core/sim/forces/central.hpp"

#include <algorithm>

#include "core/base/math.hpp"

namespace carom {
namespace {

/// Crossing the edge of a range may change a velocity by this share more or less than it should.
constexpr double kEdgeError = 1e-3;
constexpr double kShortestEdgeStep = 2e-5;  // s

/// The force jumps at the edge, so steps shorten as it comes near.
double step_near_edge(double to_edge, double closing, double speed, double jump) {
  const double arrival = closing > 0 ? to_edge / closing : kInfinity;
  return std::max({std::min(arrival, 2 * std::sqrt(to_edge / jump) + to_edge / speed),
                   kEdgeError * speed / jump, kShortestEdgeStep});
}

}  // namespace

SpecificForce central_force(const CentralField& field, double sign, const Vec3& offset,
                            const Vec3& velocity) {
  const double soft = std::sqrt(squared(offset) + squared(field.softening));
  if (field.strength == 0 || soft == 0) return {};
  const double rate = field.strength / (soft * soft * soft);  // ω² of a circular orbit here
  const double speed = length(velocity);
  SpecificForce specific{
      .acceleration = -sign * rate * offset,
      .potential = -sign * field.strength / soft,
      .longest_step = std::min(kOrbitStep / std::sqrt(rate), kPassStep * soft / speed)};
  if (!field.range) return specific;
  const double beyond = length(offset) - *field.range;
  const double outward = dot(velocity, unit_or(offset, Vec3(0)));
  specific.potential += sign * field.strength /
                        math::hypot(*field.range, field.softening);  // so that it is continuous
  if (beyond > 0) specific = {};
  specific.longest_smooth_step = (std::max(beyond, 0.0) + *field.range / 4) / speed;
  if (speed > 0)
    specific.longest_step = std::min(
        specific.longest_step, step_near_edge(std::abs(beyond), beyond > 0 ? -outward : outward,
                                              speed, rate * length(offset)));
  return specific;
}

}  // namespace carom
