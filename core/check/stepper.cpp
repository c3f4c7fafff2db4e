#include "core/check/stepper.hpp"

#include <glm/gtc/quaternion.hpp>

#include "core/check/botched_step.hpp"
#include "core/check/joint_forces.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/link.hpp"
#include "core/sim/forces/platform.hpp"

namespace carom {
namespace {

/// What a program turns a body's vectors by.
Quat slipped(const Quat& orientation, Slips::Frame frame) {
  const Quat turn = normalize(orientation);
  if (frame == Slips::Frame::Unturned) return {1, 0, 0, 0};
  return frame == Slips::Frame::Turned       ? turn
         : frame == Slips::Frame::TurnedBack ? conjugate(turn)
                                             : turn * turn;
}

/// What `textbook_step` asks for. Its states' spins may be angular momenta.
class SteppedScene {
 public:
  using Accelerations = std::vector<Twist>;

  SteppedScene(const Scene& scene, const Stepping& stepping, const Slips& slips, double step)
      : scene_(scene),
        field_(scene),
        slips_(slips),
        step_(step),
        holds_momentum_(stepping.holds_momentum || slips.keeps_momentum) {
    for (std::size_t i = 0; i < object_count(scene); ++i)
      inertias_.push_back(is_dynamic(scene, i) ? inertia_of(scene, i) : Inertia());
    for (std::size_t i = 0; i < object_count(scene); ++i)
      inverse_masses_.push_back(is_dynamic(scene, i) ? 1 / object_at(scene, i).mass : 0);
    for (const Link& link : scene.links)
      if (!link.snapped)
        links_.push_back({ends_of(link, scene), *link.relaxed, LinkLaw::of(link, scene.springs)});
    if (scene.joints.empty()) return;
    for (Linkage& linkage : linkages_of(scene))
      mechanisms_.emplace_back(std::move(linkage), scene, slips);
  }

  std::optional<States> run(States states, StepMethod method, int steps) {
    for (KinematicState& state : states)
      state.spin = (slips_.writes_own_spin ? state.orientation * state.spin : state.spin) /
                   slips_.written_spin;
    for (JointForces& mechanism : mechanisms_) mechanism.project(states, scene_.time);
    for (int i = 0; i < steps; ++i) {
      elapsed_ = i * step_;
      States next =
          holds_momentum_
              ? with_spins(botched_step(*this, slips_.step, method, with_momenta(states), step_))
              : botched_step(*this, slips_.step, method, states, step_);
      finish_step(states, next);
      states = std::move(next);
    }
    for (KinematicState& state : states)
      state.spin =
          slips_.written_spin *
          (slips_.writes_own_spin ? conjugate(state.orientation) * state.spin : state.spin);
    return std::ranges::any_of(mechanisms_, &JointForces::has_changed)
               ? std::nullopt
               : std::optional(std::move(states));
  }

  void move_only(std::size_t object) { only_moving_ = object; }

  Accelerations accelerations(const States& states, double share) {
    if (!holds_momentum_) return accelerations_at(states, share);
    const States spinning = with_spins(states);
    Accelerations found = accelerations_at(spinning, share);
    for (std::size_t i = 0; i < states.size(); ++i)
      if (inertias_[i].can_turn())
        found[i].angular =
            inertias_[i].angular_momentum_from(found[i].angular, frame_of_momentum(states, i)) +
            cross(spinning[i].spin, states[i].spin);
    return found;
  }

  Accelerations accelerations_at(const States& states, double share) {
    const double elapsed = elapsed_ + (slips_.holds_time ? 0 : share * step_);
    Accelerations found(states.size());  // with torques, at first
    add_generators(states, elapsed, found);
    add_links(states, found);
    for (JointForces& mechanism : mechanisms_)
      mechanism.add_springs(states, scene_.time + elapsed, found);
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (scene_.platform && share == 0)
        unpushed_rises_[i] =
            states[i].velocity.y + step_ * slips_.response_to_all * found[i].linear.y;
      if (scene_.platform) found[i].linear += platform_push(states, i);
      if (scene_.planar) found[i] = {in_plane(found[i].linear), about_z(found[i].angular)};
      found[i] = {slips_.response_to_all * found[i].linear,
                  spin_rate(states, i, slips_.response_to_all * found[i].angular)};
    }
    for (JointForces& mechanism : mechanisms_) mechanism.add_constraints(found);
    return found;
  }

