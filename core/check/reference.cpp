#include "core/check/reference.hpp"

#include "core/check/tolerances.hpp"
#include "core/scene/material.hpp"
#include "core/sim/forces/force_field.hpp"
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

bool may_reach(const Scene& from, const Scene& to, std::size_t object, const Placed& fixed) {
  constexpr double kTouching = 0.01;  // of its radius
  const Sphere bound = bounding_sphere(from, object);
  const double travel =
      distance(bound.centre, object_at(to, object).position) + kTouching * bound.radius;
  return rough_gap(bound, fixed) < travel &&
         nearest_contact(placed(from, object), fixed, travel).gap < travel;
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

std::optional<Frame> follow_as_asked(const Scene& scene, double seconds) {
  const std::optional<StepMethod> method = required_method(scene);
  if (!method) return follow(scene, seconds);
  std::optional<SteppedInterval> stepped =
      follow_by_steps(scene, seconds, {*method, steps_in(seconds, program_step_of(scene))});
  return stepped ? std::optional(std::move(stepped->frame)) : std::nullopt;
}

std::vector<bool> touched_objects(const Scene& from, const Frame& to) {
  std::vector<std::size_t> touched;
  const auto note = [&](ObjectRef id) {
    if (id != kNoObject && is_dynamic(from, index_of(from, id)))
      touched.push_back(index_of(from, id));
  };
  for (const Impact& impact : to.impacts)
    std::ranges::for_each(std::array{impact.a.id, impact.b.id}, note);
  for (const ContactMark& mark : to.contacts)
    std::ranges::for_each(std::array{mark.a, mark.b}, note);
  // A contact that has ended meanwhile has left no mark.
  for (const StaticCollider& fixed : static_colliders_of(from))
    for (std::size_t i = 0; i < object_count(from); ++i)
      if (fixed.surface != SurfaceId::Platform && fixed.surface != SurfaceId::Underside &&
          is_dynamic(from, i) && may_reach(from, to.scene, i, fixed.place))
        touched.push_back(i);
  for (std::size_t i = 0; i < from.links.size(); ++i)
    if (from.links[i].snapped != to.scene.links[i].snapped)
      std::ranges::for_each(from.links[i].ends, note);
  return coupled_with(from, touched);
}

std::optional<SteppedInterval> follow_by_steps(const Scene& scene, double seconds,
                                               const Stepping& stepping, const Slips& slips) {
  std::optional<Frame> frame = follow(scene, seconds);
  if (!frame) return std::nullopt;
  const std::optional<States> stepped =
      run_steps(scene, states_of(scene), seconds, stepping, slips);
  if (!stepped) return SteppedInterval{std::move(*frame)};
  if (!std::ranges::all_of(*stepped, [](const KinematicState& state) { return is_sane(state); }))
    return std::nullopt;
  const std::vector<bool> is_touched = touched_objects(scene, *frame);
  States states = states_of(frame->scene);
  Vec2 counts;  // of those stepped, and of those that are free
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (!is_touched[i]) states[i] = (*stepped)[i];
    if (is_dynamic(scene, i)) counts += Vec2(is_touched[i] ? 0 : 1, 1);
  }
  frame->scene = with_states(std::move(frame->scene), states);
  frame->totals = totals_of(frame->scene);
  return SteppedInterval{std::move(*frame), counts.x / std::max(counts.y, 1.0)};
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

bool may_touch_platform(const Scene& scene, std::size_t object, double seconds) {
  const double speed =
      length(velocity_of(scene, object)) + length(uniform_gravity(scene)) * seconds;
  return scene.platform && is_dynamic(scene, object) &&
         object_at(scene, object).position.y <
             bounding_sphere(scene, object).radius + 2 * speed * seconds;
}

bool is_on_platform(const Scene& scene, std::size_t object) {
  return penetration_of(scene, object).depth > 0;
}

}  // namespace carom
