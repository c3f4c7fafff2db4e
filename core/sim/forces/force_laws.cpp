#include "core/sim/forces/force_laws.hpp"

namespace carom {
namespace {

/// A substep covers at most this many radians of an orbit, or this share of a pass's distance.
constexpr double kOrbitStep = 0.03;
constexpr double kPassStep = 0.04;
/// Crossing the edge of a range may change a velocity by this share more or less than it should.
constexpr double kEdgeError = 1e-3;

/// The force jumps at the edge, so substeps shorten as it comes near.
double step_near_edge(double to_edge, double closing, double speed, double jump) {
  const double arrival = closing > 0 ? to_edge / closing : kInfinity;
  return std::max({std::min(arrival, 2 * std::sqrt(to_edge / jump) + to_edge / speed),
                   kEdgeError * speed / jump, 2e-5});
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
                        std::hypot(*field.range, field.softening);  // so that it is continuous
  if (beyond > 0) specific = {};
  if (speed > 0)
    specific.longest_step = std::min(
        specific.longest_step, step_near_edge(std::abs(beyond), beyond > 0 ? -outward : outward,
                                              speed, rate * length(offset)));
  return specific;
}

SpecificForce law(const Tractor& tractor, const KinematicState& object,
                  const Surroundings& around) {
  const Vec3 offset = object.position - around.carrier.position;
  const double speed = length(object.velocity - around.carrier.velocity);
  return {
      .acceleration = -tractor.strength * unit_or(offset, Vec3(0)),
      .potential = tractor.strength * length(offset),
      .longest_step = speed > 0 ? std::max(kPassStep * length(offset) / speed, 1e-4) : kInfinity};
}

}  // namespace carom
