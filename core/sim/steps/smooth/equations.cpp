// The equations of smooth motion: Newton's and Euler's for each body, with the joints' forces.

#include "core/sim/steps/islands/joint_rows.hpp"
#include "core/sim/steps/smooth/smooth_motion.hpp"
#include "core/sim/steps/smooth/state_vector.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNotSmooth = ~0U;
/// A step's estimated error, as a share of the speeds. The estimate is of the order below the one
/// kept.
constexpr double kSmoothTolerance = 1e-9;
/// It grows with the number of bodies, between these counts. Most of many are far slower than the
/// fastest.
constexpr Interval kLooseningCounts{5, 100};
/// An error of place counts as one of speed over the step and these seconds more, or rounding would
/// fail a short one.
constexpr double kErrorSeconds = 1e-2;

/// Projection shrinks what rounding puts out of a mechanism's plane, until its products would be
/// denormal and slow.
constexpr double kNegligibleNumber = 1e-60;
/// Of a Budget, for each body.
constexpr double kWorkPerDerivative = 0.1;

}  // namespace

void SmoothMotion::pack(World& world) {
  work_.places.assign(world.object_count, kNotSmooth);
  work_.state.assign(BodyNumbers::kCount * members_.size() + 2, 0);
  work_.slope = work_.state;
  work_.loads.resize(members_.size());
  work_.mechanisms.clear();
  for (std::uint32_t i = 0; i < members_.size(); ++i) {
    const auto& [index, turns, start, travel] = members_[i];
    const BodyState& body = world.bodies[index];
    work_.places[index] = i;
    BodyNumbers{
        {},
        start.path.velocity,
        start.orientation,
        turns ? body.inertia.angular_velocity(start.angular_momentum, start.orientation) : Vec3(0)}
        .store(work_.state, i);
    if (body.mechanism && (work_.mechanisms.empty() || work_.mechanisms.back() != *body.mechanism))
      work_.mechanisms.push_back(*body.mechanism);
  }
}

KinematicState SmoothMotion::state_of(const World& world, std::size_t object, double time,
                                      const State& y) const {
  if (const std::uint32_t place = work_.places[object]; place != kNotSmooth) {
    const BodyNumbers own = BodyNumbers::of(y, place);
    return {members_[place].start.path.position + own.shift, own.velocity,
            members_[place].turns ? normalize(own.orientation) : own.orientation};
  }
  const Path path = world.bodies[object].path_at(time - work_.clock);
  return {path.position, path.velocity, world.bodies[object].motion.orientation};
}

void SmoothMotion::load(const World& world, Mechanism& mechanism, double time,
                        const State& y) const {
  for (JointedBody& part : std::span(mechanism.bodies).subspan(1)) {
    const KinematicState now = state_of(world, *part.object, time, y);
    std::tie(part.position, part.velocity, part.orientation) =
        std::tie(now.position, now.velocity, now.orientation);
    if (part.is_dynamic()) part.spin = BodyNumbers::of(y, work_.places[*part.object]).spin;
  }
}

void SmoothMotion::derivative(StepState& state, double time, const State& y, State& rate) {
  World& world = state.world;
  for (std::size_t i = 0; i < members_.size(); ++i)
    work_.loads[i] = {world.bodies[members_[i].body].steady};
  if (world.field.varies())
    world.field.apply_changing(
        {[&](std::size_t i) { return state_of(world, i, time, y); }, state.start + time},
        [&](std::size_t i, const SpecificForce& specific) {
          if (specific.fault != nullptr) world.fault = *specific.fault;
          if (const std::uint32_t place = work_.places[i]; place != kNotSmooth)
            work_.loads[place].add(specific, world.bodies[i].mass,
                                   BodyNumbers::of(y, place).velocity,
                                   world.bodies[i].inertia.can_turn());
        });
  input_in(rate) = loss_in(rate) = 0;

  for (std::size_t i = 0; i < members_.size(); ++i) {
    const BodyState& body = world.bodies[members_[i].body];
    const BodyNumbers now = BodyNumbers::of(y, i);
    Load& load = work_.loads[i];
    if (body.is_planar) load.flatten();
    BodyNumbers change{now.velocity, load.acceleration - body.drag * now.velocity};
    if (members_[i].turns) {
      change.orientation = Quat(0, now.spin / 2.0) * now.orientation;
      change.spin = body.spin_rate(normalize(now.orientation), now.spin, load.torque);
    }
    change.store(rate, i);
    input_in(rate) +=
        body.mass * dot(load.driven, now.velocity) + dot(load.driven_torque, now.spin);
    loss_in(rate) += load.loss_rate + body.mass * body.drag * squared(now.velocity);
  }
  for (const std::uint32_t index : work_.mechanisms)
    add_joints(state, world.mechanisms[index], time, y, rate);
  state.work += kWorkPerDerivative * static_cast<double>(members_.size());
}

