#pragma once

#include "core/sim/steps/world.hpp"

namespace carom {

/// Links and the platform: forces that depend on how far something is stretched or pressed, and on
/// which way that is changing. Force that they withhold, times the distance moved, is dissipated.
class SpringForces {
 public:
  SpringForces() = default;
  SpringForces(const Scene& scene, World& world);

  /// Adds their accelerations, as things stand now, to `loads`.
  void apply(World& world, std::span<Load> loads);
  /// Finishes the last substep for the balls that the platform pressed on, friction last.
  void rub(World& world, double substep) const;
  /// Breaks the links that `apply` found too long, taking their pull out of the movers' loads.
  void snap(World& world, double time);

  /// The angular frequency of the fastest vibration that is possible, by Gershgorin's bound.
  double top_frequency() const { return top_frequency_; }
  std::size_t size() const { return springs_.size(); }
  /// The scene must still have the time that the solver began at.
  void write_to(Scene& scene) const;

 private:
  struct Spring {
    MoverIndex a = 0;
    MoverIndex b = 0;
    double relaxed = 0;
    double stiffness = 0;
    double breaking_length = 0;
    double length = 0;    ///< when last applied
    double withheld = 0;  ///< N
    std::uint32_t link = 0;
  };
  struct Footing {
    double depth = 0;
    double withheld = 0;
    double force = 0;
    double mean_force = 0;  ///< over the last substep
    double excess = 0;      ///< of the force that the substep applied, over that mean
    Vec3 normal;
  };

  /// What the links need of each ball, packed for the cache.
  struct Node {
    Vec3 position;
    Vec3 force;
  };

  Vec3 span_between(const Vec3& from, const Vec3& to) const {
    return period_ ? nearest_image(to - from, *period_) : to - from;
  }
  void find_top_frequency(const World& world);
  /// Adds some links' forces to the nodes, and returns the energy that they have dissipated.
  double pull(std::span<Spring> batch);
  void apply_links(World& world, std::span<Load> loads);
  void apply_platform(World& world, std::span<Load> loads);

  std::vector<Spring> springs_;
  std::vector<Node> nodes_;
  std::vector<std::pair<std::uint32_t, double>>
      snapped_;                    ///< links and when, since the solver began
  std::vector<Footing> footings_;  ///< for each ball
  std::optional<Platform> platform_;
  std::optional<Vec3> period_;
  double return_factor_ = 1;
  double top_frequency_ = 0;
  bool has_overstretched_ = false;
};

}  // namespace carom
