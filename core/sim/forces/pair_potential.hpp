#pragma once

#include "core/reflect/formula.hpp"
#include "core/sim/forces/mutual.hpp"
#include "core/sim/forces/potential_table.hpp"

namespace carom {

/// A pair potential, compiled for some particles whose masses and charges stay as they are.
class PairLaw {
 public:
  /// Throws InputError.
  PairLaw(const PairPotential& pair, const Particles& particles, const Constants& parameters,
          const std::string& pointer);

  MutualForces among(const Particles& particles) const;

 private:
  class Sum;

  /// Measured from its value at the range.
  PotentialAt exact(const Particle& first, const Particle& second, double r) const;
  void tabulate(const Particles& particles);

  Formula formula_;
  double range_;
  Diagnostic fault_;
  // Only of many particles, of few kinds.
  std::vector<std::uint8_t> kinds_;  ///< of each particle
  std::size_t kind_count_ = 0;
  std::vector<PotentialTable> tables_;  ///< for each kind with each kind
};

}  // namespace carom
