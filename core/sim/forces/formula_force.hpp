#pragma once

#include "core/reflect/formula.hpp"
#include "core/sim/forces/force_law.hpp"

namespace carom {

/// A formula force, compiled.
class FormulaLaw {
 public:
  /// Throws InputError.
  FormulaLaw(const FormulaForce& force, const Constants& parameters, const std::string& pointer);

  /// Finding the step limit takes a second look, so it is done only if that is wanted.
  SpecificForce at(const KinematicState& object, const Surroundings& around, bool wants_step) const;

 private:
  Vec3 acceleration(const Vec3& position, const Vec3& velocity, double time,
                    const Surroundings& around) const;

  std::vector<Formula> components_;
  std::array<Diagnostic, 3> faults_;
};

/// What stops a run when the formula at `pointer` has no finite value.
Diagnostic formula_fault(const std::string& pointer, const std::string& text);

}  // namespace carom
