#include "core/check/mistakes/model.hpp"

#include <fmt/format.h>

#include <set>

#include "core/check/reference.hpp"

namespace carom {

Outcome right_outcome(const Scene& from, double seconds) {
  const std::optional<Frame> frame = follow(from, seconds);
  return frame ? states_of(frame->scene) : Outcome();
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
            return states_of(run_sketch(sketch, episode.from, episode.seconds, count));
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
  constexpr double kSame =
      5e-4;  // a botched integrator can look like less, and 9.81 for 9.8 is more
  if (std::abs(factor) < kNone) return "missing";
  if (factor < 0 || std::abs(factor - 1) < kSame) return {};
  if (factor > 1.95) return fmt::format("{:.3g} times too {}", std::round(factor * 10) / 10, more);
  return fmt::format("{:.2g}% too {}", 100 * std::abs(factor - 1), factor > 1 ? more : less);
}

std::string strength_name(std::string_view force, double factor, double mass) {
  constexpr double kReversed = 0.03;
  constexpr double kAlike = 0.005;
  if (std::abs(factor + 1) < kReversed) return fmt::format("{}'s sign is reversed", force);
  const std::string how = how_far_off(factor);
  if (how.empty()) return {};
  return fmt::format("{} is {}{}", force, how,
                     std::abs(factor * mass - 1) < kAlike ? ", as if it were divided by the mass"
                     : std::abs(factor - mass) < kAlike * mass
                         ? ", as if it were multiplied by the mass"
                         : "");
}

double common_mass(const Scene& scene) {
  std::set<double> masses;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (is_dynamic(scene, i)) masses.insert(object_at(scene, i).mass);
  return masses.size() == 1 ? *masses.begin() : 0;
}

}  // namespace carom
