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
  State& first_slope() { return first_slope_; }

  /// Returns the step's error, with 1 as the most that will do. `squared_norm(difference)` measures
  /// on that scale.
  template <class Derivative, class Norm>
  double try_step(double seconds, const Derivative& derivative, const Norm& squared_norm) {
    begin(seconds);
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
    derivative(tableau::kTimes[stage] * seconds_, state_at(stage), rate_);
    keep_slope(stage);
  }

  void begin(double seconds);
  const State& state_at(std::size_t stage);
  void keep_slope(std::size_t stage);
  const State& change_by(const tableau::Weights& weights);
  DenseOutput output();

  State start_;
  State first_slope_;
  /// Each stage's, less the first, so that a steady slope is followed exactly. Each is padded to
  /// `stride_` numbers.
  std::vector<double> slopes_;
  std::size_t stride_ = 0;
  State rate_;
  State sum_;  ///< padded likewise
  double seconds_ = 0;
};

}  // namespace carom
