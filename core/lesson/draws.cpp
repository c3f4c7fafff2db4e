#include "core/lesson/draws.hpp"

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/base/random.hpp"
#include "core/base/words.hpp"
#include "core/io/bundle.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

/// The values that a parameter may be given.
struct Ladder {
  std::string name;
  double low = 0;
  double step = 1;
  double count = 1;

  explicit Ladder(const Parameter& parameter) : name(parameter.name), low(parameter.range->low) {
    constexpr double kWholeSteps = 1e-9;
    constexpr double kFewestUsualSteps = 20;
    const double span = parameter.range->high - low;
    if (span == 0) return;
    step = parameter.step.value_or(
        math::pow(10, std::floor(math::log10(span / kFewestUsualSteps) + kWholeSteps)));
    count = std::floor(span / step + kWholeSteps) + 1;
  }

  /// Rounded, so that 0.1 + 0.2 is 0.3.
  NamedNumber at(double index) const {
    const double value = low + index * step;
    return {name, index > 0 && std::abs(value) < 1e-9 * step
                      ? 0
                      : *parse_number(fmt::format("{:.10g}", value))};
  }
};

std::vector<Ladder> ladders_of(const Scene& scene) {
  std::vector<Ladder> ladders;
  for (const Parameter& parameter : scene.parameters)
    if (parameter.draw) ladders.emplace_back(parameter);
  return ladders;
}

/// Counts through the ladders as through a number's digits: through every rung, or only the ends.
Constants combination(const std::vector<Ladder>& ladders, std::size_t index, bool only_ends) {
  Constants values;
  for (const Ladder& ladder : ladders) {
    const std::size_t base = only_ends ? 2 : static_cast<std::size_t>(ladder.count);
    values.push_back(
        ladder.at(static_cast<double>(index % base) * (only_ends ? ladder.count - 1 : 1)));
    index /= base;
  }
  return values;
}

}  // namespace

void warn_of_homework(const Scene& scene, Warnings& warnings) {
  for (std::size_t i = 0; i < scene.parameters.size(); ++i)
    if (const Parameter& each = scene.parameters[i]; each.draw && Ladder(each).count < 2)
      warnings.push_back({at_pointer(child_pointer("/parameters", i)), Problem::Value,
                          "every student will get the same value",
                          "widen its range, or shorten its step"});
  for (std::size_t i = 0; scene.lesson && i < scene.lesson->questions.size(); ++i) {
    const SharedList<std::string>& choices = scene.lesson->questions[i].choices;
    if (std::ranges::any_of(choices, [&](const std::string& each) {
          return trimmed(each).empty() || std::ranges::count(choices, each) > 1;
        }))
      warnings.push_back({at_pointer(child_pointer("/lesson/questions", i) + "/choices"),
                          Problem::Value, "a choice is empty, or is there twice"});
  }
}

bool has_draws(const Scene& scene) {
  return std::ranges::any_of(scene.parameters, &Parameter::draw);
}

Constants draws_for(const Scene& scene, std::string_view student, int round) {
  Constants values;
  if (student.empty()) return values;
  for (const Ladder& ladder : ladders_of(scene)) {
    Random random(checksum_of(student) + (std::int64_t{round} << 32U), checksum_of(ladder.name));
    values.push_back(ladder.at(std::floor(random.uniform() * ladder.count)));
  }
  return values;
}

std::vector<Constants> sample_draws(const Scene& scene, std::size_t count) {
  constexpr std::size_t kMostAtEnds = 6;  // parameters
  const std::vector<Ladder> ladders = ladders_of(scene);
  double combinations = 1;
  for (const Ladder& ladder : ladders) combinations *= ladder.count;
  const bool are_few = combinations <= static_cast<double>(count);
  const std::size_t counted = are_few ? static_cast<std::size_t>(combinations)
                                      : std::size_t{1} << std::min(ladders.size(), kMostAtEnds);
  std::vector<Constants> draws;
  draws.reserve(count);
  for (std::size_t i = 0; i < (are_few ? counted : count); ++i)
    draws.push_back(i < counted ? combination(ladders, i, !are_few)
                                : draws_for(scene, std::to_string(i)));
  return draws;
}

}  // namespace carom
