#pragma once

#include "core/sim/dynamics/held_loads.hpp"
#include "core/sim/dynamics/pace.hpp"
#include "core/sim/methods/smooth/constraint_forces.hpp"
#include "core/sim/methods/smooth/dormand_prince.hpp"

namespace carom {

/// The equations of an island's motion: Newton's and Euler's for each body, with the forces of its
/// joints and closed contacts. The ledger's two integrals follow the bodies' numbers. Times count
/// from now. Its members are scratch buffers.
class Equations {
 public:
  using State = DormandPrince::State;

  /// A member's numbers.
  struct Member {
    std::uint32_t first = 0;
    bool turns = false;
    Vec3 position;  ///< now
    double radius = 0;
    double turn_weight = 1;
    double mass = 0;  ///< as last placed
    bool burns = false;
  };

  /// Takes the system's bodies as they are for the start, and gives that as a state.
  void begin(StepState& state, IslandSystem& system, const ActiveSet& set, State& start);

  /// Puts the system's bodies in a state, and finds its rows. Returns false if a closed contact has
  /// been lost.
  bool place(double time, const State& y);
  /// After that, finds the loads and the accelerations.
  void accelerate(double time, bool wants_shares);
  /// Both, and gives the state's rate.
  void derivative(double time, const State& y, State& rate);
  /// The same once the bodies are placed and accelerated.
  void write_rate(const State& y, State& rate) const;

  /// The square of an error in a step of some seconds, with 1 as the most that will do.
  double squared_error(const State& difference, const Pace& pace, double seconds) const;
  /// Appends how far each link is from snapping, and each body from wrapping round the box.
  void add_margins(std::vector<double>& margins) const;

  std::span<const Member> members() const { return members_; }
  std::span<const Load> loads() const { return loads_; }
  /// As last found, without the contacts and joints.
  std::span<const Twist> free_accelerations() const { return free_; }
  /// As found at the start.
  const FieldSteps& field_steps() const { return field_steps_; }
  const ForceField::Influence& influence() const { return influence_; }
  /// In rad/s, of its links' vibration, or of its drag.
  double top_rate() const { return top_rate_; }

  ConstraintForces forces;

 private:
  Vec3 position_of(BodyIndex body) const;
  void add_links();

  StepState* state_ = nullptr;
  IslandSystem* system_ = nullptr;
  const ActiveSet* set_ = nullptr;
  std::vector<Member> members_;
  std::vector<StructureLink> links_;  ///< with their ends as the world numbers them
  std::vector<Load> loads_;
  std::vector<Twist> free_;
  std::vector<Twist> accelerations_;
  ForceField::Influence influence_;
  FieldSteps field_steps_;
  double top_rate_ = 0;
  double exhaust_power_ = 0;  ///< the energy that burnt fuel takes away each second
};

}  // namespace carom
