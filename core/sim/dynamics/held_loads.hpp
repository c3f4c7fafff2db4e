#pragma once

#include "core/sim/dynamics/island_system.hpp"

namespace carom {

// Forces for the methods with fixed steps, which find them once and hold them through a step.

/// The steps that an island's generators allow.
struct FieldSteps {
  double longest = kInfinity;         ///< for a method of second order
  double longest_smooth = kInfinity;  ///< for one of high order
};

/// Adds the forces of the generators that are not steady to `load_of(body)`, for some bodies.
template <class LoadOf>
FieldSteps add_field_loads(World& world, std::span<const BodyIndex> members,
                           ForceField::Query query, const LoadOf& load_of) {
  struct Sink {
    World& world;
    const LoadOf& load_of;
    FieldSteps steps;
  } sink{world, load_of};
  if (world.field->reads_joints())
    query.coordinate_of = [&](std::size_t joint) {
      return world.coordinate_of(joint, query.state_of);
    };
  world.field->apply_changing(members, query, [&sink](std::size_t i, const SpecificForce& force) {
    const BodyState& body = sink.world.bodies[i];
    sink.load_of(i).add(force, body.mass, body.inertia.can_turn());
    if (force.fault != nullptr) sink.world.fault = *force.fault;
    sink.steps = {std::min(sink.steps.longest, force.longest_step),
                  std::min(sink.steps.longest_smooth, force.longest_smooth_step)};
  });
  return sink.steps;
}

/// Why a run stops when a generator needs hopelessly short steps.
Diagnostic close_pass();
/// Stops the run if a joint's spring needs such steps, or its formula has no value. Returns the
/// springs' top rate.
double checked_spring_rate(World& world, const IslandSystem& system);

/// The longest step that some bodies' generators allow as things stand.
double longest_field_step(StepState& state, std::span<const BodyIndex> members);
/// The same for their links, the platform and drag. Warns if that will be slow, and stops the run
/// if it is hopeless.
double longest_spring_step(StepState& state, std::span<const BodyIndex> members);

/// The length of an island's next step, and the usual one, which may be longer.
struct FixedStep {
  double length = 0;
  double nominal = 0;
};

/// Cuts what is left of the scene's time step into equal steps of at most `longest`.
FixedStep next_fixed_step(const StepState& state, double longest);

/// Gives some bodies the loads that they will have `ahead` seconds on, to be held for a step of
/// some seconds. Returns the longest step that the generators then allow.
double hold_loads(StepState& state, std::span<const BodyIndex> members, double ahead,
                  double seconds);

/// Books the work that a body's held load has done along its travel, and burns its fuel.
void book_held_load(StepState& state, BodyIndex index);

/// What linear drag at some rate leaves of the change of velocity in a step, on average.
double share_left_by_drag(double rate, double seconds);

}  // namespace carom
