#pragma once

#include "core/sim/forces/live_formula.hpp"

namespace carom {

/// A formula force, compiled.
class FormulaLaw {
 public:
  /// Throws InputError.
  FormulaLaw(const FormulaForce& force, const Scene& scene, const std::string& pointer);

  /// Finding the step limit takes a second look, so it is done only if that is wanted.
  SpecificForce at(const KinematicState& object, const Surroundings& around,
                   const LiveMotion& motion, bool wants_step) const;

  /// The other objects that it reads.
  std::span<const std::size_t> objects() const { return objects_; }
  /// Whether it has a torque, or reads how anything turns.
  bool follows_turning() const { return follows_turning_; }

 private:
  /// Without the step limit.
  SpecificForce evaluate(const KinematicState& object, const Surroundings& around,
                         const LiveMotion& motion) const;

  std::array<std::optional<LiveFormula>, 6> parts_;  ///< the force's, and then the torque's
  std::vector<std::size_t> objects_;
  bool follows_turning_ = false;
};

}  // namespace carom
