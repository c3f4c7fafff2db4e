#include "core/sim/steps/smooth/smooth_motion.hpp"

#include "core/base/math.hpp"
#include "core/geometry/roots.hpp"
#include "core/sim/steps/islands/joint_rows.hpp"
#include "core/sim/steps/smooth/state_vector.hpp"

namespace carom {
namespace {

/// Drag that takes more than this share of a speed in a substep is applied in closed form.
constexpr double kStiffDrag = 0.5;
/// A step that fails is tried again at this share: not a half, so that it passes a singular pose
/// elsewhere.
constexpr double kRetryShare = 0.45;
/// One of this share of a substep is taken as well as it can be, as across a force that jumps.
constexpr double kShortestPiece = 1.0 / 512;
/// A force is past its bound by more than rounding from this share of the largest.
constexpr double kBoundTolerance = 1e-6;

/// How much longer a step may be after one that took so many columns.
double growth_after(int columns) {
  return columns <= 3 ? 2.5 : columns == 4 ? 1.4 : columns == 5 ? 1.1 : 0.9;
}

/// Exactly, for the acceleration that it began with.
void apply_stiff_drag(World& world, BodyState& body, const Path& start, const Vec3& travel,
                      double seconds) {
  const Vec3 terminal = start.acceleration / body.drag;
  const double kept = math::exp(-body.drag * seconds);
  const Vec3 shift = seconds * terminal + (1 - kept) / body.drag * (start.velocity - terminal);
  body.displace(shift - (body.travel - travel), {});
  const Vec3& velocity = body.motion.path.velocity = mix(terminal, start.velocity, kept);
  world.tally.input += body.mass * dot(body.load.driven, shift);
  world.smooth_losses += body.mass * (dot(start.acceleration, shift) +
                                      (squared(start.velocity) - squared(velocity)) / 2) +
                         seconds * body.load.loss_rate;
}

}  // namespace

SmoothMotion::SmoothMotion(const World& world, const Scene& scene)
    : takes_free_bodies_(world.object_count <= kFewObjects && scene.links.empty() &&
                         !scene.platform) {}

bool SmoothMotion::can_take(const StepState& state, const Mechanism& mechanism) {
  const World& world = state.world;
  if (world.field.varies() && world.object_count > kMaxObjectsEndingAtImpacts) return false;
  return std::ranges::none_of(mechanism.bodies, [&](const JointedBody& part) {
    if (!part.is_dynamic()) return false;
    const BodyState& body = world.bodies[*part.object];
    const double stride =
        2 * state.substep.length *
        (length(body.motion.path.velocity) + state.substep.length * length(body.steady));
    return body.is_linked || body.is_in_crowd ||
           (world.has_platform && body.collider.is_ball() &&
            body.motion.path.position.y < body.collider.radius + stride);
  });
}

bool SmoothMotion::may_take(const StepState& state, const BodyState& body) const {
  if (!body.is_awake || !body.is_dynamic() || body.is_in_crowd) return false;
  const bool is_damped = body.drag * state.substep.nominal > kStiffDrag && !body.is_linked &&
                         !state.world.has_platform;
  return body.mechanism || is_damped ||
         (takes_free_bodies_ && (state.world.field.varies() || body.drag > 0));
}

void SmoothMotion::enlist(World& world, BodyIndex index) {
  BodyState& body = world.bodies[index];
  body.is_smooth = true;
  ++body.version;
  members_.push_back({index,
                      body.inertia.can_turn() && (body.mechanism || world.field.follows_turning()),
                      body.motion, body.travel});
}

void SmoothMotion::begin(StepState& state) {
  World& world = state.world;
  members_.clear();
  damped_.clear();
  for (const Mechanism& mechanism : world.mechanisms)
    for (const JointedBody& part : mechanism.bodies)
      if (const BodyState* body = part.is_dynamic() ? &world.bodies[*part.object] : nullptr;
          body != nullptr && body->is_awake && !body->is_supported && !body->is_in_crowd)
        enlist(world, *part.object);
  const bool has_mechanisms = !members_.empty();
  for (BodyIndex i = 0; (takes_free_bodies_ || world.top_drag > 0) && i < world.object_count; ++i) {
    if (const BodyState& body = world.bodies[i];
        body.mechanism || body.is_supported || body.has_had_drag || !may_take(state, body))
      continue;
    enlist(world, i);
    if (world.bodies[i].drag * state.substep.nominal <= kStiffDrag) continue;
    damped_.push_back(members_.back());
    members_.pop_back();
  }
  if (has_mechanisms) plan_mechanisms(state);
}

void SmoothMotion::plan_mechanisms(StepState& state) {
  World& world = state.world;
  pack(world);
  std::tie(work_.clock, work_.chooses_holds) = std::pair(0, true);
  derivative(state, 0, work_.state, work_.slope);
  work_.chooses_holds = false;
  bool has_bounds = false;
  for (const std::uint32_t index : work_.mechanisms) {
    const Mechanism& mechanism = world.mechanisms[index];
    for (const JointedBody& part : mechanism.bodies) {
      if (!part.is_dynamic()) continue;
      Motion& motion = world.bodies[*part.object].motion;
      motion.path.acceleration = part.acceleration;
      motion.torque = part.inertia.angular_momentum_from(part.spin_rate, part.orientation) +
                      cross(part.spin, motion.angular_momentum);
    }
    watch_stops(state, mechanism);
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
      const JointRow& row = mechanism.rows()[i];
      const bool is_held = mechanism.states[i].is_held;
      has_bounds = has_bounds || (is_held && row.kind != JointRow::Kind::Equality);
      if (row.kind != JointRow::Kind::Motor || is_held) continue;
      const double sign = glm::sign(mechanism.states[i].force);  // the way that it is straining
      const double lag =
          std::max(sign * (row.speed - mechanism.rate_of(i)), slow_speed(state, mechanism) / 4);
      state.stop_within(time_to_close(lag, -sign * mechanism.acceleration_of(i), 0));
    }
  }
  if (has_bounds) watch_holds(state);
}

