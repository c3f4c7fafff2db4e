#include "core/sim/forces/wind.hpp"

#include "core/base/math.hpp"

namespace carom {

Air::Air(const Wind& wind, double time)
    : mean_(wind.velocity),
      density_(wind.density),
      time_(time),
      has_gusts_(wind.gusts > 0 && wind.velocity != Vec3(0)) {
  if (!has_gusts_) return;
  const double speed = length(wind.velocity);
  const Vec3 along = wind.velocity / speed;
  const Vec3 side = unit_or(cross(along, Vec3(0, 1, 0)), Vec3(1, 0, 0));
  const Vec3 up = cross(side, along);
  delay_ = (along + 0.7 * up) / speed;
  gusts_ = wind.gusts * speed * Mat3(along, 0.3 * (up + side), 0.7 * side);
}

SpecificForce ForceLaw<Wind>::at(const Wind& wind, const KinematicState& object,
                                 const Surroundings& around) {
  constexpr double kSphereDrag = 0.47;
  constexpr double kGustStep = 0.02;   // in seconds, which resolves them
  constexpr double kStepShare = 0.05;  // of the time in which it acts
  const Vec3 flow =
      Air(wind, around.first_time + around.elapsed).velocity_at(object.position) - object.velocity;
  const double section = kPi * squared(math::cbrt(around.shape->volume / sphere_volume(1)));
  const double quadratic = wind.density / 2 * kSphereDrag * section / around.mass;
  const double rate = quadratic * length(flow);
  const double longest = wind.gusts > 0 ? kGustStep : kInfinity;
  return {.acceleration = rate * flow,
          .is_driven = wind.velocity != Vec3(0),
          .is_resisting = wind.velocity == Vec3(0),
          .longest_step =
              std::min(longest, kStepShare / std::max(rate, std::sqrt(quadratic * around.gravity))),
          .longest_smooth_step = longest};
}

}  // namespace carom
