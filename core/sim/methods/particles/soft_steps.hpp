#pragma once

#include "core/sim/contact/step_state.hpp"
#include "core/sim/methods/particles/constants.hpp"
#include "core/sim/methods/particles/obstacle_contacts.hpp"
#include "core/sim/methods/particles/soft_loads.hpp"
#include "core/sim/methods/particles/soft_pairs.hpp"
#include "core/sim/methods/particles/soft_solver.hpp"

namespace carom {

/// The particles method, for all of a scene's cloths and soft solids. Its steps are Störmer and
/// Verlet's, as for links, and are as short as the stiffest element needs. So the materials are as
/// stiff as they say, and the method damps nothing but in contacts.
class SoftSteps {
 public:
  SoftSteps(const Scene& scene, const World& world);

  /// The length of the coming step. While they sleep, how often to look for what would wake them.
  double next_seconds() const { return is_asleep_ ? longest_ : next_seconds_; }
  /// Whether the coming step needs a body as an obstacle. `gap_to` is no more than its gap to a
  /// sphere.
  template <class Gap>
  bool needs(const World& world, BodyIndex body, double speed, const Gap& gap_to) const {
    const double margin = particles::kObstacleSteps * next_seconds() *
                          (speed + length(soft_.mean_velocity) + soft_.spread + crumb_speed_);
    return std::ranges::any_of(bounds_,
                               [&](const Sphere& bound) { return gap_to(bound) < margin; }) ||
           (body < world.object_count &&
            (obstacle_contacts_.holds_pins(body) || world.field->is_pulled_by_matter(body)));
  }

  /// Books the work of the step that ends now.
  void finish_step(World& world);
  /// Takes a step from now, and gives the obstacles their impulses. They are in order. Their
  /// velocities may be wrong by `jolt`, in m/s.
  void step(StepState& state, const ForceField::Query& query, std::span<Obstacle> obstacles,
            double jolt);

  /// Whether they have been still for long enough to sleep, if all that is near them is still too.
  bool is_quiet() const { return is_quiet_; }
  /// The speed below which an object counts as still.
  double quiet_speed() const;
  bool is_asleep() const { return is_asleep_; }
  void sleep();
  /// Of the last step, which lasts while they sleep.
  const WallSums& force_on_walls() const { return force_on_walls_; }
  void wake(double time) { std::tie(is_asleep_, quiet_since_) = std::pair(false, time); }

  /// Gives the scene their state now, and books the work so far. `state` is a sample's own copy.
  void write_to(StepState& state, Scene& scene) const;
  std::size_t bytes() const;

 private:
  void drift(double seconds);
  void renew_pairs();
  void choose_next_step(double stable_step);
  void solve_contacts(StepState& state, std::span<Obstacle> obstacles, double elastic_energy);
  void find_bounds();
  void watch_for_rest(double time, double elastic_energy, bool is_held);
  std::vector<Vec3> positions_at(double elapsed) const;

  SoftState soft_;
  SoftLoads loads_;
  PatchTrees trees_;
  SoftPairs pairs_;
  ObstacleContacts obstacle_contacts_;
  Scratch<SoftSolver> solver_;
  std::vector<Sphere> bounds_;  ///< of each piece
  double crumb_speed_ = 0;
  WallSums force_on_walls_;

  double longest_;
  double next_seconds_ = 0;
  double growth_ = 2;         ///< the most that a step may be, over the one before
  double began_ = 0;          ///< the time at which the step did
  SoftWork work_;             ///< in the whole of it
  double unbooked_loss_ = 0;  ///< of the contacts; never above 0
  double dissipated_ = 0;     ///< in all the steps

  std::vector<Vec3> quiet_positions_;
  double quiet_since_ = 0;
  bool has_moved_ = false;    ///< since then, at all
  bool is_restless_ = false;  ///< and too fast to sleep
  bool is_quiet_ = false;
  bool is_asleep_ = false;
};

}  // namespace carom
