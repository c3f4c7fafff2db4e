#pragma once

#include "core/base/scratch.hpp"
#include "core/sim/steps/smooth/extrapolation.hpp"
#include "core/sim/steps/step_state.hpp"

namespace carom {

/// Follows to high order the bodies that only smooth forces and joints act on. They fly along
/// parabolas like any other, so that their impacts are found, and are put where they truly are when
/// the substep ends.
class SmoothMotion {
 public:
  SmoothMotion() = default;
  SmoothMotion(const World& world, const Scene& scene);

  /// Whether it could follow a mechanism that rests on nothing.
  static bool can_take(const StepState& state, const Mechanism& mechanism);

  /// Whether it might follow a body in this substep, if that has had none of its drag yet.
  bool may_take(const StepState& state, const BodyState& body) const;

  /// Once the islands are solved: takes on the bodies that it can, and gives mechanisms their
  /// parabolas.
  void begin(StepState& state);
  /// Once the bodies have flown for some seconds: corrects those that nothing has touched.
  void finish(StepState& state, double seconds);

 private:
  using State = Extrapolation::State;

  /// A body as it was when the substep began.
  struct Member {
    BodyIndex body = 0;
    bool turns = false;  ///< otherwise its flight turns it exactly
    Motion start;
    Vec3 travel;
  };

  struct Workspace {
    Extrapolation extrapolation;
    State state;
    State slope;
    std::vector<std::uint32_t> places;  ///< of each object among the members
    std::vector<std::uint32_t> mechanisms;
    std::vector<Load> loads;
    double clock = 0;  ///< the time within the substep that the other bodies' paths are given from
    bool chooses_holds = false;
  };

  // smooth_motion.cpp

  void enlist(World& world, BodyIndex index);
  void plan_mechanisms(StepState& state);
  void watch_holds(StepState& state);
  void integrate(StepState& state, double seconds);
  void correct(World& world);

  // equations.cpp
  void pack(World& world);
  KinematicState state_of(const World& world, std::size_t object, double time,
                          const State& y) const;
  void load(const World& world, Mechanism& mechanism, double time, const State& y) const;
  void derivative(StepState& state, double time, const State& y, State& rate);
  void add_joints(StepState& state, Mechanism& mechanism, double time, const State& y, State& rate);
  void project(StepState& state, double time);
  double error_of(const World& world, const State& a, const State& b, double seconds) const;

  std::vector<Member> members_;
  std::vector<Member> damped_;  ///< by drag so strong that it is applied in closed form
  bool takes_free_bodies_ = false;
  double piece_ = 0;  ///< the seconds that the next step will try
  Scratch<Workspace> work_;
};

}  // namespace carom
