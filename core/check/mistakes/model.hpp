#pragma once

#include <functional>

#include "core/check/mistakes/episodes.hpp"
#include "core/check/mistakes/sketch.hpp"

namespace carom {

/// Where an episode's objects end up; empty if they cannot be followed.
using Outcome = States;

/// A way of going wrong, which may have one number in it.
struct Model {
  /// For that number; empty if the value makes no sense.
  std::function<std::string(double)> name;
  std::function<Outcome(const Episode&, double)> run;
  /// The values to try; or, if it is fitted, the two to begin the fit with.
  std::vector<double> values{0};
  bool is_fitted = false;
  std::size_t fewest_cases =
      1;  ///< that can tell it from others; if it fits fewer best, nothing is named
  bool is_occasional = false;  ///< a program may make it only now and then
};

Outcome right_outcome(const Scene& from, double seconds);

/// The scene's own rules with one thing changed.
Model edited_model(std::string name, std::function<void(Scene&)> edit);
Model fitted_model(std::function<std::string(double)> name,
                   std::function<void(Scene&, double)> edit, std::vector<double> values = {1, 0.9});
/// As many as the scene's own time step gives.
inline constexpr double kScenesOwnSteps = 0;
/// A program that takes one of these numbers of steps between samples; by default any likely one.
Model stepped_model(std::string name, const Sketch& sketch,
                    std::vector<double> steps = {kScenesOwnSteps, 1, 2, 3, 4, 5, 8, 10, 20, 25, 40,
                                                 50, 100});

/// The roundest number that is as good.
double rounded_within(double value, double uncertainty);
/// "5% too strong", "2 times too strong" or "missing", for a value that is `factor` times the right
/// one. Empty if that is too near 1 to tell.
std::string how_far_off(double factor, std::string_view more = "strong",
                        std::string_view less = "weak");

/// "gravity is 5% too strong" or "drag's sign is reversed". With one `mass` for all the objects, a
/// wrong factor cannot be told from a wrong use of that.
std::string strength_name(std::string_view force, double factor, double mass = 0);
/// 0 if the free objects' masses differ.
double common_mass(const Scene& scene);

// The simplest come first, and win a tie.
std::vector<Model> flight_models(const Scene& scene);
std::vector<Model> wall_models(const Scene& scene);
/// `whole` gives the scene with all its objects, as the trajectory has them at one sample.
std::vector<Model> pair_models(const Scene& scene,
                               const std::function<Scene(std::size_t sample)>& whole);
std::vector<Model> platform_models(const Scene& scene);

}  // namespace carom
