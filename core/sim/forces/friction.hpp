#pragma once

#include "core/base/vec.hpp"

namespace carom {

/// Coulomb's friction over one step: the share of a sliding velocity that is left once it has lost
/// up to `loss`, which is μ·N·h / m. Friction stops a slide and never reverses it.
inline double slide_kept(const Vec3& slide, double loss) {
  return squared(slide) > loss * loss ? 1 - loss / length(slide) : 0;
}

}  // namespace carom
