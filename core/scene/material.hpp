#pragma once

#include "core/scene/scene.hpp"

namespace carom {

/// The coefficients that one side of a contact states for itself.
struct SurfaceMaterial {
  std::optional<double> restitution;
  std::optional<double> friction;
};

inline SurfaceMaterial material_of(const Platform& platform) {
  return {.friction = platform.friction};
}

/// What happens when two things meet.
struct PairMaterial {
  double restitution = 1;
  double friction = 0;
  ContactRule rule = ContactRule::Impulse;
};

/// The one place where a pair's material is looked up. Objects are given by their numbers.
class MaterialTable {
 public:
  explicit MaterialTable(const Scene& scene)
      : usual_{scene.contact.restitution, scene.contact.friction},
        rule_of_balls_(scene.contact.rule),
        ball_count_(scene.balls.size()) {}

  /// The mirror rule is for two balls, and has no friction.
  PairMaterial between(std::size_t a, std::size_t b) const {
    const bool mirrors = rule_of_balls_ == ContactRule::Mirror && std::max(a, b) < ball_count_;
    return mirrors ? PairMaterial{usual_.restitution, 0, ContactRule::Mirror} : usual_;
  }

  /// Of any object on a wall, a plane or the platform. What that does not state is the scene's.
  PairMaterial against(const SurfaceMaterial& surface = {}) const {
    return {surface.restitution.value_or(usual_.restitution),
            surface.friction.value_or(usual_.friction)};
  }

  // Of every pair but those with the platform. These choose a solver, or what it keeps track of.
  bool is_elastic() const { return usual_.restitution == 1; }
  bool is_frictionless() const { return usual_.friction == 0; }

 private:
  PairMaterial usual_;
  ContactRule rule_of_balls_;
  std::size_t ball_count_;
};

}  // namespace carom
