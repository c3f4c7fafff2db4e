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
/// Stiffening something that is held crushed would make energy and free nothing. So it waits until
/// no vertex has over this share of the force that Young's modulus gives on a cell's face.
constexpr double kGentleShare = 0.2;

}  // namespace

TangleWatch::TangleWatch(const SoftSolid& solid)
    : mesh_(solid.mesh),
      gentle_force_(kGentleShare * solid.young * squared(mesh_->spacing)),
      starts_deformed_(solid.deformation.has_value()) {}

void TangleWatch::follow(std::span<const Vec3> positions, std::span<const Vec3> forces,
                         double crush) {
  is_tangled_ = is_tangled_ || crush > kFlatCrush ||
                (std::exchange(starts_deformed_, false) && crosses_itself(*mesh_, positions));
  if ((!is_tangled_ && crush < kRecoveredCrush) || steps_to_wait_-- > 0) return;
  steps_to_wait_ = kStepsBetweenLooks;
  const bool is_knotted = has_disclination(*mesh_, positions);
  if (!is_knotted)
    untying_ = 0;
  else if (std::ranges::all_of(forces,
                               [&](const Vec3& force) { return length(force) < gentle_force_; }))
    untying_ = std::min(kUntyingGrowth * (1 + untying_) - 1, kMostUntying);
  is_tangled_ = is_knotted ||
                (is_tangled_ && (crush >= kRecoveredCrush || crosses_itself(*mesh_, positions)));
}

}  // namespace carom
