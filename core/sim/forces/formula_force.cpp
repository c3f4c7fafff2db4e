#include "core/sim/forces/formula_force.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/parameters.hpp"

namespace carom {
namespace {

/// The force is looked at again this many seconds on, to see how fast it changes.
constexpr double kLookAhead = 1e-6;
/// In seconds. A force that jumps, or grows from nothing, needs nothing shorter.
constexpr double kShortestFormulaStep = 1e-4;

}  // namespace

FormulaLaw::FormulaLaw(const FormulaForce& force, const Scene& scene, const std::string& pointer) {
  std::vector own(FormulaForce::kVariables.begin(), FormulaForce::kVariables.end());
  constexpr auto kSpins = std::to_array<std::string_view>({"wx", "wy", "wz"});
  // A scene's own parameter of such a name keeps its meaning.
  const Constants constants = constants_of(scene);
  if (std::ranges::find_first_of(constants, kSpins, {}, &NamedNumber::name) == constants.end())
    own.insert(own.end(), kSpins.begin(), kSpins.end());
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const FormulaText& part = (i < 3 ? force.force : force.torque)[i % 3];
    if (is_zero(part)) continue;
    parts_[i].emplace(part.text, scene,
                      child_pointer(pointer + (i < 3 ? "/force" : "/torque"), i % 3), own);
    std::ranges::copy(objects_read_by(part.text, scene), std::back_inserter(objects_));
    const std::vector<std::string> names = names_in(part.text);
    follows_turning_ |= i >= 3 || parts_[i]->reads_turning() ||
                        std::ranges::find_first_of(names, kSpins) != names.end();
  }
}

SpecificForce FormulaLaw::evaluate(const KinematicState& object, const Surroundings& around,
                                   const LiveMotion& motion) const {
  const auto& [position, velocity, orientation, radians] = object;
  const Vec3 spin = radians / kDegree;
  const std::array own{motion.time, position.x,  position.y,    position.z, velocity.x, velocity.y,
                       velocity.z,  around.mass, around.charge, spin.x,     spin.y,     spin.z};
  SpecificForce specific{.is_driven = true};
  for (int i = 0; i < std::ssize(parts_); ++i) {
    const double value = parts_[i] ? (*parts_[i])(motion, own) / around.mass : 0;
    if (!std::isfinite(value)) return {.fault = &parts_[i]->fault()};
    (i < 3 ? specific.acceleration : specific.torque)[i % 3] = value;
  }
  return specific;
}

// In a vibration at ω, the acceleration changes at ω times itself, and ω² times the speed.
SpecificForce FormulaLaw::at(const KinematicState& object, const Surroundings& around,
                             const LiveMotion& motion, bool wants_step) const {
  SpecificForce specific = evaluate(object, around, motion);
  if (!wants_step || specific.fault != nullptr) return specific;
  const Vec3 now = specific.acceleration;
  const SpecificForce later =
      evaluate({object.position + kLookAhead * object.velocity, object.velocity + kLookAhead * now,
                object.orientation, object.spin},
               around, {motion.state_of, motion.coordinate_of, motion.time + kLookAhead});
  if (const double rate = distance(now, later.acceleration) / kLookAhead; rate > 0)
    specific.longest_step =
        std::max(kShortestFormulaStep,
                 kOrbitStep * (length(now) / rate + std::sqrt(length(object.velocity) / rate)));
  return specific;
}

}  // namespace carom
