#include "core/check/mistakes/model.hpp"

#include <fmt/format.h>

#include "core/check/reference.hpp"

namespace carom {

Outcome outcome_of(const Scene& scene) {
  Outcome outcome;
  for (std::size_t i = 0; i < object_count(scene); ++i) outcome.push_back(state_of(scene, i));
  return outcome;
}

Outcome right_outcome(const Scene& from, double seconds) {
  const std::optional<Frame> frame = follow(from, seconds);
  return frame ? outcome_of(frame->scene) : Outcome();
}

Model fitted_model(std::function<std::string(double)> name,
                   std::function<void(Scene&, double)> edit, std::vector<double> values) {
  return {std::move(name),
          [edit = std::move(edit)](const Episode& episode, double value) {
            Scene scene = episode.from;
            scene.solver = SolverChoice::Auto;
            edit(scene, value);
            return right_outcome(scene, episode.seconds);
          },
          std::move(values), true};
}

Model edited_model(std::string name, std::function<void(Scene&)> edit) {
  Model model =
      fitted_model([name = std::move(name)](double /*value*/) { return name; },
                   [edit = std::move(edit)](Scene& scene, double /*value*/) { edit(scene); }, {0});
  model.is_fitted = false;
  return model;
}

Model stepped_model(std::string name, const Sketch& sketch, std::vector<double> steps) {
  return {[name = std::move(name)](double /*each*/) { return name; },
          [sketch](const Episode& episode, double each) {
            const double count = each != kScenesOwnSteps
                                     ? each * episode.intervals
                                     : std::round(episode.seconds / episode.from.time_step);
            return outcome_of(run_sketch(sketch, episode.from, episode.seconds, count));
          },
          std::move(steps)};
}

double rounded_within(double value, double uncertainty) {
  for (const double parts : {1.0, 10.0, 20.0, 100.0, 200.0, 1000.0})
    if (const double round = std::round(value * parts) / parts;
        std::abs(round - value) <= uncertainty)
      return round;
  return value;
}

std::string how_far_off(double factor, std::string_view more, std::string_view less) {
  constexpr double kNone = 0.015;
  constexpr double kSame = 1e-4;
  if (std::abs(factor) < kNone) return "missing";
  if (factor < 0 || std::abs(factor - 1) < kSame) return {};
  if (factor > 1.95) return fmt::format("{:.3g} times too {}", std::round(factor * 10) / 10, more);
  return fmt::format("{:.2g}% too {}", 100 * std::abs(factor - 1), factor > 1 ? more : less);
}

}  // namespace carom
