#include "core/check/energy_check.hpp"

#include <fmt/format.h>

#include "core/check/tolerances.hpp"
#include "core/scene/material.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/ledger.hpp"

namespace carom {
namespace {

bool can_judge_energy(const Trial& trial) {
  const Scene& scene = trial.from();
  const auto is_unjudged = [&](std::size_t slot) {
    return trial.expected(slot).vibrates ||
           may_touch_platform(scene, trial.object(slot), trial.seconds()) ||
           (trial.turning_radius(slot) == 0 && trial.expected(slot).state.spin != Vec3(0));
  };
  for (std::size_t slot = 0; slot < trial.size(); ++slot)
    if (is_unjudged(slot)) return false;
  if (trial.to().tally.input != 0 || required_method(scene) ||
      (scene.platform && scene.links.empty()) ||
      snapped_links(scene) != snapped_links(trial.to().scene) ||
      (scene.box.walls == Walls::Wrap && !scene.forces.empty()))
    return false;
  if (trial.to().tally.dissipated == 0 ||
      (trial.to().impacts.empty() && trial.to().contacts.empty() &&
       (!scene.links.empty() || names_integrators(scene))))
    return true;
  const MaterialTable materials(scene);
  return materials.is_elastic() && materials.is_frictionless();
}

/// Semi-implicit Euler's energy wavers by half a step's work of the forces.
double power_of_forces(const Scene& scene) {
  const std::vector<Vec3> forces = applied_forces(scene);
  double power = 0;
  for (std::size_t i = 0; i < forces.size(); ++i)
    power += std::abs(dot(forces[i], velocity_of(scene, i)));
  return power;
}

std::size_t furthest_in_energy(const Trial& trial, const Scene& found) {
  std::vector<double> gains;
  for (const std::size_t object : trial.submission().objects)
    gains.push_back(
        std::abs(kinetic_energy(found, object) - kinetic_energy(trial.to().scene, object)));
  return std::ranges::max_element(gains) - gains.begin();
}

}  // namespace

void EnergyCheck::allow_for_steps(const Trial& trial) {
  for (std::size_t slot = 0; slot < trial.size(); ++slot) {
    const Trial::Expectation& expected = trial.expected(slot);
    gain_allowed_ += object_at(trial.from(), trial.object(slot)).mass *
                     std::max(0.0, dot(expected.lag, expected.state.velocity));
    if (!expected.has_impact) continue;
    const double most = object_at(trial.from(), trial.object(slot)).mass * expected.step_error *
                        (length(expected.state.velocity) + expected.step_error);
    gain_allowed_ += most;
    loss_variance_ += squared(most / 2) / 3;  // uniform, over half the range
  }
}

std::optional<Fault> EnergyCheck::add(const Trial& trial, const Scene& found) {
  if (!can_judge_energy(trial)) return std::nullopt;
  constexpr double kAllButStill = 0.01;  // of the potential energy
  const Totals& expected = trial.to().totals;
  drift_ += totals_of(found).energy() - expected.energy();
  scale_ = std::max(scale_, expected.kinetic);
  allow_for_steps(trial);
  double stepping =
      drift_ > 0 ? gain_allowed_ : judging::kDriftDeviations * std::sqrt(loss_variance_);
  if (!found.links.empty() && !names_integrators(found)) {
    top_power_ = std::max(top_power_, power_of_forces(found));
    stepping = drift_ > 0 ? stepping + trial.longest_step() * top_power_ : kInfinity;
  }
  if (std::abs(drift_) <= least_tolerance_ * scale_ + stepping ||
      scale_ < kAllButStill * std::abs(expected.potential) || scale_ == 0)
    return std::nullopt;
  constexpr double kRoundingsInEnergy = 20;
  const double rounding =
      std::max(trial.sample().position_rounding, trial.sample().velocity_rounding);
  const double fuzz = kRoundingsInEnergy * rounding / (root_mean_square_speed(found) + 1e-30) +
                      kRoundingsInEnergy * trial.sample().turn_rounding;
  least_tolerance_ = std::max(least_tolerance_, (std::abs(drift_) - stepping) / scale_ - fuzz);
  if (least_tolerance_ <=
      found.assignment.energy_tolerance.value_or(judging::kUsualEnergyTolerance))
    return std::nullopt;
  return Fault{furthest_in_energy(trial, found),
               fmt::format("{} {:.3g}% {} what the rules give",
                           trial.size() == 1 ? "has an energy that is"
                                             : "is furthest off, and the energy is",
                           100 * std::abs(drift_) / scale_, drift_ > 0 ? "above" : "below")};
}

}  // namespace carom
