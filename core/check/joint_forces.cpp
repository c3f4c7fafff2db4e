#include "core/check/joint_forces.hpp"

namespace carom {
namespace {

/// A rope is taut, or a motor at its speed, within this share of the joint's size or of the top
/// speed.
constexpr double kEngaged = 1e-4;
constexpr int kMostProjections = 8;

}  // namespace

JointForces::JointForces(Linkage linkage, const Scene& scene, const Slips& slips)
    : linkage_(std::move(linkage)), scene_(scene), slips_(slips) {
  for (std::uint32_t i = 0; i < linkage_.rows.size(); ++i) {
    const Row& row = linkage_.rows[i];
    const bool is_steady = std::abs(linkage_.rate_of(i)) <= kEngaged * linkage_.top_speed();
    if (row.is(Row::Kind::Equality) || (row.is(Row::Kind::Motor) && is_steady) ||
        (row.is(Row::Kind::Stop) && is_steady && row.value < kEngaged * row.size))
      active_.push_back(i);
    else if (row.is(Row::Kind::Motor))
      slipping_.emplace_back(i, std::copysign(1.0, linkage_.rate_of(i)));
  }
  linkage_.activate(active_);
}

void JointForces::place(const States& states, double time) {
  for (std::size_t i = 1; i < linkage_.bodies.size(); ++i) {
    RigidBody& body = linkage_.bodies[i];
    const KinematicState& state = states[linkage_.object_of(i)];
    std::tie(body.pose.position, body.velocity, body.spin) =
        std::tie(state.position, state.velocity, state.spin);
    body.set_orientation(normalize(state.orientation));
  }
  linkage_.set_time(time);
  linkage_.update_rows();
  linkage_.factor();
}

void JointForces::add_spring(std::uint32_t row, std::span<Twist> loads) const {
  const Row& law = linkage_.rows[row];
  const std::span<const RowTerm> ends = linkage_.rows.terms_of(row);
  const RigidBody& first = linkage_.bodies[ends[0].body];
  const RigidBody& second = linkage_.bodies[ends[1].body];
  const Vec3 closing = second.velocity - first.velocity;
  const auto* spring = std::get_if<SpringJoint>(&scene_.joints[linkage_.joint_of(row)]);
  const Slips::Damper damper = spring != nullptr ? slips_.damper : Slips::Damper::Right;
  const Vec3 damped = damper == Slips::Damper::FirstEndAlone    ? -first.velocity
                      : damper == Slips::Damper::SecondEndAlone ? second.velocity
                                                                : closing;
  double force = law.spring_force(damper <= Slips::Damper::Sideways ? linkage_.rate_of(row)
                                                                    : dot(damped, ends[1].linear));
  // A slip in its stretch leaves its damper alone.
  if (const double pull = law.stiffness * law.value; spring != nullptr)
    force = slips_.links == Slips::Links::ByStrain
                ? force + pull - pull / *spring->relaxed
                : slips_.tension(force, law.value + *spring->relaxed, *spring->relaxed);
  const Vec3 sideways = damper == Slips::Damper::Sideways
                            ? law.damping * across(closing, unit_or(ends[1].linear, Vec3(0)))
                            : Vec3(0);
  for (const std::size_t end : {0, 1}) {
    if (!linkage_.bodies[ends[end].body].is_dynamic()) continue;
    Twist& load = loads[linkage_.object_of(ends[end].body)];
    load.linear += slips_.response(end, first.inverse_mass, second.inverse_mass) *
                   (force * ends[end].linear + (end == 0 ? sideways : -sideways));
    load.angular += force * ends[end].angular;
  }
}

void JointForces::add_springs(const States& states, double time, std::span<Twist> loads) {
  place(states, time);
  for (std::uint32_t row = 0; row < linkage_.rows.size(); ++row)
    if (linkage_.rows[row].is(Row::Kind::Spring)) add_spring(row, loads);
}

/// Adds what the active rows need besides the forces that they have.
void JointForces::hold() {
  std::vector<double> more(linkage_.rows.size());
  linkage_.solve(
      [&](std::uint32_t row) {
        return -linkage_.along(row, twists_) -
               (slips_.lacks_centripetal ? 0 : linkage_.rows[row].bias);
      },
      more);
  for (const std::uint32_t row : active_) {
    linkage_.respond(row, more[row], twists_);
    forces_[row] += more[row];
  }
}

// A track's friction depends on its other forces, so those are found first.
void JointForces::add_constraints(std::span<Twist> accelerations) {
  twists_.assign(linkage_.bodies.size(), {});
  forces_.assign(linkage_.rows.size(), 0);
  for (std::size_t i = 1; i < twists_.size(); ++i)
    twists_[i] = accelerations[linkage_.object_of(i)];
  hold();
  for (const auto& [row, sign] : slipping_) {
    linkage_.respond(row, -sign * linkage_.rows.effort_of(row, forces_), twists_);
    has_changed_ = has_changed_ || sign * linkage_.rate_of(row) < 0;
  }
  if (!slipping_.empty()) hold();
  for (const std::uint32_t row : active_)
    has_changed_ = has_changed_ || (linkage_.rows[row].is(Row::Kind::Stop) && forces_[row] < 0) ||
                   (linkage_.rows[row].is(Row::Kind::Motor) &&
                    std::abs(forces_[row]) > linkage_.rows.effort_of(row, forces_));
  for (std::size_t i = 1; i < twists_.size(); ++i)
    accelerations[linkage_.object_of(i)] = twists_[i];
}

void JointForces::project(States& states, double time) {
  place(states, time);
  for (std::uint32_t i = 0; i < linkage_.rows.size(); ++i)
    has_changed_ = has_changed_ || (linkage_.rows[i].is(Row::Kind::Stop) &&
                                    linkage_.rows[i].violation() > kEngaged &&
                                    !std::ranges::binary_search(active_, i));
  if (slips_.joints == Slips::Joints::Drifting) return;
  for (int pass = 0; pass < kMostProjections && linkage_.step_toward_rows(); ++pass) {
    linkage_.update_rows();
    linkage_.factor();
  }
  if (slips_.joints == Slips::Joints::Held) linkage_.project_velocities();
  for (std::size_t i = 1; i < linkage_.bodies.size(); ++i) {
    const RigidBody& body = linkage_.bodies[i];
    states[linkage_.object_of(i)] = {body.pose.position, body.velocity, body.orientation,
                                     body.spin};
  }
}

}  // namespace carom
