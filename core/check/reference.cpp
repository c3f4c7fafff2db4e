#include "core/check/reference.hpp"

#include "core/scene/material.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"

namespace carom {

namespace {

/// Free flight and elastic impacts are followed as truly with a longer step, and sooner.
double step_to_follow_by(const Scene& scene) {
  constexpr double kLongestStep = 0.005;  // s
  constexpr double kMostLengthening = 5;
  if (scene.time_step >= kLongestStep || !scene.links.empty() || !scene.joints.empty() ||
      !scene.rules.empty() || scene.platform)
    return scene.time_step;
  const MaterialTable materials(scene);
  return materials.is_elastic() && materials.is_frictionless()
             ? std::min(kLongestStep, kMostLengthening * scene.time_step)
             : scene.time_step;
}

}  // namespace

std::optional<Frame> follow(const Scene& scene, double seconds) {
  constexpr double kMostWork = 2e7;
  constexpr double kWorkPerObjectSecond = 2e4;
  constexpr std::size_t kMostImpacts = 100'000;
  const double work = std::min(kMostWork, kWorkPerObjectSecond * (1 + seconds) *
                                              static_cast<double>(1 + object_count(scene)));
  if (!(seconds >= 0)) return std::nullopt;
  try {
    Scene start = scene;
    start.time_step = step_to_follow_by(scene);
    Frame first = opening_frame(std::move(start));
    first.impacts_kept = kMostImpacts;
    Simulation simulation(first);
    if (!simulation.advance(scene.time + seconds, static_cast<std::size_t>(work)))
      return std::nullopt;
    Frame last = simulation.sample(scene.time + seconds);
    if (last.scene.balls.size() != scene.balls.size() ||
        last.scene.bodies.size() != scene.bodies.size())
      return std::nullopt;
    last.scene.time_step = scene.time_step;
    return last;
  } catch (const RunError&) {
    return std::nullopt;
  }
}

Frame end_of(const Scene& start) {
  const double end = start.time + start.assignment.duration.value_or(0);
  Simulation simulation(opening_frame(start));
  simulation.advance(end);
  return simulation.sample(end);
}

std::vector<double> link_frequencies(const Scene& scene) {
  std::vector<double> frequencies(object_count(scene));
  for (const Link& link : scene.links)
    for (const std::size_t end : ends_of(link, scene))
      frequencies[end] +=
          link.stiffness.value_or(scene.springs.stiffness) / object_at(scene, end).mass;
  for (double& each : frequencies) each = std::sqrt(each);
  return frequencies;
}

bool is_on_platform(const Scene& scene, std::size_t object) {
  return penetration_of(scene, object).depth > 0;
}

}  // namespace carom