void SmoothMotion::add_joints(StepState& state, Mechanism& mechanism, double time, const State& y,
                              State& rate) {
  load(state.world, mechanism, time, y);
  mechanism.update_rows();
  for (JointedBody& part : mechanism.bodies) {
    const BodyNumbers change =
        part.is_dynamic() ? BodyNumbers::of(rate, work_.places[*part.object]) : BodyNumbers();
    std::tie(part.acceleration, part.spin_rate) = std::tie(change.velocity, change.spin);
  }
  if (work_.chooses_holds) {
    mechanism.choose_holds(slow_speed(state, mechanism));
  } else {
    mechanism.factor(Mechanism::Rank::Keep);
    mechanism.accelerate();
  }
  for (const JointedBody& part : mechanism.bodies) {
    if (!part.is_dynamic()) continue;
    BodyNumbers change = BodyNumbers::of(rate, work_.places[*part.object]);
    std::tie(change.velocity, change.spin) = std::tie(part.acceleration, part.spin_rate);
    change.store(rate, work_.places[*part.object]);
  }
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
    const JointRow& row = mechanism.rows()[i];
    if (row.kind == JointRow::Kind::Motor)
      input_in(rate) += mechanism.states[i].force * mechanism.rate_of(i);
    if (row.damping > 0) loss_in(rate) += row.damping * squared(mechanism.rate_of(i));
  }
  state.work += mechanism.work_per_solve();
}

void SmoothMotion::project(StepState& state, double time) {
  for (const std::uint32_t index : work_.mechanisms) {
    Mechanism& mechanism = state.world.mechanisms[index];
    load(state.world, mechanism, time, work_.state);
    input_in(work_.state) += mechanism.project();
    for (const JointedBody& part : mechanism.bodies) {
      if (!part.is_dynamic()) continue;
      const std::uint32_t place = work_.places[*part.object];
      BodyNumbers{part.position - members_[place].start.path.position, part.velocity,
                  part.orientation, part.spin}
          .store(work_.state, place);
    }
  }
  for (double& number : work_.state) number = std::abs(number) < kNegligibleNumber ? 0 : number;
}

double SmoothMotion::error_of(const World& world, const State& a, const State& b,
                              double seconds) const {
  double speed = 0;  // squared, as is the next
  double error = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const BodyState& body = world.bodies[members_[i].body];
    const BodyNumbers x = BodyNumbers::of(a, i);
    const BodyNumbers y = BodyNumbers::of(b, i);
    const double arm = squared(body.collider.radius);
    const Quat turn = x.orientation - y.orientation;
    speed = std::max(speed, squared(x.velocity) + arm * squared(x.spin) +
                                squared(seconds * body.load.acceleration) +
                                squared(seconds * body.steady));
    error += squared(x.velocity - y.velocity) + arm * squared(x.spin - y.spin) +
             (squared(x.shift - y.shift) + arm * dot(turn, turn)) /
                 squared(seconds + kErrorSeconds * world.time_scale);
  }
  const auto count = static_cast<double>(members_.size());
  const double tolerance = kSmoothTolerance *
                           std::clamp(count, kLooseningCounts.low, kLooseningCounts.high) /
                           kLooseningCounts.low;
  return error == 0 ? 0 : std::sqrt(error / speed / count) / tolerance;
}

}  // namespace carom
