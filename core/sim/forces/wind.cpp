#include "core/sim/forces/wind.hpp"

#include "core/base/math.hpp"

namespace carom {
namespace {

// Drag coefficients, at the Reynolds numbers of a classroom.
constexpr double kSphereDrag = 0.47;
constexpr double kPlateDrag = 1.2;
constexpr double kSkinFriction = 0.01;  // of each side

/// Of the gusts along the wind and in the two ways across it, in Hz.
constexpr Vec3 kGustFrequencies{0.43, 1.1, 2.3};
/// In seconds, which resolves them.
constexpr double kGustStep = 0.02;

/// Much like a sine with a period of 1, and quicker to find.
double smooth_wave(double phase) {
  const double x = 2 * (phase - std::floor(phase)) - 1;
  return 3.49 * x * squared(1 - x * x);
}

}  // namespace

Vec3 air_velocity(const Wind& wind, const Vec3& position, double time) {
  const double speed = length(wind.velocity);
  if (wind.gusts == 0 || speed == 0) return wind.velocity;
  const Vec3 along = wind.velocity / speed;
  const Vec3 side = unit_or(cross(along, Vec3(0, 1, 0)), Vec3(1, 0, 0));
  const Vec3 up = cross(side, along);
  const Vec3 phases = kGustFrequencies * (time - dot(position, along + 0.7 * up) / speed);
  const Vec3 waves(smooth_wave(phases.x), smooth_wave(phases.y), smooth_wave(phases.z));
  return wind.velocity +
         wind.gusts * speed *
             (waves.x * along + 0.3 * waves.y * up + (0.7 * waves.z + 0.3 * waves.y) * side);
}

Vec3 air_force(const Wind& wind, const Vec3& flow, const Vec3& area, bool is_sheet) {
  const double size = length(area);
  if (size == 0) return {};
  const double through = dot(flow, area);
  const Vec3 pressing = through / (size * size) * area;
  return wind.density / 2 * length(flow) * size *
         ((is_sheet || through < 0 ? kPlateDrag : 0) * pressing +
          (is_sheet ? 2 : 1) * kSkinFriction * (flow - pressing));
}

SpecificForce ForceLaw<Wind>::at(const Wind& wind, const KinematicState& object,
                                 const Surroundings& around) {
  constexpr double kStepShare = 0.05;  // of the time in which it acts
  const Vec3 flow =
      air_velocity(wind, object.position, around.first_time + around.elapsed) - object.velocity;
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
