#include "core/check/mistakes/smooth_intervals.hpp"

#include "core/base/random.hpp"
#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {
namespace {

/// A run has blown up once it is this many times as fast as it was near its first difference.
constexpr double kBlownUp = 100;
constexpr int kMostFineSteps = 512;
/// Fine steps are doubled until that changes the outcome by under this share of the miss.
constexpr double kConverged = 2e-3;

double fastest_in(const Sample& sample) {
  double speed = 0;
  for (const TrajectoryRow& row : sample.rows)
    speed = std::max(speed, length(row.velocity) + length(row.spin));
  return speed;
}

double distance_of(const Misses& a, const Misses& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += squared(a[i] - b[i]);
  return std::sqrt(sum);
}

/// As far as its digits show.
bool may_be_floats(const Sample& sample) {
  return std::ranges::all_of(sample.rows, [&](const TrajectoryRow& row) {
    return largest(abs(Vec3(glm::vec3(row.position)) - row.position)) <= sample.position_rounding &&
           largest(abs(Vec3(glm::vec3(row.velocity)) - row.velocity)) <= sample.velocity_rounding;
  });
}

/// With errors like those of printing and of floats.
States rounded(States states, const Sample& sample, std::int64_t seed) {
  const double noise = may_be_floats(sample) ? judging::kFloatNoise : 0;
  Random random(seed, 0);
  for (KinematicState& state : states) {
    state.position +=
        random.within(Vec3(sample.position_rounding + noise * length(state.position)));
    state.velocity +=
        random.within(Vec3(sample.velocity_rounding + noise * length(state.velocity)));
    if (state.spin == Vec3(0)) continue;
    state.orientation =
        from_rotation_vector(random.within(Vec3(sample.turn_rounding + noise))) * state.orientation;
    state.spin += random.within(Vec3(sample.spin_rounding + noise * length(state.spin)));
  }
  return states;
}

/// Returns false if the right equations cannot follow it.
bool measure(SmoothInterval& interval, const Sample& sample) {
  const ProgramEquations right{interval.scene};
  std::optional<Misses> misses = interval.misses_of(right, {.steps = 1});
  for (bool has_converged = false; !has_converged && interval.fine_steps < kMostFineSteps;) {
    const std::optional<Misses> finer =
        interval.misses_of(right, {.steps = interval.fine_steps *= 2});
    has_converged = misses && finer &&
                    distance_of(*misses, *finer) <
                        kConverged * std::sqrt(squared_size(*finer)) + sample.position_rounding;
    misses = finer;
  }
  SmoothInterval shaken = interval;
  shaken.from = rounded(interval.from, sample, 1);
  shaken.found = rounded(interval.found, sample, 2);
  const std::optional<Misses> others = shaken.misses_of(right, {.steps = interval.fine_steps});
  if (!misses || !others) return false;
  interval.miss = std::sqrt(squared_size(*misses));
  interval.noise = distance_of(*misses, *others);
  return true;
}

/// It must see every sample, so that joints count their turns, fuel burns and links snap.
Scene carried_to(Scene scene, const Submission& submission, const Sample& sample) {
  if (std::ranges::any_of(submission.objects, [&](std::size_t i) {
        return first_of<Rocket>(object_at(scene, i).forces).has_value();
      }))
    ForceField(scene).burn(scene, sample.time - scene.time);
  scene = with_sample(std::move(scene), submission, sample);
  for (std::size_t i = 0; i < scene.links.size(); ++i)
    if (const Link& link = scene.links[i];
        !link.snapped && stress_of(link, length_of(link, scene), scene.springs) == 1)
      scene.links.edit()[i].snapped = true;
  return scene;
}

void list_untouched(SmoothInterval& interval, const Submission& submission) {
  const Scene& scene = interval.scene;
  const std::optional<Frame> to = follow(scene, interval.seconds);
  if (!to) return;
  std::vector<std::size_t> low;
  for (const std::size_t object : submission.objects)
    if (may_touch_platform(scene, object, interval.seconds)) low.push_back(object);
  const std::array touched{touched_objects(scene, *to), coupled_with(scene, low)};
  for (const std::size_t object : submission.objects) {
    if (touched[0][object] || touched[1][object]) continue;
    interval.objects.push_back(object);
    interval.radii.push_back(
        submission.gives_turning(scene, object) ? bounding_sphere(scene, object).radius : 0);
  }
}

}  // namespace

double squared_size(const Misses& misses) {
  double sum = 0;
  for (const Vec3& miss : misses) sum += squared(miss);
  return sum;
}

double SmoothInterval::effect_of_forces() const {
  double sum = 0;
  for (std::size_t i = 0; i < objects.size(); ++i)
    sum += squared(found[objects[i]].velocity - from[objects[i]].velocity) +
           squared(radii[i] * (found[objects[i]].spin - from[objects[i]].spin));
  return seconds * std::sqrt(sum);
}

std::optional<Misses> SmoothInterval::misses_of(const ProgramEquations& equations,
                                                const Stepping& stepping) const {
  std::optional<States> reached;
  try {
    reached = run_steps(equations.scene, from, seconds, stepping, equations.slips);
  } catch (const InputError&) {
    return std::nullopt;  // a model has taken away something that a formula or a rocket needs
  }
  if (!reached) return std::nullopt;
  Misses misses;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const KinematicState& a = (*reached)[objects[i]];
    const KinematicState& b = found[objects[i]];
    misses.insert(misses.end(), {offset_between(scene, a.position, b.position),
                                 seconds * (b.velocity - a.velocity)});
    if (radii[i] > 0)
      misses.insert(misses.end(), {radii[i] * turn_between(a.orientation, b.orientation),
                                   radii[i] * seconds * (b.spin - a.spin)});
  }
  return std::isfinite(squared_size(misses)) ? std::optional(std::move(misses)) : std::nullopt;
}

std::vector<SmoothInterval> smooth_intervals(const Comparison& comparison, std::size_t most) {
  const Submission& submission = comparison.submission;
  const std::vector<Sample>& samples = submission.samples;
  const Difference& difference = comparison.judgement.difference.value();
  std::size_t count = difference.sample;
  const double top_speed =
      kBlownUp * (1 + fastest_in(samples[std::max<std::size_t>(count, 1) - 1]));
  while (count < samples.size() && is_sane(samples[count].rows) &&
         (count == difference.sample || fastest_in(samples[count]) < top_speed))
    ++count;
  const auto stride = static_cast<std::size_t>(
      count > 1 ? steps_in(judging::kShortestRun, samples[1].time - samples[0].time) : 1);
  const std::size_t spacing = std::max(stride, count / most);
  std::vector<SmoothInterval> intervals;
  Scene scene = comparison.start;
  scene.measures = {};
  for (std::size_t first = 0; first + stride < count; ++first) {
    const bool is_at_difference = first + stride == std::max(difference.sample, stride);
    const bool is_chosen = first % spacing == 0 || is_at_difference;
    scene = carried_to(std::move(scene), submission, samples[first]);
    if (!is_chosen) continue;
    const Sample& last = samples[first + stride];
    SmoothInterval interval{scene, states_in(scene, submission, samples[first]),
                            states_in(scene, submission, last), last.time - scene.time};
    list_untouched(interval, submission);
    interval.has_difference =
        is_at_difference &&
        std::ranges::count(interval.objects, index_of(scene, difference.object)) > 0;
    if (!interval.objects.empty() && measure(interval, last))
      intervals.push_back(std::move(interval));
  }
  return intervals;
}

}  // namespace carom