  static States accelerated(States states, const Accelerations& accelerations, double seconds) {
    for (std::size_t i = 0; i < states.size(); ++i) {
      states[i].velocity += seconds * accelerations[i].linear;
      states[i].spin += seconds * accelerations[i].angular;
    }
    return states;
  }

  States drifted(States states, const States& other, double seconds) const {
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (only_moving_.value_or(i) != i) continue;
      states[i].position += seconds * other[i].velocity;
      if (other[i].spin == Vec3(0)) continue;
      const Quat turn(0, slips_.turning * seconds / 2 * spin_in(other, i));
      states[i].orientation +=
          slips_.multiplies_on_right ? other[i].orientation * turn : turn * other[i].orientation;
    }
    return states;
  }

 private:
  struct SteppedLink {
    std::array<std::size_t, 2> ends{};
    double relaxed = 0;
    LinkLaw law;
  };

  Quat frame_of_tensor(const States& states, std::size_t i) const {
    return slips_.tensor_orientations.empty() ? slipped(states[i].orientation, slips_.tensor)
                                              : slips_.tensor_orientations[i];
  }
  Quat frame_of_momentum(const States& states, std::size_t i) const {
    return slips_.keeps_momentum ? frame_of_tensor(states, i) : normalize(states[i].orientation);
  }

  Vec3 spin_in(const States& states, std::size_t i) const {
    return holds_momentum_
               ? inertias_[i].angular_velocity(states[i].spin, frame_of_momentum(states, i))
               : states[i].spin;
  }

  States with_spins(States states) const {
    for (std::size_t i = 0; i < states.size(); ++i) states[i].spin = spin_in(states, i);
    return states;
  }

  States with_momenta(States states) const {
    for (std::size_t i = 0; i < states.size(); ++i)
      if (inertias_[i].can_turn())
        states[i].spin =
            inertias_[i].angular_momentum_from(states[i].spin, frame_of_momentum(states, i));
    return states;
  }

  Vec3 spin_rate(const States& states, std::size_t i, Vec3 torque) const {
    const KinematicState& state = states[i];
    const Inertia& inertia = inertias_[i];
    torque *= slips_.torque;
    if (slips_.torque_frame != Slips::Frame::Turned)
      torque = slipped(state.orientation, slips_.torque_frame) *
               (conjugate(normalize(state.orientation)) * torque);
    if (inertia.is_round()) return inertia.inverse_moments.x * torque;
    const Quat frame = frame_of_tensor(states, i);
    return inertia.angular_velocity(
        torque -
            slips_.gyroscopic * cross(state.spin, inertia.angular_momentum_from(state.spin, frame)),
        frame);
  }

  /// Turns an object's first thrust as the program does.
  SpecificForce slipped_thrust(SpecificForce specific, std::size_t object,
                               const Quat& orientation) const {
    const ForceList& own = object_at(scene_, object).forces;
    const std::optional<std::size_t> index = first_of<Thrust>(own);
    if (!index || specific.kind != own[*index].index()) return specific;
    specific.acceleration = slipped(orientation, slips_.thrust_direction) *
                            (conjugate(normalize(orientation)) * specific.acceleration);
    specific.torque =
        cross(slipped(orientation, slips_.thrust_offset) * std::get<Thrust>(own[*index]).offset,
              specific.acceleration);
    return specific;
  }

  void add_generators(const States& states, double elapsed, Accelerations& found) {
    const ForceField::StateOf state_of = [&](std::size_t i) {
      return field_.follows_turning()
                 ? KinematicState{states[i].position, states[i].velocity,
                                  normalize(states[i].orientation), states[i].spin}
                 : states[i];
    };
    const auto coordinate_of = [&](std::size_t joint) -> std::optional<Vec2> {
      for (const JointForces& mechanism : mechanisms_)
        if (std::optional<Vec2> coordinate = mechanism.linkage().coordinate_of(joint, state_of))
          return coordinate;
      return std::nullopt;
    };
    const auto receive = [&](std::size_t i, const SpecificForce& right) {
      if (slips_.thrust_direction == Slips::Frame::Turned &&
          slips_.thrust_offset == Slips::Frame::Turned)
        add_force(i, right, states[i].velocity, found[i]);
      else
        add_force(i, slipped_thrust(right, i, states[i].orientation), states[i].velocity, found[i]);
    };
    const ForceField::Query query{state_of, elapsed, false, coordinate_of};
    if (!steady_)
      field_.apply(ForceField::Kind::Steady, query,
                   [&steady = steady_.emplace()](std::size_t i, const SpecificForce& specific) {
                     steady.emplace_back(i, specific);
                   });
    for (const auto& [i, specific] : *steady_) receive(i, specific);
    field_.apply_changing(query, receive);
  }

