#include "core/check/comparison.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/stepper.hpp"
#include "core/check/tolerances.hpp"
#include "core/export/markup.hpp"
#include "core/export/tables.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

std::string shown_state(const KinematicState& state, bool with_turning) {
  const auto& [x, v, q, spin] = state;
  const Vec3 w = spin / kDegree;
  const double sign = std::copysign(1.0, q.w);
  return fmt::format("position {:.6g}, {:.6g}, {:.6g}   velocity {:.6g}, {:.6g}, {:.6g}", x.x, x.y,
                     x.z, v.x, v.y, v.z) +
         (with_turning
              ? fmt::format(
                    "   orientation {:.6g}, {:.6g}, {:.6g}, {:.6g}   spin {:.6g}, {:.6g}, {:.6g}",
                    sign * q.w, sign * q.x, sign * q.y, sign * q.z, w.x, w.y, w.z)
              : "");
}

std::string force_rule(View scene, const std::string& pointer) {
  const std::optional<View> strength = find_value(scene, pointer + "/strength");
  return std::string(choice_at(scene, pointer).name) +
         (strength ? fmt::format(" {:.6g}", strength->number()) : "");
}

std::string rules_of(const Comparison& comparison) {
  const Scene& scene = comparison.start;
  const View all = view_of(scene);
  std::string rules = fmt::format("{} rule, restitution {}, friction {}, walls {}",
                                  choice_at(all, "/contact/rule").name, scene.contact.restitution,
                                  scene.contact.friction, choice_at(all, "/box/walls").name);
  for (std::size_t i = 0; i < std::min<std::size_t>(scene.forces.size(), 8); ++i)
    if (is_enabled(scene.forces[i])) rules += ", " + force_rule(all, child_pointer("/forces", i));
  if (!scene.contact.pairs) rules += ", objects pass through each other";
  if (!scene.links.empty())
    rules +=
        fmt::format(", stiffness {}, return factor {}, snap at {}",
                    scene.links[0].stiffness.value_or(scene.springs.stiffness),
                    scene.springs.return_factor, scene.links[0].snap.value_or(scene.springs.snap));
  if (scene.platform) rules += fmt::format(", platform friction {}", scene.platform->friction);
  if (const std::optional<StepMethod> method = required_method(scene))
    rules += fmt::format("; {} with steps of {:.6g} s", words_for(*method), program_step_of(scene));
  return fmt::format("{}; tolerance {} m", rules, tolerance_of(scene));
}

}  // namespace

std::string summary_of(const Comparison& comparison) {
  const Judgement& judgement = comparison.judgement;
  if (const std::optional<Difference>& difference = judgement.difference)
    return fmt::format("differs at {:.6g} s: {} {}", difference->time,
                       object_name(comparison.start, difference->object), difference->what);
  if (judgement.verdict != Verdict::Pass)
    return fmt::format("{}: {}", name_of(judgement.verdict), judgement.reason);
  return fmt::format("pass: {} over {:.6g} s, at most {:.2g} m off",
                     counted(judgement.samples, "sample"), judgement.duration, judgement.worst);
}

Finding finding_of(const Comparison& comparison) {
  Finding finding{.verdict = comparison.judgement.verdict,
                  .summary = summary_of(comparison),
                  .reason = comparison.judgement.reason};
  if (const std::optional<Difference>& difference = comparison.judgement.difference) {
    finding.mistake = difference->mistake;
    const bool turns = comparison.submission.gives_turning(
        comparison.start, index_of(comparison.start, difference->object));
    finding.details = {
        {"expected", shown_state(difference->expected, turns)},
        {"found",
         fmt::format("{}   (line {})", shown_state(difference->found, turns), difference->line)},
        {"before", difference->event},
        {"mistake",
         finding.mistake.empty() ? "none of the usual ones reproduces this row" : finding.mistake}};
  }
  for (const std::string& assumption : comparison.submission.assumptions)
    finding.details.push_back({"assumed", assumption});
  if (comparison.judgement.lacks_turning)
    finding.details.push_back(
        {"assumed",
         "it has no qw, qx, qy, qz, wx, wy and wz, so how its bodies turn is not judged"});
  if (finding.verdict != Verdict::Unreadable)
    finding.details.push_back({"rules", rules_of(comparison)});
  return finding;
}

std::string gradebook_row(std::string_view name, const Finding& finding) {
  return fmt::format("{},{},,,,{},,,{}\n", csv_text(name), name_of(finding.verdict),
                     csv_text(finding.mistake), csv_text(finding.summary));
}

std::string gradebook_heading() {
  return std::string(kByteOrderMark) +
         "file,verdict,time,object,line,mistake,samples,duration,detail\n";
}

std::string gradebook_row(const Comparison& comparison) {
  const Judgement& judgement = comparison.judgement;
  const std::optional<Difference>& difference = judgement.difference;
  return fmt::format(
      "{},{},{},{},{:.9g},{}\n", csv_text(comparison.name), name_of(judgement.verdict),
      difference ? fmt::format("{:.9g},{},{},{}", difference->time, difference->object,
                               difference->line, csv_text(difference->mistake))
                 : ",,,",
      judgement.samples, judgement.duration, csv_text(summary_of(comparison)));
}

// Between samples a ghost follows the nearer one's velocity, which keeps the corner of a bounce.
std::vector<Ghost> ghosts_at(const Comparison& comparison, const Scene& scene) {
  const std::vector<Sample>& samples = comparison.submission.samples;
  const auto after =
      std::ranges::lower_bound(samples, scene.time - judging::kSameTime, {}, &Sample::time);
  if (after == samples.end()) return {};
  const Sample& nearest =
      after != samples.begin() && scene.time - (after - 1)->time < after->time - scene.time
          ? *(after - 1)
          : *after;
  const std::optional<Difference>& difference = comparison.judgement.difference;
  std::vector<Ghost> ghosts;
  for (std::size_t i = 0; i < nearest.rows.size(); ++i) {
    const ObjectRef id = object_at(comparison.start, comparison.submission.objects[i]).id;
    const Vec3 position =
        nearest.rows[i].position + (scene.time - nearest.time) * nearest.rows[i].velocity;
    if (squared(position) < 1e30)
      ghosts.push_back({id, offset_between(scene, Vec3(0), position),
                        difference && difference->object == id && after->time >= difference->time});
  }
  return ghosts;
}

}  // namespace carom
