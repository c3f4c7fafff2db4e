#pragma once

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// One step of y′ = f(t, y) by Gragg, Bulirsch and Stoer's method: the modified midpoint rule in 2,
/// 4, 6 … pieces, extrapolated to pieces of no length. Each column adds two to the order. It keeps
/// nothing but memory between steps.
class Extrapolation {
 public:
  using State = std::vector<double>;
  static constexpr int kMaxColumns = 6;

  struct Outcome {
    bool has_converged = false;
    int columns = 0;
  };

  /// `slope` is f at the start. `error_of` measures the difference of two states, with 1 as the
  /// most that will do. Gives up as soon as more columns would not help.
  template <class Derivative, class Norm>
  Outcome step(double time, const State& start, const State& slope, double seconds,
               const Derivative& derivative, const Norm& error_of) {
    double least = kInfinity;
    for (int column = 0; column < kMaxColumns; ++column) {
      midpoint_rule(time, start, slope, seconds, 2 * (column + 1), derivative);
      extrapolate(column);
      if (column == 0) best_ = table_[0];
      if (column == 0) continue;
      const double error = error_of(table_[column], table_[column - 1]);
      const double gain = error / least;
      if (error < least) std::tie(least, best_) = std::pair(error, table_[column]);
      if (error <= 1) return {true, column + 1};
      double foreseen = error;
      for (int later = column + 1; later < kMaxColumns; ++later) foreseen *= gain / 2;
      if (!(foreseen <= 1)) break;
    }
    return {false, kMaxColumns};
  }

  /// The end of the last step, as well as it was found.
  const State& result() const { return best_; }

 private:
  /// With Gragg's smoothing, which looks at the very end too and so notices a force that jumps
  /// there.
  template <class Derivative>
  void midpoint_rule(double time, const State& start, const State& slope, double seconds,
                     int pieces, const Derivative& derivative) {
    const double h = seconds / pieces;
    before_ = now_ = rate_ = start;
    for (std::size_t i = 0; i < start.size(); ++i) now_[i] += h * slope[i];
    for (int piece = 1; piece < pieces; ++piece) {
      derivative(time + piece * h, now_, rate_);
      for (std::size_t i = 0; i < start.size(); ++i) before_[i] += 2 * h * rate_[i];
      before_.swap(now_);
    }
    derivative(time + seconds, now_, rate_);
    for (std::size_t i = 0; i < start.size(); ++i)
      now_[i] = (now_[i] + before_[i] + h * rate_[i]) / 2;
  }

  /// Aitken and Neville's scheme, in the square of the pieces' length.
  void extrapolate(int column) {
    for (int order = 0; order < column; ++order) {
      const double gain = 1 / (squared(1.0 * (column + 1) / (column - order)) - 1);
      table_[order].swap(now_);
      for (std::size_t i = 0; i < now_.size(); ++i)
        now_[i] = table_[order][i] + gain * (table_[order][i] - now_[i]);
    }
    table_[column] = now_;
  }

  std::array<State, kMaxColumns> table_;
  State best_;
  State before_;
  State now_;
  State rate_;
};

}  // namespace carom
