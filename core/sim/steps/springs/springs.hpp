#pragma once

#include "core/sim/steps/springs/links.hpp"
#include "core/sim/steps/world.hpp"

namespace carom {

/// Links and the platform, as forces on bodies. What the platform withholds from a rising ball,
/// times the distance moved, is dissipated.
class SpringForces {
 public:
  SpringForces() = default;
  SpringForces(const Scene& scene, World& world);

  /// Adds their accelerations, as things stand now, to `loads`.
  void apply(World& world, std::span<Load> loads);
  /// Finishes the last substep for the balls that the platform pressed on, friction last.
  void apply_friction(World& world, double substep) const;
  /// Breaks the links that `apply` found too long, taking their pull out of the bodies' loads.
  void snap(World& world, double time);

  /// The angular frequency of the fastest vibration that is possible, by Gershgorin's bound.
  double top_frequency() const { return top_frequency_; }
  LinkForces& links() { return links_; }
  const LinkForces& links() const { return links_; }

 private:
  struct PlatformContact {
    double depth = 0;
    double withheld = 0;
    double force = 0;
    double mean_force = 0;  ///< over the last substep
    double excess = 0;      ///< of the force that the substep applied, over that mean
    Vec3 normal;
  };

  void find_top_frequency(const Scene& scene, const World& world);
  void apply_links(World& world, std::span<Load> loads);
  void apply_platform(World& world, std::span<Load> loads);

  LinkForces links_;

  std::vector<PlatformContact> platform_contacts_;  ///< for each ball
  std::optional<Platform> platform_;

  double top_frequency_ = 0;
};

}  // namespace carom