  void add_force(std::size_t i, const SpecificForce& specific, const Vec3& velocity,
                 Twist& sum) const {
    if (inverse_masses_[i] == 0) return;
    const double factor =
        !slips_.factors.empty() && specific.kind == slips_.generator ? slips_.factors[i] : 1;
    sum.linear += factor * (specific.acceleration - specific.drag * velocity);
    if (specific.torque != Vec3(0)) sum.angular += factor / inverse_masses_[i] * specific.torque;
  }

  void add_links(const States& states, Accelerations& found) const {
    for (const auto& [ends, relaxed, law] : links_) {
      const Vec3 span = offset_between(scene_, states[ends[0]].position, states[ends[1]].position);
      const double apart = length(span);
      if (apart == 0) continue;
      const double tension = law.tension(
          apart - relaxed, dot(span, states[ends[1]].velocity - states[ends[0]].velocity));
      const Vec3 force = slips_.tension(tension, apart, relaxed) / apart * span;
      found[ends[0]].linear +=
          slips_.response(0, inverse_masses_[ends[0]], inverse_masses_[ends[1]]) * force;
      found[ends[1]].linear -=
          slips_.response(1, inverse_masses_[ends[0]], inverse_masses_[ends[1]]) * force;
    }
  }

  /// As an acceleration.
  Vec3 platform_push(const States& states, std::size_t i) const {
    if (i >= scene_.balls.size()) return {};
    const auto [depth, normal] =
        penetration_of(*scene_.platform, states[i].position, scene_.balls[i].radius);
    return inverse_masses_[i] *
           PlatformLaw{scene_.platform->stiffness}.force(std::max(depth, 0.0),
                                                         dot(states[i].velocity, normal) > 0) *
           normal;
  }

  void finish_step(const States& from, States& to) {
    for (std::size_t i = 0; i < to.size(); ++i) {
      if (to[i].orientation != from[i].orientation)
        to[i].orientation = normalize(to[i].orientation);
      if (!scene_.platform) continue;
      const Vec3 slide = to[i].velocity * Vec3(1, 0, 1);
      const double push = platform_push(from, i).y + platform_push(to, i).y > 0
                              ? std::max(to[i].velocity.y - unpushed_rises_[i], 0.0)
                              : 0;
      to[i].velocity -=
          std::min(length(slide), scene_.platform->friction * push) * unit_or(slide, Vec3(0));
    }
    for (JointForces& mechanism : mechanisms_)
      mechanism.project(to, scene_.time + elapsed_ + step_);
  }

  const Scene& scene_;
  ForceField field_;
  const Slips& slips_;
  double step_;
  bool holds_momentum_;
  std::vector<Inertia> inertias_;
  std::vector<double> inverse_masses_;
  /// The upward velocity that each would end the step with, but for the platform.
  std::vector<double> unpushed_rises_ = std::vector<double>(object_count(scene_));
  /// Each steady force with its object, found once.
  std::optional<std::vector<std::pair<std::size_t, SpecificForce>>> steady_;
  std::vector<SteppedLink> links_;
  std::vector<JointForces> mechanisms_;
  std::optional<std::size_t> only_moving_;
  double elapsed_ = 0;  ///< at the start of the step
};

}  // namespace

std::string_view words_for(StepMethod method) {
  constexpr std::array kWords{"explicit Euler", "semi-implicit Euler", "velocity Verlet",
                              "the midpoint method", "RK4"};
  return kWords.at(static_cast<std::size_t>(method));
}

int order_of(StepMethod method) {
  return method == StepMethod::RungeKutta ? 4 : method >= StepMethod::Verlet ? 2 : 1;
}

int steps_in(double seconds, double step) {
  constexpr double kMostSteps = 1e6;
  return static_cast<int>(std::clamp(std::round(seconds / step), 1.0, kMostSteps));
}

std::optional<States> run_steps(const Scene& scene, States from, double seconds,
                                const Stepping& stepping, const Slips& slips) {
  return SteppedScene(scene, stepping, slips, slips.pace * seconds / stepping.steps)
      .run(std::move(from), stepping.method, stepping.steps);
}

}  // namespace carom
