#pragma once

#include "core/scene/structures.hpp"

namespace carom {

/// Hooke's law with hysteresis: a link that is returning toward its relaxed length withholds some
/// of its force. `Real` is a double, or several side by side.
struct LinkLaw {
  double stiffness = 0;
  double withholding = 0;  ///< the part of the stiffness that a returning link lacks

  static LinkLaw of(double stiffness, const Springs& springs) {
    return {stiffness, (1 - springs.return_factor) * stiffness};
  }
  static LinkLaw of(const Link& link, const Springs& springs) {
    return of(link.stiffness.value_or(springs.stiffness), springs);
  }

  /// `growth` has the sign of the length's rate of change.
  template <class Real>
  [[gnu::always_inline]] static auto is_returning(const Real& stretch, const Real& growth) {
    return growth * stretch < 0;
  }
  template <class Real, class Flag>
  [[gnu::always_inline]] Real withheld(const Real& stretch, const Flag& returns) const {
    return returns ? withholding * stretch : Real{};
  }
  template <class Real, class Flag>
  [[gnu::always_inline]] Real tension(const Real& stretch, const Flag& returns) const {
    return stiffness * stretch - withheld(stretch, returns);
  }
  double potential(double stretch) const { return stiffness * squared(stretch) / 2; }
};

}  // namespace carom