/// Ends the substep where a rope will go slack or a motor give way, by the forces at its two ends.
void SmoothMotion::watch_holds(StepState& state) {
  std::vector<std::vector<RowState>> before;
  for (const std::uint32_t index : work_.mechanisms)
    before.push_back(state.world.mechanisms[index].states);
  const double seconds = state.substep.length;
  for (std::size_t i = 0; i < work_.state.size(); ++i) work_.state[i] += seconds * work_.slope[i];
  derivative(state, seconds, work_.state, work_.slope);
  for (std::size_t each = 0; each < before.size(); ++each) {
    Mechanism& mechanism = state.world.mechanisms[work_.mechanisms[each]];
    double strongest = 0;
    for (const RowState& row : before[each]) strongest = std::max(strongest, std::abs(row.force));
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
      const JointRow& row = mechanism.rows()[i];
      const Vec2 forces(before[each][i].force, mechanism.states[i].force);
      const double bounded = row.kind == JointRow::Kind::Motor
                                 ? std::clamp(forces.y, -row.effort, row.effort)
                             : row.kind == JointRow::Kind::Stop ? std::max(forces.y, 0.0)
                                                                : forces.y;
      if (std::abs(bounded - forces.y) > kBoundTolerance * strongest)
        state.stop_time = std::min(
            state.stop_time, std::max(kEarliestEnd * state.substep.nominal,
                                      seconds * (bounded - forces.x) / (forces.y - forces.x)));
    }
    mechanism.states = before[each];
  }
}

// The first step is the shortest, since a mechanism may begin in a singular pose.
void SmoothMotion::integrate(StepState& state, double seconds) {
  const double shortest = kShortestPiece * state.substep.nominal;
  const auto rate = [&](double time, const State& y, State& slope) {
    derivative(state, time, y, slope);
  };
  piece_ = std::clamp(piece_, shortest, 2 * state.substep.nominal);
  for (double time = 0; time < seconds;) {
    rate(time, work_.state, work_.slope);
    for (const std::uint32_t index : work_.mechanisms)
      if (!state.world.field.varies()) state.world.mechanisms[index].set_aside_idle_rows();
    double length = 0;
    for (bool is_done = false; !is_done;) {
      length = (seconds - time) / std::ceil((seconds - time) / piece_);
      const auto [has_converged, columns] = work_.extrapolation.step(
          time, work_.state, work_.slope, length, rate,
          [&](const State& a, const State& b) { return error_of(state.world, a, b, length); });
      is_done = has_converged || length <= shortest;
      piece_ = std::max(shortest, has_converged
                                      ? std::max(growth_after(columns) * length,
                                                 columns < Extrapolation::kMaxColumns ? piece_ : 0)
                                      : kRetryShare * length);
    }
    work_.state = work_.extrapolation.result();
    time = length == seconds - time ? seconds : time + length;
    project(state, time);
  }
  if (!work_.mechanisms.empty()) rate(seconds, work_.state, work_.slope);  // for the joints' forces
}

void SmoothMotion::correct(World& world) {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    BodyState& body = world.bodies[members_[i].body];
    const BodyNumbers end = BodyNumbers::of(work_.state, i);
    body.displace(end.shift - (body.travel - members_[i].travel), {});
    body.motion.path.velocity =
        squared(end.velocity) < kNegligibleSquaredSpeed ? Vec3(0) : end.velocity;
    if (members_[i].turns) body.set_turning(normalize(end.orientation), end.spin);
  }
  world.tally.input += input_in(work_.state);
  world.smooth_losses += loss_in(work_.state);
}

void SmoothMotion::finish(StepState& state, double seconds) {
  World& world = state.world;
  for (const Member& member : damped_)
    if (BodyState& body = world.bodies[member.body]; body.is_smooth)
      apply_stiff_drag(world, body, member.start.path, member.travel, seconds);
  std::erase_if(members_,
                [&](const Member& member) { return !world.bodies[member.body].is_smooth; });
  if (members_.empty()) return;
  pack(world);
  work_.clock = seconds;
  integrate(state, seconds);
  correct(world);
}

}  // namespace carom
