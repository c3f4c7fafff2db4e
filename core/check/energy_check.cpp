#include "core/check/energy_check.hpp"

#include <fmt/format.h>

#include "core/check/tolerances.hpp"
#include "core/scene/material.hpp"
#include "core/sim/ledger.hpp"

namespace carom {
namespace {

bool can_judge_energy(const Trial& trial) {
  const Scene& scene = trial.from();
  if (trial.to().tally.input != 0 || trial.to().totals.of_spin > 0 || !scene.links.empty() ||
      scene.platform || (scene.box.walls == Walls::Wrap && !scene.forces.empty()))
    return false;
  if (trial.to().tally.dissipated == 0) return true;
  const MaterialTable materials(scene);
  return materials.is_elastic() && materials.is_frictionless();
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
  const double stepping =
      drift_ > 0 ? gain_allowed_ : judging::kDriftDeviations * std::sqrt(loss_variance_);
  if (std::abs(drift_) <= judging::kMaxEnergyDrift * scale_ + stepping ||
      scale_ < kAllButStill * std::abs(expected.potential) || scale_ == 0)
    return std::nullopt;
  constexpr double kRoundingsInEnergy = 20;
  const double rounding =
      std::max(trial.sample().position_rounding, trial.sample().velocity_rounding);
  const double fuzz = kRoundingsInEnergy * rounding / (root_mean_square_speed(found) + 1e-30);
  if (std::abs(drift_) <= (judging::kMaxEnergyDrift + fuzz) * scale_ + stepping)
    return std::nullopt;
  return Fault{furthest_in_energy(trial, found),
               fmt::format("{} {:.3g}% from what the rules give",
                           trial.size() == 1 ? "has an energy that is"
                                             : "is furthest off, and the energy is",
                           100 * drift_ / scale_)};
}

}  // namespace carom
