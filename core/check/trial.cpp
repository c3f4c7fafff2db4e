#include "core/check/trial.hpp"

#include "core/check/tolerances.hpp"
#include "core/scene/material.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {

Trial::Trial(const Submission& submission, const Sample& sample, Scene from, Frame to)
    : submission_(submission), sample_(sample), from_(std::move(from)), to_(std::move(to)) {
  const std::vector<double> frequencies = link_frequencies(from_);
  expected_.reserve(submission.objects.size());
  for (const std::size_t object : submission.objects)
    expected_.push_back(
        {.state = state_of(to_.scene, object),
         .is_linked = frequencies[object] > 0,
         .vibrates = frequencies[object] * horizon() > 1 && !names_integrators(from_)});
  found_ = states_in(to_.scene, submission, sample);
  if (!from_.joints.empty() && submission.has_velocities &&
      std::ranges::all_of(found_, [](const KinematicState& each) { return is_sane(each); })) {
    held_ = with_states(to_.scene, found_);
    for (std::size_t i = 0; i < found_.size(); ++i)
      if (is_dynamic(from_, i)) found_[i] = state_of(*held_, i);
  }
  note_supports();
  const bool has_field = std::ranges::any_of(from_.forces, [](const Force& force) {
    return is_enabled(force) && !std::holds_alternative<Gravity>(force);
  });
  const bool may_lag =
      has_field && from_.links.empty() && !from_.platform && !names_integrators(from_);
  if (!may_lag && to_.impacts.empty()) return;
  const std::vector<Vec3> forces = applied_forces(from_);
  note_impacts(forces);
  if (may_lag) note_lags(forces);
}

double Trial::hop_speed() const {
  constexpr double kHopSteps = 2;
  constexpr double kLongestProgramStep = 1.0 / 60;  // s
  return kHopSteps * length(uniform_gravity(from_)) *
         std::min(program_step_of(from_), kLongestProgramStep);
}

void Trial::note_supports() {
  constexpr double kHopJolt = 4;  // a last hop's impact changes the speed by under this many hops'
  if (to_.impacts.empty() && to_.contacts.empty()) return;
  const MaterialTable materials(from_);
  const auto note = [&](ObjectRef id, ObjectRef other, const Vec3& normal, double jolt) {
    const std::optional<std::size_t> slot = submission_.slot_of(from_, id);
    if (!slot) return;
    Expectation& own = expected_[*slot];
    own.is_struck = own.is_struck || !(jolt <= kHopJolt * hop_speed()) ||
                    (jolt > 0 && (materials.is_elastic() || other != kNoObject));
    // Gram and Schmidt's method keeps them square to each other.
    if (const Vec3 rest = along_supports(*slot, normal); length(rest) > judging::kNewSupport)
      own.supports.push_back(normalize(rest));
    own.friction = materials.is_frictionless() ? 0 : std::max(1.0, from_.contact.friction);
  };
  for (const Impact& impact : to_.impacts) {
    note(impact.a.id, impact.b.id, impact.normal, distance(impact.a.before, impact.a.after));
    note(impact.b.id, impact.a.id, impact.normal, distance(impact.b.before, impact.b.after));
  }
  for (const ContactMark& mark : to_.contacts) {
    note(mark.a, mark.b, mark.normal, 0);
    note(mark.b, mark.a, mark.normal, 0);
  }
}

Vec3 Trial::along_supports(std::size_t slot, Vec3 miss) const {
  for (const Vec3& normal : expected_[slot].supports) miss = across(miss, normal);
  return miss;
}

void Trial::note_lags(const std::vector<Vec3>& forces) {
  const std::vector<Vec3> later = applied_forces(to_.scene);
  const Vec3 gravity = uniform_gravity(from_);
  for (std::size_t slot = 0; slot < size(); ++slot) {
    const double mass = object_at(from_, object(slot)).mass;
    expected_[slot].lag = longest_step() / 2 * (forces[object(slot)] - later[object(slot)]) / mass;
    expected_[slot].most_lag = longest_step() / 2 * length(later[object(slot)] / mass - gravity);
  }
}

