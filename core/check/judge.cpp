#include "core/check/judge.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/math.hpp"
#include "core/base/random.hpp"
#include "core/scene/material.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/impact_log.hpp"
#include "core/sim/ledger.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

/// A miss within this many times what rounding caused in a few tries is not held against anyone.
constexpr double kDoubtFactor = 4;
/// The reference runs at least this long before it starts again, or dense samples would hide a
/// fault.
constexpr double kShortestRun = 0.0199;

/// After a difference, this many more are sought, within this many intervals, to tell mistakes
/// apart.
constexpr std::size_t kMaxEvidence = 8;
constexpr std::size_t kEvidenceIntervals = 60;

/// Whether a slow touch bounces or rests can depend on where the substeps fall. That changes the
/// object's velocity by no more than the speed of a hop two steps long.
bool is_within_last_hop(const Frame& frame, std::size_t object, double miss) {
  const Scene& scene = frame.scene;
  const ObjectRef id = object_at(scene, object).id;
  const double hop = 2 * length(uniform_gravity(scene)) * std::min(scene.time_step, 1.0 / 60);
  const auto is_its_last = [&](const Impact& impact) {
    const Impact::Party& own = impact.a.id == id ? impact.a : impact.b;
    return own.id == id && distance(own.before, own.after) < 4 * hop;
  };
  const auto is_its_own = [&](const ContactMark& mark) { return mark.a == id || mark.b == id; };
  return !MaterialTable(scene).is_elastic() && miss < hop &&
         (std::ranges::any_of(frame.impacts, is_its_last) ||
          std::ranges::any_of(frame.contacts, is_its_own));
}

/// Far more than a sound state needs, but little enough that a wild one is soon given up.
std::optional<Frame> follow(const Scene& scene, double seconds) {
  return run_for(scene, seconds,
                 static_cast<std::size_t>(std::min(
                     2e7, 2e4 * (1 + seconds) * static_cast<double>(1 + object_count(scene)))));
}

}  // namespace

Judge::Judge(std::string name, const Scene& start, const std::function<std::string()>& read)
    : comparison_{std::move(name), start}, state_(start) {
  state_.contact.merge = false;  // the reference finds every impact
  try {
    comparison_.submission = submission_of(read_trajectory(read()), start);
  } catch (const InputError& error) {
    comparison_.verdict = {Judgement::Result::Unreadable, error.what()};
    is_done_ = true;
    return;
  }
  std::vector<Sample>& samples = comparison_.submission.samples;
  if (const double early = samples.empty() ? 0 : start.time - samples[0].time; early > 0)
    for (Sample& sample : samples)
      sample.time += early;  // its clock began at 0, and the scene's later
  drifts_.resize(comparison_.submission.objects.size());
  is_linked_.resize(object_count(start));
  for (const Link& link : start.links)
    for (const std::size_t end : ends_of(link, start)) is_linked_[end] = true;
  if (!samples.empty() && samples[0].time <= start.time + 1e-9) check_first_sample();
}

double Judge::Trial::horizon() const {
  return std::max(seconds, kShortestRun);
}

double Judge::step() {
  const std::size_t count = comparison_.submission.samples.size();
  const std::optional<Difference>& difference = comparison_.verdict.difference;
  if (!is_done_ && (next_ >= count || evidence_.size() >= kMaxEvidence ||
                    (difference && next_ > difference->sample + kEvidenceIntervals)))
    conclude();
  if (is_done_) return 1;
  judge_interval();
  return is_done_ ? 1 : 0.99 * static_cast<double>(next_) / static_cast<double>(count);
}

Scene Judge::shaken_by_rounding(Scene scene, Random& random, bool counts_printing) const {
  const Submission& submission = comparison_.submission;
  for (const std::size_t index : submission.objects) {
    if (!is_dynamic(scene, index)) continue;
    Object& object = edit_object(scene, index);
    for (Vec3* vector : {&object.position, &object.velocity}) {
      const double noise = kFloatNoise * length(*vector);
      *vector += random.within(Vec3(
          counts_printing ? 4 * noise + submission.rounding.of(largest(abs(*vector))) : noise));
    }
  }
  return scene;
}

/// Runs the interval again from states that differ by no more than rounding.
void Judge::add_doubts(Trial& trial, int runs, bool counts_printing) const {
  const Submission& submission = comparison_.submission;
  const double time_error = std::min(submission.time_error, trial.seconds / 2);
  for (int run = 0; run < runs; ++run) {
    Random random(static_cast<std::int64_t>(next_), run + (counts_printing ? 1 : 0));
    const Scene shaken = shaken_by_rounding(trial.from, random, counts_printing);
    const std::optional<Frame> other = follow(
        shaken, trial.seconds + (counts_printing ? random.uniform({-1, 1}) * time_error : 0));
    for (std::size_t slot = 0; slot < trial.doubts.size(); ++slot) {
      const Path ours = state_of(trial.to.scene, submission.objects[slot]);
      const Path theirs = other ? state_of(other->scene, submission.objects[slot]) : ours;
      const double spread = counts_printing && !is_linked_[submission.objects[slot]]
                                ? distance(ours.velocity, theirs.velocity) * trial.horizon()
                                : 0;
      trial.doubts[slot] = std::max(
          {trial.doubts[slot], spread,
           other ? length(offset_between(shaken, ours.position, theirs.position)) : kInfinity});
    }
  }
}

