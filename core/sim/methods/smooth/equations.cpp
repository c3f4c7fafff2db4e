#include "core/sim/methods/smooth/equations.hpp"

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/methods/smooth/constants.hpp"

namespace carom {
namespace {

Vec3 vector_in(const Equations::State& y, std::size_t first) {
  return {y[first], y[first + 1], y[first + 2]};
}
Quat orientation_in(const Equations::State& y, std::size_t first) {
  return {y[first + BodyNumbers::kOrientation + 3],
          vector_in(y, first + BodyNumbers::kOrientation)};
}

void put(Equations::State& y, std::size_t first, const Vec3& v) {
  std::tie(y[first], y[first + 1], y[first + 2]) = std::tie(v.x, v.y, v.z);
}
void put_orientation(Equations::State& y, std::size_t first, const Quat& q) {
  put(y, first + BodyNumbers::kOrientation, {q.x, q.y, q.z});
  y[first + BodyNumbers::kOrientation + 3] = q.w;
}

}  // namespace

void Equations::begin(StepState& state, IslandSystem& system, const ActiveSet& set, State& start) {
  std::tie(state_, system_, set_) = std::tuple(&state, &system, &set);
  const World& world = state.world;
  forces.begin(set);
  members_.clear();
  links_.clear();
  influence_ = {};
  top_rate_ = 0;
  std::uint32_t count = 0;
  for (const BodyIndex index : system.members()) {
    const BodyState& body = world.bodies[index];
    const ForceField::Influence own = world.field->influence_on(index);
    influence_.varies |= own.varies;
    influence_.depends_on_time |= own.depends_on_time;
    top_rate_ = std::max(top_rate_, body.drag);
    const bool is_loose_ball =
        body.collider.is_round() && !world.is_jointed(index) && !own.follows_turning;
    const bool is_turned =
        world.is_jointed(index) || own.follows_turning || body.is_pressed() ||
        (!system.pairs().empty() && !(is_loose_ball && world.materials.is_frictionless()));
    const Member& added = members_.emplace_back(
        Member{count, body.inertia.can_turn() && is_turned,
               system.bodies[members_.size()].pose.position, body.collider.radius,
               is_loose_ball && body.inertia.is_round() ? smooth::kBallTurnWeight : 1, body.mass,
               world.field->burns(index)});
    count += BodyNumbers::count(added.turns);
  }
  world.for_each_group(system.members(), [&](const Group& group) {
    influence_.depends_on_time |= group.depends_on_time;
    for (const std::uint32_t index : group.structures) {
      const Structure& structure = world.structures[index];
      const std::size_t first = links_.size();
      structure.links.list(links_);
      for (StructureLink& link : std::span(links_).subspan(first))
        link.ends = {structure.balls[link.ends[0]], structure.balls[link.ends[1]]};
      top_rate_ = std::max(top_rate_, structure.top_frequency);
    }
  });
  loads_.resize(members_.size());

  start.assign(count + 2, 0);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    put(start, members_[i].first + BodyNumbers::kVelocity, system.bodies[i].velocity);
    if (!members_[i].turns) continue;
    put(start, members_[i].first + BodyNumbers::kSpin, system.bodies[i].spin);
    put_orientation(start, members_[i].first, system.bodies[i].orientation);
  }
  // Drag and projection shrink some numbers until their products would be denormal, and slow.
  constexpr double kNegligible = 1e-60;
  for (double& number : start) number = std::abs(number) < kNegligible ? 0 : number;
}

bool Equations::place(double time, const State& y) {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    Member& member = members_[i];
    RigidBody& body = system_->bodies[i];
    if (member.burns) {
      const BodyIndex index = system_->members()[i];
      const BodyState& first = state_->world.bodies[index];
      member.mass = state_->world.field->mass_at(index, state_->time() + time);
      std::tie(body.inverse_mass, body.inertia) =
          std::pair(1 / member.mass, first.inertia.for_mass(member.mass / first.mass));
    }
    body.pose.position = member.position + vector_in(y, member.first + BodyNumbers::kShift);
    body.velocity = vector_in(y, member.first + BodyNumbers::kVelocity);
    if (!member.turns) continue;
    body.spin = vector_in(y, member.first + BodyNumbers::kSpin);
    body.set_orientation(normalize(orientation_in(y, member.first)));
  }
  return forces.add_rows(*state_, *system_, *set_, state_->now + time);
}

Vec3 Equations::position_of(BodyIndex body) const {
  const BodyState& own = state_->world.bodies[body];
  return own.can_move ? system_->bodies[system_->slot_of(body)].pose.position
                      : own.motion.path.position;
}

void Equations::add_links() {
  const World& world = state_->world;
  for (const StructureLink& link : links_) {
    const Vec3 span = wrapped(world.box, position_of(link.ends[1]) - position_of(link.ends[0]));
    const Vec3 force = link.stiffness * (length(span) - link.relaxed) * unit_or(span, Vec3(0));
    for (const std::size_t end : {0, 1})
      if (const std::uint32_t slot = system_->slot_of(link.ends[end]);
          world.bodies[link.ends[end]].can_move)
        loads_[slot].acceleration += (end == 0 ? 1 : -1) / members_[slot].mass * force;
  }
}

