#include "core/sim/stepped_balls.hpp"

#include "core/scene/queries.hpp"
#include "core/sim/textbook_step.hpp"

namespace carom {
namespace {

/// A method that has run away stops here, in m and m/s, so that the scene can still be saved.
constexpr double kRunaway = 1e11;
/// A step that is due within this share of itself is taken.
constexpr double kDueShare = 1e-9;

}  // namespace

SteppedBalls::SteppedBalls(const Scene& scene) {
  for (std::size_t i = 0; i < scene.balls.size(); ++i)
    if (const Ball& ball = scene.balls[i]; ball.integrator && is_dynamic(scene, i)) {
      // Steps fall at multiples of the step, however often the run was saved or edited.
      const double step = ball.integrator->step;
      const double lag = scene.time - std::floor(scene.time / step + kDueShare) * step;
      balls_.push_back({i, {ball.position, ball.velocity}, lag});
    }
  if (!balls_.empty())
    around_ = std::make_shared<const Surroundings>(
        Surroundings{scene, ForceField(scene), MaterialTable(scene), static_colliders_of(scene)});
}

Vec3 SteppedBalls::acceleration(std::size_t ball, const KinematicState& state, double time) const {
  const ForceField::Query query{
      [&](std::size_t i) {
        return i == ball ? state : KinematicState{object_at(around_->scene, i).position};
      },
      time};
  Vec3 sum;
  const auto add = [&](std::size_t i, const SpecificForce& specific) {
    if (i == ball) sum += specific.acceleration - specific.drag * state.velocity;
  };
  around_->field.apply(ForceField::Kind::Steady, query, add);
  around_->field.apply_changing(query, add);
  return around_->scene.planar ? in_plane(sum) : sum;
}

KinematicState SteppedBalls::step(const Stepped& from, const FixedSteps& rule) const {
  struct System {
    const SteppedBalls& balls;
    const Stepped& from;
    double step;

    Vec3 accelerations(const KinematicState& state, double share) const {
      return balls.acceleration(from.ball, state,
                                (static_cast<double>(from.steps) + share) * step - from.lag);
    }
    static KinematicState accelerated(const KinematicState& state, const Vec3& acceleration,
                                      double seconds) {
      return {state.position, state.velocity + seconds * acceleration};
    }
    static KinematicState drifted(const KinematicState& state, const KinematicState& other,
                                  double seconds) {
      return {state.position + seconds * other.velocity, state.velocity};
    }
  };
  const System system{*this, from, rule.step};
  return textbook_step(system, rule.method, from.state, rule.step);
}

/// Only if it overlaps a surface and is moving further in, which is how a fast one tunnels.
void SteppedBalls::bounce(Stepped& stepped) const {
  const Placed ball{Collider::ball(around_->scene.balls[stepped.ball].radius),
                    {stepped.state.position}};
  for (const StaticCollider& surface : around_->statics) {
    const ContactPoint nearest = nearest_contact(ball, surface.place, 0);
    if (const double closing = -dot(stepped.state.velocity, nearest.normal);
        nearest.gap < 0 && closing > 0)
      stepped.state.velocity +=
          (1 + around_->materials.against(stepped.ball, surface.surface).restitution) * closing *
          nearest.normal;
  }
}

void SteppedBalls::advance(double time) {
  for (Stepped& each : balls_) {
    const FixedSteps& rule = *around_->scene.balls[each.ball].integrator;
    while (static_cast<double>(each.steps) + 1 <= (time + each.lag) / rule.step + kDueShare) {
      const KinematicState next = step(each, rule);
      if (!(length(next.position) + length(next.velocity) < kRunaway)) break;
      each.state = {wrapped(around_->scene.box, next.position), next.velocity};
      ++each.steps;
      bounce(each);
    }
  }
}

void SteppedBalls::write_to(Scene& scene, double time) const {
  SteppedBalls later = *this;
  later.advance(time);
  for (const Stepped& each : later.balls_) {
    Ball& ball = scene.balls.edit()[each.ball];
    std::tie(ball.position, ball.velocity) = std::tie(each.state.position, each.state.velocity);
  }
}

}  // namespace carom
