#include "core/check/grading/trial_programs.hpp"

#include "core/check/grading/start_file.hpp"
#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"

namespace carom {
namespace {

void add_sample(const Scene& scene, TrajectoryKind kind, std::string& text) {
  write_trajectory_rows(scene, kind, [&](std::string_view row) { text += row; });
}

int intervals_in(const Scene& start, double interval) {
  constexpr double kRounding = 1e-6;
  return static_cast<int>(std::ceil(*start.assignment.duration / interval - kRounding));
}

}  // namespace

SteppedOutput stepped_output(const Scene& start, TrajectoryKind kind, Stepping stepping,
                             double step, const Slips& slips) {
  const double interval = sample_interval_for(step);
  const int count = intervals_in(start, interval);
  stepping.steps = steps_in(interval, step);
  SteppedOutput output{std::string(trajectory_heading(kind))};
  Scene scene = start;
  scene.contact.merge = false;
  scene.measures = {};
  add_sample(scene, kind, output.text);
  for (int i = 1; i <= count; ++i) {
    std::optional<SteppedInterval> next =
        follow_by_steps(scene, start.time + i * interval - scene.time, stepping, slips);
    if (!next) return {output.text, 1};
    scene = std::move(next->frame.scene);
    output.share_stepped += next->share_stepped / count;
    add_sample(scene, kind, output.text);
  }
  return output;
}

std::string right_trajectory(const Scene& start, TrajectoryKind kind) {
  if (const std::optional<StepMethod> method = required_method(start))
    return stepped_output(start, kind, {*method}, program_step_of(start)).text;
  std::string text(trajectory_heading(kind));
  for_each_sample(start, [&](const Scene& scene) {
    add_sample(scene, kind, text);
    return true;
  });
  return text;
}

std::string starter_trajectory(Scene start, TrajectoryKind kind) {
  const double interval = sample_interval_for(program_step_of(start));
  std::string text(trajectory_heading(kind));
  for (int i = intervals_in(start, interval); i >= 0; --i, start.time += interval)
    add_sample(start, kind, text);
  return text;
}

}  // namespace carom
