#include <fmt/format.h>

#include "core/check/judge.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/impact_log.hpp"
#include "core/sim/ledger.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

/// Links chatter, which biases even a correct program a little, so their balls may drift further.
constexpr double kLinkedLeeway = 10;
constexpr double kMaxEnergyDrift = 0.01;

/// How the platform bounces and rubs a ball depends a little on the step, which is no mistake.
Vec3 past_the_platforms_give(Vec3 miss, Vec3 change) {
  miss.y = change.y = 0;
  return miss * std::max(0.0, 1 - 0.1 * length(change) / (length(miss) + 1e-300));
}

}  // namespace

/// Only between impacts, which magnify rounding. A velocity counts as the distance it makes in a
/// second.
void Judge::check_drift(const Trial& trial) {
  const Submission& submission = comparison_.submission;
  const Scene& scene = trial.from;
  for (std::size_t slot = 0; slot < drifts_.size() && trial.to.impacts.size() < ImpactLog::kKept;
       ++slot) {
    const std::size_t object = submission.objects[slot];
    const Path expected = state_of(trial.to.scene, object);
    const auto hit = last_impacts_.find(object_at(scene, object).id);
    if (hit != last_impacts_.end() && hit->second.time > scene.time) continue;
    const auto noise = [&](const Vec3& value) {
      return kFloatNoise * length(value) + submission.rounding.of(largest(abs(value)));
    };
    auto& [place, pace] = drifts_[slot];
    place.add(offset_between(scene, expected.position, row(slot).position),
              noise(expected.position) + submission.time_error * length(expected.velocity),
              tolerance());
    const Vec3 change = expected.velocity - state_of(scene, object).velocity;
    Vec3 miss = row(slot).velocity - expected.velocity;
    if (scene.platform && is_sprung_by_platform(placed(scene, object).collider) &&
        (change.y > uniform_gravity(scene).y * trial.seconds / 2 ||
         expected.position.y < bounding_sphere(scene, object).radius))
      miss = past_the_platforms_give(miss, change);
    if (!is_linked_[object])
      pace.add(miss,
               noise(expected.velocity) + submission.time_error * length(change) / trial.seconds,
               tolerance());
    const bool has_strayed = place.passes((is_linked_[object] ? kLinkedLeeway : 1) * tolerance());
    if (has_strayed || pace.passes(tolerance()))
      return note_difference(
          trial, slot,
          has_strayed
              ? fmt::format("has drifted {:.3g} m from its path, a little in each interval",
                            place.size())
              : fmt::format("has drifted {:.3g} m/s from its velocity, a little in each interval",
                            pace.size()));
  }
}

/// Where nothing dissipates, energy can be judged however sparse the samples are.
void Judge::check_energy(const Trial& trial) {
  const Submission& submission = comparison_.submission;
  if (trial.to.tally.dissipated != 0 || trial.to.tally.input != 0 ||
      trial.to.measures.of_spin > 0 || !trial.from.links.empty() || trial.from.platform)
    return;
  if (trial.from.box.walls == Walls::Wrap && !trial.from.forces.empty()) return;
  const Scene found = with_sample(trial.to.scene, submission, submission.samples[next_]);
  energy_drift_ += measure(found).energy() - trial.to.measures.energy();
  energy_scale_ = std::max(energy_scale_, trial.to.measures.kinetic);
  const double fuzz = 20 * submission.rounding.of(1) / (root_mean_square_speed(found) + 1e-30);
  if (std::abs(energy_drift_) <= (kMaxEnergyDrift + fuzz) * energy_scale_ ||
      energy_scale_ < std::abs(trial.to.measures.potential) * 1e-2 || energy_scale_ == 0)
    return;
  std::vector<double> gains;
  for (const std::size_t object : submission.objects)
    gains.push_back(
        std::abs(kinetic_energy(found, object) - kinetic_energy(trial.to.scene, object)));
  note_difference(
      trial, std::ranges::max_element(gains) - gains.begin(),
      fmt::format("is furthest off, and the energy has changed by {:.3g}%, which the rules keep",
                  100 * energy_drift_ / energy_scale_));
}

}  // namespace carom