void Equations::accelerate(double time, bool wants_shares) {
  World& world = state_->world;
  const std::span<const BodyIndex> indices = system_->members();
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const BodyState& body = world.bodies[indices[i]];
    const Vec3 drag = -body.drag * system_->bodies[i].velocity;
    loads_[i] = body.steady_load();
    loads_[i].acceleration += drag;
    loads_[i].resisting = drag;
  }
  if (influence_.varies) {
    const auto state_of = [this](std::size_t i) {
      if (!state_->world.bodies[i].can_move) return state_->world.probe(i);
      const RigidBody& body = system_->bodies[system_->slot_of(static_cast<BodyIndex>(i))];
      return KinematicState{body.pose.position, body.velocity, body.orientation, body.spin};
    };
    const FieldSteps steps = add_field_loads(
        world, indices, {state_of, state_->time() + time, time == 0}, [&](std::size_t i) -> Load& {
          return loads_[system_->slot_of(static_cast<BodyIndex>(i))];
        });
    if (time == 0) field_steps_ = steps;
    exhaust_power_ = 0;
    for (std::size_t i = 0; i < members_.size(); ++i)
      if (const double now = state_->time() + time; members_[i].burns)
        exhaust_power_ += world.field->burn_rate_at(indices[i], now) *
                          world.energy_per_mass(indices[i], {state_of, now});
  } else {
    field_steps_ = {};
    exhaust_power_ = 0;
  }
  if (system_->rows.fault != nullptr) world.fault = *system_->rows.fault;
  add_links();
  free_.assign(system_->bodies.size(), {});
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const RigidBody& body = system_->bodies[i];
    if (world.is_planar) loads_[i].flatten();
    if (body.is_dynamic()) free_[i].linear = loads_[i].acceleration;
    if (members_[i].turns) free_[i].angular = body.spin_rate(loads_[i].torque);
  }
  accelerations_ = free_;
  if (system_->rows.size() > 0) forces.solve(*system_, *set_, accelerations_, wants_shares);
  state_->work += kWorkPerRow * static_cast<double>(2 * (members_.size() + system_->rows.size()) +
                                                    links_.size()) +
                  static_cast<double>(world.field->work()) +
                  (system_->rows.size() > 0 ? kWorkPerMultiplication * system_->work() : 0);
}

void Equations::write_rate(const State& y, State& rate) const {
  const bool has_rows = system_->rows.size() > 0;
  double input = (has_rows ? forces.input(*system_) : 0) - exhaust_power_;
  double loss = has_rows ? forces.loss(*system_, *set_) : 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const std::size_t first = members_[i].first;
    const RigidBody& body = system_->bodies[i];
    const Load& load = loads_[i];
    const double mass = members_[i].mass;
    put(rate, first + BodyNumbers::kShift, body.velocity);
    put(rate, first + BodyNumbers::kVelocity, accelerations_[i].linear);
    // Carrying a ball against its links is work too.
    input += mass * dot(body.is_dynamic() ? load.driven : -load.acceleration, body.velocity);
    loss -= mass * dot(load.resisting, body.velocity);
    if (!members_[i].turns) continue;
    put(rate, first + BodyNumbers::kSpin, accelerations_[i].angular);
    put_orientation(rate, first, Quat(0, body.spin / 2.0) * orientation_in(y, first));
    input += dot(load.driven_torque, body.spin);
    loss -= dot(load.resisting_torque, body.spin);
  }
  rate[rate.size() - 2] = input;
  rate.back() = loss;
}

void Equations::derivative(double time, const State& y, State& rate) {
  if (!place(time, y)) {
    std::ranges::fill(rate, std::numeric_limits<double>::quiet_NaN());
    return;
  }
  accelerate(time, false);
  write_rate(y, rate);
}

// An error of place counts as one of speed over the step and a little more, or rounding would fail
// a short one.
double Equations::squared_error(const State& difference, const Pace& pace, double seconds) const {
  const double span = seconds + pace.seconds / 4;
  double sum = 0;
  double speed = pace.speed;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const auto& [first, turns, position, radius, turn_weight, mass, burns] = members_[i];
    speed = std::max({speed, largest(abs(system_->bodies[i].velocity)),
                      radius * largest(abs(system_->bodies[i].spin)),
                      smooth::kTolerance * radius / span});
    sum += squared(vector_in(difference, first + BodyNumbers::kVelocity)) +
           squared(vector_in(difference, first + BodyNumbers::kShift) / span);
    if (!turns) continue;
    const Quat turn = orientation_in(difference, first);
    sum += squared(radius * vector_in(difference, first + BodyNumbers::kSpin)) +
           squared(2 * turn_weight * radius / span) * dot(turn, turn);
  }
  const auto count = static_cast<double>(members_.size());
  return sum / count /
         squared(speed * smooth::kTolerance * std::max(count / smooth::kBodiesAtFullAccuracy, 1.0));
}

void Equations::add_margins(std::vector<double>& margins) const {
  const Box& box = state_->world.box;
  constexpr double kJustPast = 1 + smooth::kTolerance;
  for (const StructureLink& link : links_)
    if (link.snap < kInfinity)
      margins.push_back(
          kJustPast * link.snap * link.relaxed -
          length(wrapped(box, position_of(link.ends[1]) - position_of(link.ends[0]))));
  for (std::size_t i = 0; box.walls == Walls::Wrap && influence_.varies && i < members_.size(); ++i)
    for (int axis = 0; axis < 3; ++axis)
      margins.push_back(kJustPast * box.size[axis] / 2 -
                        std::abs(system_->bodies[i].pose.position[axis]));
}

}  // namespace carom
