#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/sim/frame.hpp"

namespace carom {

/// A classic problem of rolling or sliding, with an answer that was found without the solver.
struct TextbookProblem {
  std::string what;
  std::string formula;
  std::string scene;
  double seconds = 0;
  std::function<double(const Frame&)> found;
  double expected = 0;
};

std::vector<TextbookProblem> textbook_problems();

/// The benchmark bicycle of Meijaard, Papadopoulos, Ruina and Schwab (2007), upright at some speed
/// and leaning over at some rad/s. Its third body is the rear wheel.
std::string bicycle_scene(double speed, double lean_rate);

}  // namespace carom
