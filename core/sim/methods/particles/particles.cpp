#include "core/sim/methods/particles/particles.hpp"

#include <cassert>

#include "core/sim/contact/walls.hpp"
#include "core/sim/dynamics/constants.hpp"

namespace carom {

void ParticleSteps::prepare(StepState& state, const Island& island) {
  const World& world = state.world;
  for (const BodyIndex member : island.members)
    if (world.is_jointed(member) ||
        std::ranges::any_of(state.pairs.of(member), [&](const Neighbour& next) {
          return state.pairs[next.pair].is_lasting;
        }))
      constrained_.push_back(member);
  field_step_ = longest_field_step(state, island.members);
  spring_step_ = longest_spring_step(state, island.members);
  if (FreeStructure::suits(state, island)) free_structure_.emplace(world, island);
}

double ParticleSteps::longest_step(StepState& state, const Island& island, Workspace& work) const {
  World& world = state.world;
  const double shortest = particles::kShortestStep * world.time_scale;
  if (field_step_ < shortest)
    (field_step_ < particles::kHopelessShare * shortest ? world.fault : world.warning) =
        close_pass();
  double turning = 0;
  for (const BodyIndex member : world.field->follows_turning() ? island.members : constrained_)
    if (const BodyState& body = world.bodies[member];
        body.shape_turns() || world.is_jointed(member) || body.load.driven != Vec3(0))
      turning = std::max(turning, length(body.spin()));
  if (!constrained_.empty()) work.system.check_drives(world, kRoughDriveMiss);
  const double spring_rate = constrained_.empty() ? 0 : checked_spring_rate(world, work.system);
  return std::min({std::max(std::min(field_step_, kLongestFixedTurn / turning), shortest),
                   spring_step_, kLongestFixedTurn / spring_rate});
}

Plan ParticleSteps::start(StepState& state, const Island& island, Workspace& work) {
  World& world = state.world;
  const bool is_new = std::exchange(is_new_, false);
  if (is_new) prepare(state, island);
  if (free_structure_) {
    const double seconds = next_fixed_step(state, spring_step_).length;
    free_structure_->start(state, seconds);
    return {state.now + seconds};
  }
  if (!constrained_.empty()) work.system.load(state, constrained_, island.pairs);
  const FixedStep step = next_fixed_step(state, longest_step(state, island, work));
  assert(step.length > 0);
  step_ = step.nominal;
  field_step_ = hold_loads(state, island.members, step.length / 2, step.length);
  const Plan plan =
      constrained_.empty()
          ? Plan{state.now + step.length}
          : work.converged.take(state, work.system, step,
                                {{particles::kTolerance, particles::kSweeps}}, is_new, work_);
  for (const BodyIndex member : island.members)
    if (BodyState& body = world.bodies[member]; is_ballistic(member))
      body.set_path(body.is_dynamic() ? body.load.acceleration : Vec3(0), body.load.torque,
                    plan.until);
  return plan;
}

void ParticleSteps::stop(StepState& state, const Island& island, Workspace& work) {
  if (free_structure_) return free_structure_->stop(state);
  for (const BodyIndex member : island.members) state.world.bodies[member].advance(state.now);
  keep_within_walls(state, constrained_);
  finish_converged_step(state, island.members, constrained_, work_, work.system);
}

void ParticleSteps::publish(StepState& state) const {
  if (free_structure_) free_structure_->publish(state.world);
}

}  // namespace carom
