#pragma once

#include "core/scene/structures.hpp"

namespace carom {

/// Hooke's law with hysteresis: a link that is returning toward its relaxed length pulls with only
/// part of its stiffness.
struct LinkLaw {
  double stiffness = 0;
  double lost_stiffness = 0;  ///< the part of the stiffness that a returning link lacks

  static LinkLaw of(double stiffness, const Springs& springs) {
    return {stiffness, (1 - springs.return_factor) * stiffness};
  }
  static LinkLaw of(const Link& link, const Springs& springs) {
    return of(link.stiffness.value_or(springs.stiffness), springs);
  }

  /// `growth` has the sign of the length's rate of change.
  double tension(double stretch, double growth) const {
    return (growth * stretch < 0 ? stiffness - lost_stiffness : stiffness) * stretch;
  }
  double potential(double stretch) const { return stiffness * squared(stretch) / 2; }
};

}  // namespace carom