// Mirroring an overshoot reverses the velocity gained since the bounce, so it errs by twice that.
void Trial::note_impacts(const std::vector<Vec3>& forces) {
  for (const Impact& impact : to_.impacts) {
    double pressing = 0;
    const std::array slots{submission_.slot_of(from_, impact.a.id),
                           submission_.slot_of(from_, impact.b.id)};
    for (const std::optional<std::size_t>& slot : slots)
      if (slot)
        pressing = std::max(pressing, std::abs(dot(forces[object(*slot)], impact.normal)) /
                                          object_at(from_, object(*slot)).mass);
    for (const std::optional<std::size_t>& slot : slots) {
      if (!slot) continue;
      expected_[*slot].has_impact = true;
      expected_[*slot].step_error += 2 * pressing * longest_step();
    }
  }
  if (!from_.joints.empty()) pass_impacts_through_joints();
}

void Trial::pass_impacts_through_joints() {
  std::vector<std::size_t> struck;
  double most = 0;
  for (std::size_t slot = 0; slot < size(); ++slot) {
    if (expected_[slot].is_struck && is_dynamic(from_, object(slot)))
      struck.push_back(object(slot));
    most = std::max(most, expected_[slot].step_error);
  }
  const std::vector<bool> is_jolted = coupled_with(from_, struck);
  for (std::size_t slot = 0; slot < size(); ++slot)
    if (is_jolted[object(slot)])
      std::tie(expected_[slot].has_impact, expected_[slot].is_struck, expected_[slot].step_error) =
          std::tuple(true, true, most);
}

double Trial::longest_step() const {
  return std::min((names_integrators(from_) ? 1 : judging::kStepLeeway) * program_step_of(from_),
                  horizon());
}

double Trial::horizon() const {
  return std::max(seconds(), judging::kShortestRun);
}

Vec3 Trial::position_miss(std::size_t slot) const {
  return offset_between(from_, expected_[slot].state.position, found(slot).position);
}

// On the platform a ball's rise changes too fast to be compared.
Vec3 Trial::judged_part(std::size_t slot, Vec3 velocity) const {
  if (!submission_.has_velocities || expected_[slot].vibrates) return {};
  if (from_.platform && is_on_platform(to_.scene, object(slot))) velocity.y = 0;
  return velocity;
}

Vec3 Trial::velocity_miss(std::size_t slot) const {
  return judged_part(slot, found(slot).velocity - expected_[slot].state.velocity);
}

double Trial::turning_radius(std::size_t slot) const {
  return submission_.gives_turning(from_, object(slot))
             ? bounding_sphere(from_, object(slot)).radius
             : 0;
}

Vec3 Trial::turn_miss(std::size_t slot) const {
  return turning_radius(slot) *
         turn_between(expected_[slot].state.orientation, found(slot).orientation);
}

Vec3 Trial::spin_miss(std::size_t slot) const {
  return turning_radius(slot) * (found(slot).spin - expected_[slot].state.spin);
}

double Trial::distance_between(std::size_t slot, const KinematicState& a,
                               const KinematicState& b) const {
  const double radius = turning_radius(slot);
  return std::max({length(offset_between(from_, a.position, b.position)),
                   length(judged_part(slot, b.velocity - a.velocity)) * horizon(),
                   radius > 0
                       ? radius * std::max(length(turn_between(a.orientation, b.orientation)),
                                           distance(a.spin, b.spin) * horizon())
                       : 0});
}

double Trial::looseness(std::size_t slot) const {
  return held_ ? distance_between(slot, found(slot), state_of(sample_.rows[slot])) : 0;
}

double Trial::allowance(std::size_t slot) const {
  const KinematicState& state = expected_[slot].state;
  const double radius = turning_radius(slot);
  return judging::kFloatNoise * (length(state.position) + radius) +
         judging::kTwoRoundings *
             (sample_.position_rounding + radius * sample_.turn_rounding +
              (sample_.velocity_rounding + radius * sample_.spin_rounding) * horizon()) +
         2 * submission_.time_error * (length(state.velocity) + radius * length(state.spin)) +
         expected_[slot].step_error * horizon();
}

}  // namespace carom
