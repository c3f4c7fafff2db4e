#pragma once

#include "tests/support/lessons.hpp"

namespace carom {

/// What theory gives for one measure, from a lesson's parameters.
struct ExpectedMeasure {
  std::string lesson;
  std::string measure;
  double seconds = 0;
  double tolerance = 0;
  /// Of the parameters and `t`. NaN where the measure is to have no value.
  std::function<double(const Readings&)> value;
};

/// The same, as a formula.
std::function<double(const Readings&)> by_formula(const std::string& text);

/// At least one for each lesson.
std::vector<ExpectedMeasure> predictions();

}  // namespace carom
