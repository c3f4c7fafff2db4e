#include "core/check/grading/fairness.hpp"

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/base/parallel.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/trial_programs.hpp"
#include "core/check/judge.hpp"
#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"

namespace carom {
namespace {

/// A method is sure to pass if its error is within the tolerance by this factor. A tolerance that
/// is set leaves the second.
constexpr double kSureMargin = 2;
constexpr double kSetMargin = 3;
/// No tolerance is set below this, in metres, so that floats and six decimals will do.
constexpr double kFinestTolerance = 1e-5;
/// Nor below this, if a program may choose among methods and ways to write them.
constexpr double kFinestForAccepted = 2e-4;
/// With less of the motion free of contacts than this, a trial says nothing of the method.
constexpr double kLeastStepped = 0.25;
/// A step is practical down to this share of the part's own, and up to so many in all.
constexpr double kShortestAdvice = 0.01;
constexpr double kMostAdvisedSteps = 40'000;
/// A part that names no integrator may have more steps than this, and then gets no advice.
constexpr double kMostTriedSteps = 1e6;
constexpr double kNoTolerance = 1e30;

/// The next round number upward; or downward, the next that is 1, 2 or 5 times a power of ten.
double round_number(double value, bool goes_up) {
  const int exponent = static_cast<int>(std::floor(math::log10(value))) - 1;
  double below = 0;
  for (const int digits : {10, 15, 20, 30, 50, 70, 100}) {
    const double round = parse_number(fmt::format("{}e{}", digits, exponent)).value();
    if (goes_up && round >= value) return round;
    if (round <= value && 100 % digits == 0) below = round;
  }
  return below;
}

Comparison judged(Scene start, const Criteria& criteria, std::string trajectory) {
  start.assignment = criteria;
  Judge judge({}, start, [&] { return std::move(trajectory); });
  judge.stop_at_duration();
  judge.name_no_mistake();
  for (double share = 0; share < 1;) share = judge.step();
  return std::move(judge).comparison();
}

[[noreturn]] void refuse_unfair(const char* field, const std::string& cause,
                                const std::string& remedy) {
  throw InputError(at_pointer(fmt::format("/assignment{}", field)), Problem::Conflict, cause,
                   remedy);
}

/// Whether two scenes end plainly apart.
bool parts_from(const Scene& a, const Scene& b, double tolerance) {
  constexpr double kPlainly = 10;
  const std::array ends{end_of(a).scene, end_of(b).scene};
  for (std::size_t i = 0; i < object_count(a); ++i)
    if (distance(object_at(ends[0], i).position, object_at(ends[1], i).position) >
        std::min(kPlainly * tolerance, bounding_sphere(a, i).radius))
      return true;
  return false;
}

bool nears_walls(const Scene& start) {
  constexpr double kNear = 0.8;  // of the way from the centre
  bool is_near = false;
  if (start.box.walls != Walls::None)
    for_each_sample(start, [&](const Scene& scene) {
      for (std::size_t i = 0; i < object_count(scene); ++i)
        is_near = is_near ||
                  (is_dynamic(scene, i) &&
                   largest(abs(object_at(scene, i).position) + bounding_sphere(scene, i).radius +
                           kUsualSampleInterval * abs(velocity_of(scene, i)) -
                           kNear / 2 * scene.box.size) > 0);
      return !is_near;
    });
  return is_near;
}

}  // namespace

double PartTrial::advance() {
  const std::size_t methods = kStepMethods.size();
  const std::size_t stages = extent_ == Extent::Whole ? 2 * methods + 3 : methods + 2;
  const std::optional<StepMethod> required = required_method(start());
  const std::size_t stage = stage_++;
  if (stage == 0) check_kind();
  if (stage < methods)
    try_method(kStepMethods[stage]);
  else if (stage == methods && names_integrators(start()))
    required ? settle_for_required(*required) : settle_for_accepted();
  else if (stage == methods + 1)
    try_starter_and_reference();
  else if (stage + 1 == stages)
    try_mistakes();
  else if (stage > methods + 1 && !required)
    advise_on(kStepMethods[stage - methods - 2]);
  return static_cast<double>(stage_) / static_cast<double>(stages);
}

void PartTrial::check_kind() const {
  const TrajectoryKind kind = exercises_[0].start_file().wanted;
  if (std::ranges::any_of(exercises_,
                          [&](const Exercise& each) { return each.start_file().wanted != kind; }))
    refuse_unfair("",
                  "a body turns on some seeds and not on others, so students would be asked for "
                  "different things",
                  "give it a spin, or set its \"tumbles\" to false");
  const auto is_constraint = [](const Joint& joint) {
    return !std::holds_alternative<SpringJoint>(joint);
  };
  if (criteria_.exactly && (kind == TrajectoryKind::WithOrientation ||
                            std::ranges::any_of(start().joints, is_constraint)))
    refuse_unfair("/exactly",
                  "each method can be written in several right ways for a turning body or a joint, "
                  "and they give different results",
                  "accept the method without asking for it exactly");
}

PartTrial::Need PartTrial::need_of(StepMethod method, double step) const {
  Criteria boundless = criteria_;
  boundless.tolerance = boundless.energy_tolerance = kNoTolerance;
  const std::size_t forms =
      exercises_[0].start_file().wanted == TrajectoryKind::WithOrientation ? 2 : 1;
  std::vector<Need> needs(forms * exercises_.size());
  parallel_for(needs.size(), [&](std::size_t i) {
    const Exercise& exercise = exercises_[i / forms];
    SteppedOutput output = stepped_output(exercise.start(), exercise.start_file().wanted,
                                          {method, 1, i % forms == 1}, step);
    const Judgement judgement =
        judged(exercise.start(), boundless, std::move(output.text)).judgement;
    needs[i] = {judgement.verdict == Verdict::Pass ? judgement.least_tolerance : kInfinity,
                judgement.least_energy_tolerance, 0, output.share_stepped};
  });
  Need all;
  for (const Need& each : needs)
    all = {std::max(all.tolerance, each.tolerance), std::max(all.energy, each.energy),
           std::min(all.least_tolerance, each.tolerance),
           std::min(all.share_stepped, each.share_stepped)};
  return all;
}

double PartTrial::excess_of(const Need& need) const {
  return kSureMargin *
         std::max(
             need.tolerance / criteria_.tolerance.value_or(judging::kUsualTolerance),
             need.energy / criteria_.energy_tolerance.value_or(judging::kUsualEnergyTolerance));
}

void PartTrial::try_method(StepMethod method) {
  if (is_method_moot_ || *criteria_.duration > kMostTriedSteps * program_step_of(start()) ||
      (extent_ == Extent::Tolerances && !criteria_.exactly && !accepts(method)))
    return;
  const Need need = need_of(method, program_step_of(start()));
  if (criteria_.exactly && need.share_stepped < 1 - judging::kSameTime)
    refuse_unfair("/exactly", "objects touch, and no method says just how a step does that",
                  "keep them apart, or accept the method without asking for it exactly");
  if (need.share_stepped < kLeastStepped && names_integrators(start()))
    refuse_unfair(
        "/integrators",
        "objects touch for most of the time, so the marks would not depend on the integrator",
        "name none, and state a tolerance");
  is_method_moot_ =
      !names_integrators(start()) &&
      (need.share_stepped < kLeastStepped || (method == StepMethod::Euler && need.tolerance == 0));
  if (!is_method_moot_) needs_[method] = need;
}

void PartTrial::settle_for_accepted() {
  const double step = program_step_of(start());
  Need most;
  for (const StepMethod method : criteria_.integrators) {
    const Need& need = needs_.at(method);
    if (need.tolerance == kInfinity)
      refuse_unfair(
          "/step",
          fmt::format(
              "this part accepts {}, which blows up or cannot be judged with steps of {:.3g} s",
              words_for(method), step),
          "shorten the step, or leave that method out");
    most = {std::max(most.tolerance, need.tolerance), std::max(most.energy, need.energy)};
  }
  const auto enough_for = [](double need, double usual) {
    return kSetMargin * need > usual ? round_number(kSetMargin * need, true) : usual;
  };
  if (!criteria_.tolerance) criteria_.tolerance = enough_for(most.tolerance, kFinestForAccepted);
  if (!criteria_.energy_tolerance)
    criteria_.energy_tolerance = enough_for(most.energy, judging::kUsualEnergyTolerance);
  for (const StepMethod method : criteria_.integrators)
    if (const Need& need = needs_.at(method); excess_of(need) > 1)
      refuse_unfair(
          kSureMargin * need.tolerance > *criteria_.tolerance ? "/tolerance" : "/energy_tolerance",
          fmt::format("this part accepts {} with steps of {:.3g} s, and that could fail it: it is "
                      "up to {:.2g} m off, and its energy {:.2g}%",
                      words_for(method), step, need.tolerance, 100 * need.energy),
          "remove this, so that Carom sets it, or shorten the step");
}

void PartTrial::settle_for_required(StepMethod required) {
  const double step = program_step_of(start());
  if (needs_.at(required).tolerance == kInfinity)
    refuse_unfair("/step",
                  fmt::format("{} blows up with steps of {:.3g} s", words_for(required), step),
                  "shorten the step");
  double nearest = kInfinity;
  for (const auto& [method, need] : needs_) {
    if (method == required) continue;
    nearest = std::min(nearest, need.least_tolerance);
    if (need.least_tolerance < kSureMargin * criteria_.tolerance.value_or(kFinestTolerance))
      refuse_unfair(
          "/exactly",
          fmt::format("this part asks for {}, but {} could pass it too", words_for(required),
                      words_for(method)),
          "lengthen the step, use a force that changes along the path, or remove the tolerance");
  }
  // Shorter steps of any method come near the true motion.
  for (const Exercise& exercise : exercises_) {
    Scene free = exercise.start();
    free.assignment.exactly = false;
    Criteria boundless = criteria_;
    boundless.tolerance = kNoTolerance;
    nearest = std::min(
        nearest, judged(exercise.start(), boundless, right_trajectory(free, TrajectoryKind::Plain))
                     .judgement.least_tolerance);
  }
  if (!criteria_.tolerance)
    criteria_.tolerance = round_number(
        std::clamp(nearest / kSetMargin, kFinestTolerance, judging::kUsualTolerance), false);
}

void PartTrial::try_starter_and_reference() {
  constexpr std::size_t kSeedsOfReference = 2;
  advice_.nears_walls = false;
  for (std::size_t i = 0; i < exercises_.size(); ++i) {
    const Scene& scene = exercises_[i].start();
    const TrajectoryKind kind = exercises_[i].start_file().wanted;
    if (judged(scene, criteria_, starter_trajectory(scene, kind)).judgement.verdict ==
        Verdict::Pass)
      refuse_unfair(
          "", "a starter, which moves nothing, would pass this part",
          names_integrators(scene)
              ? "make things move further, or shorten the step so that the tolerance can be finer"
              : "make things move further, or state a finer tolerance");
    if (extent_ == Extent::Tolerances) continue;
    advice_.nears_walls = advice_.nears_walls || nears_walls(scene);
    if (i >= kSeedsOfReference) continue;
    if (const Comparison own = judged(scene, criteria_, right_trajectory(scene, kind));
        own.judgement.verdict != Verdict::Pass)
      refuse_unfair(
          "",
          "even Carom's own motion would not pass this part, but gets \"" + summary_of(own) + "\"",
          "state a wider tolerance, or use a scene with fewer things touching at once");
  }
}

void PartTrial::try_mistakes() {
  constexpr double kMistake = 0.85;
  const TrajectoryKind kind = exercises_[0].start_file().wanted;
  const auto warn = [&](const std::string& cause, const char* remedy) {
    advice_.warnings.push_back({at_pointer("/assignment"), Problem::Conflict, cause, remedy});
  };
  if (exercises_.size() == 1)
    warn("every seed gives the same start, so a copy of the sample's output would pass",
         "give a parameter a range");
  const auto passes = [&](std::string trajectory) {
    return judged(start(), criteria_, std::move(trajectory)).judgement.verdict == Verdict::Pass;
  };
  const char* remedy =
      "shorten the step, accept only methods of a higher order, or state a finer tolerance";
  const auto output_with = [&](double response) {
    return stepped_output(start(), kind, {}, program_step_of(start()),
                          {.response_to_all = response})
        .text;
  };
  if (const std::string weak = needs_.empty() ? "" : output_with(kMistake);
      !weak.empty() && passes(weak) && weak != output_with(1))
    warn("a program whose forces are all 15% too weak would pass", remedy);
  for (const auto& [name, coefficient] : {std::pair("restitution", &Contact::restitution),
                                          std::pair("friction", &Contact::friction)}) {
    Scene wrong = start();
    wrong.contact.*coefficient *= kMistake;
    if (start().contact.*coefficient > 0 && !criteria_.exactly &&
        parts_from(start(), wrong, criteria_.tolerance.value_or(judging::kUsualTolerance)) &&
        passes(right_trajectory(wrong, kind)))
      warn(fmt::format("a program whose {} is 15% too low would pass", name), remedy);
  }
}

// A method's error falls as a power of its step, which says what to try next.
void PartTrial::advise_on(StepMethod method) {
  constexpr int kMostTries = 3;
  constexpr double kAfterBlowingUp = 0.25;
  if (!needs_.contains(method)) return;
  double step = program_step_of(start());
  const double shortest =
      std::max(kShortestAdvice * step, std::min(step, *criteria_.duration / kMostAdvisedSteps));
  double excess = excess_of(needs_.at(method));
  for (int tries = 0; excess > 1 && tries < kMostTries; ++tries) {
    step = round_number(
        step * (excess < kInfinity ? math::pow(excess, -1.0 / order_of(method)) : kAfterBlowingUp),
        false);
    if (step < shortest) break;
    excess = excess_of(need_of(method, step));
  }
  advice_.steps[method] = excess <= 1 ? std::optional(step) : std::nullopt;
}

bool awaits_trial(const AssignmentPart& part) {
  const Criteria& criteria = part.scene->assignment;
  return part.output == PartOutput::Motion && names_integrators(*part.scene) &&
         (!criteria.tolerance || (!criteria.exactly && !criteria.energy_tolerance));
}

}  // namespace carom
