#include "core/sim/forces/formula_force.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

/// The force is looked at again this many seconds on, to see how fast it changes.
constexpr double kLookAhead = 1e-6;
/// In seconds. A force that jumps, or grows from nothing, needs nothing shorter.
constexpr double kShortestFormulaStep = 1e-4;

}  // namespace

Diagnostic formula_fault(const std::string& pointer, const std::string& text) {
  return {at_pointer(pointer), Problem::Solver,
          fmt::format("the formula \"{}\" gave NaN or infinity, so the run cannot go on",
                      printable(text)),
          "keep it from dividing by zero, and from roots and logarithms of negative numbers"};
}

FormulaLaw::FormulaLaw(const FormulaForce& force, const Constants& parameters,
                       const std::string& pointer) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string place = child_pointer(pointer + "/force", axis);
    components_.emplace_back(force.force[axis].text, FormulaForce::kVariables, place, parameters);
    faults_[axis] = formula_fault(place, force.force[axis].text);
  }
}

Vec3 FormulaLaw::acceleration(const Vec3& position, const Vec3& velocity, double time,
                              const Surroundings& around) const {
  const std::array values{time,       position.x, position.y,  position.z,   velocity.x,
                          velocity.y, velocity.z, around.mass, around.charge};
  return Vec3(components_[0](values), components_[1](values), components_[2](values)) / around.mass;
}

// In a vibration at ω, the acceleration changes at ω times itself, and ω² times the speed.
SpecificForce FormulaLaw::at(const KinematicState& object, const Surroundings& around,
                             bool wants_step) const {
  const Vec3 now = acceleration(object.position, object.velocity, around.time, around);
  for (int axis = 0; axis < 3; ++axis)
    if (!std::isfinite(now[axis])) return {.fault = &faults_[axis]};
  SpecificForce specific{.acceleration = now, .is_driven = true};
  if (!wants_step) return specific;
  const double rate = distance(now, acceleration(object.position + kLookAhead * object.velocity,
                                                 object.velocity + kLookAhead * now,
                                                 around.time + kLookAhead, around)) /
                      kLookAhead;
  if (rate > 0)
    specific.longest_step =
        std::max(kShortestFormulaStep,
                 kOrbitStep * (length(now) / rate + std::sqrt(length(object.velocity) / rate)));
  return specific;
}

}  // namespace carom
