#pragma once

#include <fmt/format.h>

#include <map>

#include "core/reflect/pointer.hpp"
#include "core/scene/parameters.hpp"
#include "tests/support/scenes.hpp"

namespace carom {

inline constexpr double kG = 9.8;

/// Numbers by name: a scene's parameters, or its measures.
using Readings = std::map<std::string, double>;

struct KnownAnswer {
  std::string_view what;
  std::string_view formula;
};

/// docs/known_answers.py makes a page of what this records.
inline void expect_known(const KnownAnswer& answer, double found, double expected,
                         double tolerance) {
  EXPECT_NEAR(found, expected, tolerance) << answer.what;
  const int number =
      testing::UnitTest::GetInstance()->current_test_info()->result()->test_property_count();
  testing::Test::RecordProperty(
      fmt::format("answer{}", number),
      fmt::format("{}|{}|{}|{}", answer.what, answer.formula, expected, found));
}

/// As the window does it.
inline void move_slider(Document& document, const NamedNumber& slider, Warnings& warnings) {
  const std::string parameter =
      child_pointer("/parameters", parameter_index(document.scene(), slider.name));
  document.apply({"Slide", {Edit::set(parameter + "/value", slider.value)}}, warnings,
                 EditStyle::Editor);
}

/// A lesson is opened and runs a little, its sliders are moved, and it runs again.
inline Frame lesson_at(const std::string& name, const Constants& sliders, double seconds) {
  const auto bench = bench_with(name);
  Document& document = bench->document();
  Warnings warnings;
  document.seek(0.02);
  for (const NamedNumber& slider : sliders) move_slider(document, slider, warnings);
  for (const Diagnostic& warning : warnings) ADD_FAILURE() << name << ": " << message_of(warning);
  if (sliders.empty()) document.restart();
  return run(*document.draft().now, seconds);
}

/// NaN for a measure that has no value.
inline Readings readings_of(const Frame& frame) {
  Readings readings;
  for (std::size_t i = 0; i < frame.readings.size(); ++i)
    readings[frame.scene.measures[i].name] = frame.readings[i].value.value_or(std::nan(""));
  return readings;
}

}  // namespace carom