/// As the distance that it would come to in another interval. A collision on the other side of the
/// sample is no difference, and nor is the phase of a link's vibration.
double Judge::velocity_miss(const Trial& trial, std::size_t slot) const {
  const std::size_t object = comparison_.submission.objects[slot];
  const Vec3 expected = state_of(trial.to.scene, object).velocity;
  Vec3 miss = row(slot).velocity - expected;
  const Scene& scene = trial.from;
  const bool is_on_platform =
      scene.platform && is_sprung_by_platform(placed(scene, object).collider) &&
      object_at(trial.to.scene, object).position.y < bounding_sphere(scene, object).radius;
  if (is_on_platform) miss.y = 0;
  const bool has_stopped =
      (is_on_platform || scene.contact.friction > 0) && math::hypot(expected.x, expected.z) < 1e-9;
  double size = std::max(length(miss) * trial.horizon(),
                         has_stopped ? math::hypot(miss.x, miss.z)
                                     : 0);  // a slide that should have ended gets a whole second
  if (size <= tolerance()) return size;
  if (is_linked_[object] || (!has_stopped && is_within_last_hop(trial.to, object, length(miss))))
    return 0;
  const double leeway =
      std::min(trial.seconds / 2, comparison_.submission.time_error + tolerance() / length(miss));
  for (const double shift : {-leeway, leeway})
    if (const std::optional<Frame> other = follow(scene, trial.seconds + shift);
        other && !has_stopped)
      size = std::min(size, distance(state_of(other->scene, object).velocity, row(slot).velocity) *
                                trial.horizon());
  return size;
}

double Judge::miss_of(const Trial& trial, std::size_t slot) const {
  return length(offset_between(
      trial.from, object_at(trial.to.scene, comparison_.submission.objects[slot]).position,
      row(slot).position));
}

/// Returns false if rounding leaves it open.
bool Judge::check_row(Trial& trial, std::size_t slot, bool& has_looked_again) {
  if (!is_sane(row(slot))) {
    note_difference(trial, slot, "has no finite position or velocity");
    return true;
  }
  const double distance_off = miss_of(trial, slot);
  const double miss = distance_off > tolerance() ? distance_off : velocity_miss(trial, slot);
  if (miss <= tolerance()) {
    if (!comparison_.verdict.difference)
      comparison_.verdict.worst = std::max(comparison_.verdict.worst, distance_off);
    return trial.doubts[slot] <= tolerance() || has_looked_again;
  }
  if (!std::exchange(has_looked_again, true)) add_doubts(trial, 6, true);
  const auto doubtful =
      std::ranges::count_if(trial.doubts, [&](double each) { return each > tolerance(); });
  if (miss <= tolerance() + kDoubtFactor * trial.doubts[slot] ||
      static_cast<double>(doubtful) > 2 + kMaxUnjudged * static_cast<double>(drifts_.size()))
    return false;
  const Vec3 velocity = state_of(trial.to.scene, comparison_.submission.objects[slot]).velocity;
  note_difference(trial, slot,
                  distance_off > tolerance() ? fmt::format("is {:.3g} m from its place", miss)
                                             : fmt::format("has a velocity that is {:.3g} m/s off",
                                                           distance(velocity, row(slot).velocity)));
  return true;
}

void Judge::judge_interval() {
  const Submission& submission = comparison_.submission;
  const Sample& sample = submission.samples[next_];
  std::optional<Frame> to = follow(state_, sample.time - state_.time);
  if (!to) {
    comparison_.verdict.reason = fmt::format(
        "the reference cannot follow from the state at {:.6g} s to the next sample", state_.time);
    return conclude();
  }
  Trial trial{state_, sample.time - state_.time, std::move(*to),
              std::vector<double>(drifts_.size())};
  for (const Impact& impact : trial.to.impacts)
    last_impacts_[impact.a.id] = last_impacts_[impact.b.id] = impact;
  if (!trial.to.impacts.empty()) add_doubts(trial, 1, false);
  bool is_judged = true;
  bool has_looked_again = false;
  const std::size_t known = evidence_.size();
  for (std::size_t slot = 0; slot < drifts_.size() && evidence_.size() == known; ++slot)
    is_judged = check_row(trial, slot, has_looked_again) && is_judged;
  if (!is_judged)
    unjudged_seconds_ +=
        sample.time - (next_ > 0 ? submission.samples[next_ - 1].time : state_.time);
  if (!std::ranges::all_of(sample.rows, is_sane)) return conclude();
  if (trial.seconds >= kShortestRun || evidence_.size() > known) {
    if (!comparison_.verdict.difference && is_judged) check_drift(trial);
    if (!comparison_.verdict.difference) check_energy(trial);
    state_ = with_sample(trial.to.scene, submission, sample);
  }
  ++next_;
}

}  // namespace carom
