#include "core/sim/dynamics/island_system.hpp"

#include <cassert>

#include "core/geometry/tolerances.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/dynamics/constants.hpp"

namespace carom {

std::uint32_t IslandSystem::add(const World& world, BodyIndex body) {
  if (slots_[body] < indices_.size() && indices_[slots_[body]] == body) return slots_[body];
  assert(indices_.size() < member_count_ || !world.bodies[body].can_move);
  indices_.push_back(body);
  bodies.push_back(world.bodies[body].rigid());
  return slots_[body] = static_cast<std::uint32_t>(indices_.size() - 1);
}

void IslandSystem::clear(const World& world, std::size_t members) {
  slots_.resize(world.bodies.size());
  indices_.clear();
  bodies.clear();
  pairs_.clear();
  member_count_ = members;
}

void IslandSystem::load(const StepState& state, std::span<const BodyIndex> members,
                        std::span<const PairIndex> pairs) {
  const World& world = state.world;
  clear(world, members.size());
  for (const BodyIndex member : members) {
    assert(world.bodies[member].since == state.now);
    add(world, member);
  }
  pairs_.assign(pairs.begin(), pairs.end());
  for (const PairIndex pair : pairs)
    for (const BodyIndex end : {state.pairs[pair].a, state.pairs[pair].b}) add(world, end);
  add_mechanisms(state);
}

void IslandSystem::load_under_way(const StepState& state, std::span<const BodyIndex> members) {
  clear(state.world, members.size());
  for (const BodyIndex member : members) {
    slots_[member] = static_cast<std::uint32_t>(indices_.size());
    indices_.push_back(member);
    bodies.push_back(state.world.bodies[member].rigid_at(state.now));
  }
  add_mechanisms(state);
}

void IslandSystem::add_mechanisms(const StepState& state) {
  const World& world = state.world;
  mechanisms_.clear();
  end_slots_.clear();
  for (std::size_t slot = 0; slot < member_count_; ++slot) {
    const BodyIndex member = indices_[slot];
    if (!world.is_jointed(member)) continue;
    for (const std::uint32_t index : (*world.groups)[*world.bodies[member].group].mechanisms) {
      const std::span<const BodyIndex> objects = world.mechanisms[index].objects();
      if (member !=
          *std::ranges::find_if(objects, [&](BodyIndex i) { return world.bodies[i].can_move; }))
        continue;
      mechanisms_.push_back({index, end_slots_.size()});
      end_slots_.emplace_back();
      for (const BodyIndex object : objects) {
        RigidBody& body = bodies[end_slots_.emplace_back(add(world, object))];
        if (!body.is_dynamic()) body.set_orientation(body.orientation);
      }
    }
  }
  for (const PlacedMechanism& placed : mechanisms_)
    end_slots_[placed.first_slot] = static_cast<std::uint32_t>(bodies.size());
  if (has_joints()) bodies.emplace_back();
  renew_joint_rows(state, state.now);
}

void IslandSystem::store(World& world) const {
  for (std::size_t i = 0; i < member_count_; ++i)
    if (bodies[i].is_dynamic()) world.bodies[indices_[i]].take_state(bodies[i]);
}

void IslandSystem::renew_joint_rows(const StepState& state, double time) {
  const World& world = state.world;
  time_ = time;
  rows.clear(world.is_planar);
  for (const PlacedMechanism& placed : mechanisms_)
    world.mechanisms[placed.index].add_rows(ends_of(placed, world.first_time + state.start + time),
                                            rows);
}

void IslandSystem::load_joint_forces(const World& world, std::vector<double>& forces) const {
  forces.clear();
  for (const PlacedMechanism& placed : mechanisms_)
    std::ranges::copy(world.mechanisms[placed.index].forces, std::back_inserter(forces));
}

void IslandSystem::check_drives(World& world, double share) const {
  std::uint32_t row = 0;
  for (const PlacedMechanism& placed : mechanisms_) {
    const Mechanism& mechanism = world.mechanisms[placed.index];
    std::optional<std::uint32_t> driven;
    double worst = 0;
    for (std::size_t i = 0; i < mechanism.forces.size(); ++i, ++row) {
      if (rows[row].is_driven && !driven) driven = mechanism.joint_of(i);
      const bool moves_nothing = rows[row].is_driven && inverse_mass_of(row) == 0 &&
                                 (rows[row].time_rate != 0 || rows[row].bias != 0);
      worst = std::max(worst, moves_nothing ? kInfinity : rows[row].violation());
    }
    if (driven && worst > share && !world.fault)
      world.fault = Diagnostic{
          at_pointer(child_pointer("/joints", *driven) + "/drive"), Problem::Solver,
          "this drive cannot be followed, because it jumps or because something is in its way",
          "keep it within what the other joints and the walls allow, or use a motor, which can "
          "stall"};
  }
}

void IslandSystem::store_joint_forces(World& world, std::span<const double> forces) const {
  for (const PlacedMechanism& placed : mechanisms_) {
    Mechanism& mechanism = world.mechanisms[placed.index];
    std::ranges::copy(forces.first(mechanism.forces.size()), mechanism.forces.begin());
    forces = forces.subspan(mechanism.forces.size());
    mechanism.note_pose(ends_of(placed, world.first_time));
  }
}

bool IslandSystem::is_at_stop(std::uint32_t row) const {
  return rows[row].is(Row::Kind::Stop) && rows[row].value <= kStopBand * rows[row].size;
}

// A stop that was only pushed back keeps its speed, which is left to the law of impact.
void IslandSystem::project_onto_joints(StepState& state) {
  const auto activate_those = [&](const auto& is_wanted) {
    active_.clear();
    for (std::uint32_t i = 0; i < rows.size(); ++i)
      if (is_wanted(rows[i])) active_.push_back(i);
    activate(active_);
    state.work += kWorkPerRow * rows.size() + kWorkPerMultiplication * work();
  };
  for (int round = 0; round < kMaxProjections; ++round) {
    activate_those([](const Row& row) {
      return row.is(Row::Kind::Equality) ||
             (row.is(Row::Kind::Stop) && row.value < -kPositionRoundoff * row.size);
    });
    if (!step_toward_rows()) break;
    renew_joint_rows(state, state.now);
  }
  activate_those([](const Row& row) { return row.is(Row::Kind::Equality); });
  state.world.tally.input += project_velocities().input;
}

double IslandSystem::top_spring_rate() const {
  std::vector<Vec2> sums;  // of ω², and of the rate of damping
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].is(Row::Kind::Spring)) continue;
    sums.resize(bodies.size());
    for (const RowTerm& term : rows.terms_of(i))
      if (bodies[term.body].is_dynamic())
        sums[term.body] +=
            Vec2(rows[i].stiffness, rows[i].damping) *
            (rows[i].held_inverse_mass > 0 ? rows[i].held_inverse_mass : inverse_mass_of(i));
  }
  double fastest = 0;
  for (const Vec2& sum : sums) fastest = std::max({fastest, std::sqrt(sum.x), sum.y});
  return fastest;
}

double IslandSystem::find_contacts(StepState& state, PairIndex pair, double margin,
                                   std::vector<PointContact>& contacts) {
  return finder_.find(state, pair, bodies,
                      {slot_of(state.pairs[pair].a), slot_of(state.pairs[pair].b)}, margin,
                      contacts);
}

void IslandSystem::load_problem(const World& world, ConstraintProblem& problem) const {
  problem.clear_rows();
  problem.bodies.clear();
  for (const RigidBody& body : bodies)
    problem.bodies.push_back(
        {{body.velocity, body.spin, body.inverse_mass}, body.inverse_inertia, world.is_planar});
}

void IslandSystem::add_rigid_rows(ConstraintProblem& problem) const {
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].is(Row::Kind::Equality) && !is_at_stop(i)) continue;
    BoundedRow* row = problem.add_row(rows.terms_of(i));
    if (row == nullptr) continue;
    row->target = -rows[i].time_rate;
    row->is_driven = rows[i].is_driven;
    if (is_at_stop(i)) row->bounds.low = 0;
  }
}

}  // namespace carom
