#include "core/sim/elements/tangle_watch.hpp"

#include "core/geometry/tangles.hpp"

namespace carom {
namespace {

/// A solid counts as flat once some part has lost the first share of its volume, and as
/// recovered once none has lost the second.
constexpr double kFlatCrush = 0.9;
constexpr double kRecoveredCrush = 0.3;
constexpr int kStepsBetweenLooks = 100;
/// Each look that finds a disclination raises the stiffness by the factor, up to the limit.
constexpr double kUntyingGrowth = 1.5;
constexpr double kMostUntying = 200;

}  // namespace

void TangleWatch::follow(std::span<const Vec3> positions, double crush) {
  is_tangled_ = is_tangled_ || crush > kFlatCrush ||
                (std::exchange(starts_deformed_, false) && crosses_itself(*mesh_, positions));
  if ((!is_tangled_ && crush < kRecoveredCrush) || steps_to_wait_-- > 0) return;
  steps_to_wait_ = kStepsBetweenLooks;
  untying_ = has_disclination(*mesh_, positions)
                 ? std::min(kUntyingGrowth * (1 + untying_) - 1, kMostUntying)
                 : 0;
  is_tangled_ = untying_ > 0 ||
                (is_tangled_ && (crush >= kRecoveredCrush || crosses_itself(*mesh_, positions)));
}

}  // namespace carom
