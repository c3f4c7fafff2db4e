#include "core/check/miss_check.hpp"

#include "core/check/tolerances.hpp"
#include "core/check/within_step.hpp"
#include "core/scene/material.hpp"
#include "core/sim/forces/force_field.hpp"

// An impact magnifies rounding, and a graze does so without bound. So a row that misses is compared
// with reruns from states that round to the same digits.

namespace carom {
namespace {

constexpr int kMostReruns = 64;
/// After this many it is asked whether the reruns have scattered altogether.
constexpr int kFirstReruns = 6;
/// The first reruns are shaken by this many roundings and the last by this, to reach rare outcomes.
constexpr Interval kShake{1.5, 3};
/// Scattered reruns leave gaps. A row lies among them if it is no further from the nearest than
/// this many times that one's distance from its third nearest.
constexpr double kGapFactor = 3;
/// Reruns that spread over this many limits show that the interval magnifies rounding.
constexpr double kSensitiveSpread = 2;
}  // namespace

RowVerdict MissCheck::judge(std::size_t slot) {
  if (is_diffuse_) return RowVerdict::Undecided;
  if (std::max(length(trial_.position_miss(slot)), length(trial_.turn_miss(slot))) <=
          trial_.limit(slot) &&
      (is_within_last_hop(slot) || collides_across_sample(slot)))
    return RowVerdict::Explained;
  const RowVerdict verdict = judge_by_reruns(slot);
  return verdict == RowVerdict::Differs && is_too_brief_for_steps(trial_, slot)
             ? RowVerdict::Undecided
             : verdict;
}

/// Whether a slow touch bounces or rests can depend on where the steps fall. That changes the
/// object's velocity by no more than the speed of a hop two steps long.
bool MissCheck::is_within_last_hop(std::size_t slot) const {
  return length(trial_.velocity_miss(slot)) < trial_.hop_speed() &&
         !trial_.expected(slot).supports.empty() && !MaterialTable(trial_.from()).is_elastic() &&
         (!trial_.expected(slot).is_struck ||
          trial_.to().contacts.size() + trial_.to().impacts.size() > 1);
}

/// A collision just on the other side of the sample changes the velocity, and hardly the place.
bool MissCheck::collides_across_sample(std::size_t slot) const {
  const double limit = trial_.limit(slot);
  const double leeway =
      std::min(trial_.seconds() / 2,
               trial_.submission().time_error + 2 * limit / length(trial_.velocity_miss(slot)));
  const ObjectRef id = object_at(trial_.from(), trial_.object(slot)).id;
  const auto is_close_by = [&](const Impact& impact) {
    return (impact.a.id == id || impact.b.id == id) && impact.time >= trial_.sample().time - leeway;
  };
  const auto has_its_velocity = [&](const std::optional<Frame>& frame) {
    return frame && distance(state_of(frame->scene, trial_.object(slot)).velocity,
                             trial_.found(slot).velocity) *
                            trial_.horizon() <=
                        limit;
  };
  const std::optional<Frame> later = follow(trial_.from(), trial_.seconds() + leeway);
  return later && std::ranges::any_of(later->impacts, is_close_by) &&
         (has_its_velocity(later) ||
          has_its_velocity(follow(trial_.from(), trial_.seconds() - leeway)));
}

RowVerdict MissCheck::judge_by_reruns(std::size_t slot) {
  for (std::size_t next = 0; next < reruns_.size() || tries_ < kMostReruns;) {
    if (next == reruns_.size()) add_rerun();
    if (is_diffuse_) return RowVerdict::Undecided;
    if (next == reruns_.size()) continue;
    const Rerun& rerun = reruns_[next++];
    if ((trial_.expected(slot).has_impact || rerun.has_impact[slot]) &&
        distance_to(rerun, slot, trial_.found(slot)) <= trial_.limit(slot))
      return RowVerdict::Explained;
  }
  return judge_by_scatter(slot);
}

RowVerdict MissCheck::judge_by_scatter(std::size_t slot) const {
  const KinematicState found = trial_.found(slot);
  const Rerun& nearest = *std::ranges::min_element(
      reruns_, {}, [&](const Rerun& each) { return distance_to(each, slot, found); });
  std::vector<double> gaps;
  for (const Rerun& each : reruns_) gaps.push_back(distance_to(each, slot, nearest.states[slot]));
  std::ranges::sort(gaps);
  const bool is_sensitive = gaps.back() > kSensitiveSpread * trial_.limit(slot);
  const double reach =
      trial_.limit(slot) + kGapFactor * gaps[std::min<std::size_t>(3, gaps.size() - 1)];
  return is_sensitive && distance_to(nearest, slot, found) <= reach ? RowVerdict::Undecided
                                                                    : RowVerdict::Differs;
}

Scene MissCheck::shaken(Random& random, double scale) const {
  const Sample& sample = trial_.sample();
  States states = states_of(origin_);
  for (std::size_t slot = 0; slot < trial_.size(); ++slot) {
    if (!is_dynamic(origin_, trial_.object(slot))) continue;
    KinematicState& state = states[trial_.object(slot)];
    const bool is_exact = !trial_.submission().has_velocities;  // it is the scene's own start
    const double lateness = trial_.expected(slot).is_linked || is_exact
                                ? 0
                                : judging::kLateness * trial_.tolerance() / kShake.high;
    const double rounding = is_exact ? 0 : sample.position_rounding;
    state.position += random.within(
        Vec3(scale * (rounding + lateness + judging::kFloatNoise * length(state.position))));
    state.velocity += random.within(
        Vec3(scale * (sample.velocity_rounding + judging::kFloatNoise * length(state.velocity))));
    if (const double radius = trial_.turning_radius(slot); radius > 0 && !origin_.planar) {
      state.orientation = from_rotation_vector(random.within(
                              Vec3(scale * (sample.turn_rounding + lateness / radius)))) *
                          state.orientation;
      state.spin += random.within(Vec3(scale * sample.spin_rounding));
    }
  }
  return with_states(origin_, states);
}

void MissCheck::add_rerun() {
  const Submission& submission = trial_.submission();
  Random random(&trial_.sample() - submission.samples.data(), tries_);
  const double time_error = std::min(submission.time_error, trial_.seconds() / 2);
  const Scene from =
      shaken(random, glm::mix(kShake.low, kShake.high, tries_ / double{kMostReruns}));
  if (const std::optional<Frame> to = follow_as_asked(
          from, trial_.sample().time - from.time + random.uniform({-1, 1}) * time_error)) {
    Rerun& rerun = reruns_.emplace_back(Rerun{{}, std::vector<bool>(trial_.size())});
    for (const std::size_t object : submission.objects)
      rerun.states.push_back(state_of(to->scene, object));
    for (const Impact& impact : to->impacts)
      for (const ObjectRef id : {impact.a.id, impact.b.id})
        if (const std::optional<std::size_t> slot = submission.slot_of(from, id))
          rerun.has_impact[*slot] = true;
  }
  if (++tries_ == kFirstReruns) is_diffuse_ = is_diffuse();
}

/// Whether most reruns end far from the reference for many of the objects, as when samples are too
/// sparse.
bool MissCheck::is_diffuse() const {
  constexpr double kFar = 10;  // limits
  constexpr double kMany = 0.1;
  double scattered = 0;
  for (std::size_t slot = 0; slot < trial_.size(); ++slot) {
    const auto is_far = [&](const Rerun& each) {
      return distance_to(each, slot, trial_.expected(slot).state) > kFar * trial_.limit(slot);
    };
    scattered += 2 * std::ranges::count_if(reruns_, is_far) > std::ssize(reruns_) ? 1 : 0;
  }
  return reruns_.empty() || scattered > std::min(2 + kMany * static_cast<double>(trial_.size()),
                                                 static_cast<double>(trial_.size()) - 0.5);
}

}  // namespace carom
