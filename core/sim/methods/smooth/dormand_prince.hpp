#pragma once

#include <cmath>
#include <vector>

#include "core/sim/methods/smooth/tableau.hpp"
#include "core/sim/world/dense_output.hpp"

namespace carom {

/// One step of y′ = f(t, y), by a Runge–Kutta method of order 8. Its members are scratch buffers.
/// `derivative(t, y, rate)` finds f, with t counted from the start of the step.
class DormandPrince {
 public:
  using State = std::vector<double>;

  /// Set these before trying a step.
  State& start() { return start_; }
  State& first_slope() { return slopes_[0]; }

  /// Returns the step's error, with 1 as the most that will do. `squared_norm(difference)` measures
  /// on that scale.
  template <class Derivative, class Norm>
  double try_step(double seconds, const Derivative& derivative, const Norm& squared_norm) {
    seconds_ = seconds;
    for (std::size_t stage = 1; stage < tableau::kEnd; ++stage) take_stage(stage, derivative);
    const double fifth = squared_norm(change_by(tableau::kFifthOrderError));
    const double third = squared_norm(change_by(tableau::kThirdOrderError));
    return fifth == 0 ? 0 : fifth / std::sqrt(fifth + third / 100);
  }

  /// The polynomials through the step that was last tried.
  template <class Derivative>
  DenseOutput accept(const Derivative& derivative) {
    for (std::size_t stage = tableau::kEnd; stage < tableau::kStages; ++stage)
      take_stage(stage, derivative);
    return output();
  }

  /// How much longer the next try may be, after one with this error.
  static double growth_after(double error);

 private:
  template <class Derivative>
  void take_stage(std::size_t stage, const Derivative& derivative) {
    change_by(tableau::kStageWeights[stage]);
    const double time = tableau::kTimes[stage] * seconds_;
    for (std::size_t i = 0; i < start_.size(); ++i) sum_[i] += start_[i] + time * slopes_[0][i];
    slopes_[stage].resize(start_.size());
    derivative(time, sum_, slopes_[stage]);
  }

  const State& change_by(const tableau::Weights& weights);
  DenseOutput output();

  State start_;
  std::array<State, tableau::kStages> slopes_;
  State sum_;
  double seconds_ = 0;
};

}  // namespace carom
