#pragma once

#include "core/sim/steps/springs/links.hpp"
#include "core/sim/steps/world.hpp"

namespace carom {

/// The same substep for linked balls that nothing can touch, under steady forces. With no contacts
/// to serve, each ball needs a tenth of a BodyState's memory, and all can be moved at once.
class FreeStructure {
 public:
  /// Whether a world, with its first loads found, is such a one.
  static bool suits(const World& world);

  FreeStructure(const World& world, LinkForces& links);

  /// `time` is the solver's when the substep ends.
  /// Returns the energy dissipated.
  double take(double seconds, double time, LinkForces& links);
  void write_to(Scene& scene, const LinkForces& links) const;

 private:
  enum class Half : std::uint8_t { Drift, Kick };

  /// Takes half a substep for every ball, and returns the energy that drag took.
  double move_all(Half half, double seconds, LinkForces& links);
  double move_stretch(Half half, double seconds, LinkForces& links, std::size_t stretch);
  CAROM_AVX2 double move_stretch_avx2(Half half, double seconds, LinkForces& links,
                                      std::size_t stretch);

  Vec3Soa velocities_;
  Vec3Soa accelerations_;
  std::vector<double> inverse_masses_;  ///< 0 for a held ball, and after the last
  std::vector<double> sums_;
  Vec3 steady_;
  double drag_ = 0;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
