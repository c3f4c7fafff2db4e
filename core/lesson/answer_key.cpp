#include "core/lesson/answer_key.hpp"

#include <fmt/format.h>

#include "core/base/parallel.hpp"
#include "core/base/words.hpp"
#include "core/lesson/typed_answer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/analysis/sampler.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"

namespace carom {
namespace {

constexpr std::size_t kWorkOfAdvance = 5000;
/// A value is 0 if it is within what the solver could be out by, which is so many times its
/// rounding.
constexpr double kErrorOverRounding = 1000;
/// So that an answer at the very edge of its tolerance is right, however it was rounded.
constexpr double kAnswerRounding = 1e-12;
constexpr double kLeastJump = 1e-9;

/// How far the rounding of the parameters could move a formula, as it leaves cos 90° at 6e-17.
double rounding_of(const FormulaText& formula, Frame frame, double value) {
  const std::vector<std::string> names = names_in(formula.text);
  const SharedList<Parameter> exact = frame.scene.parameters;
  double sum = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    if (std::ranges::count(names, exact[i].name) == 0) continue;
    frame.scene.parameters = exact;
    frame.scene.parameters.edit()[i].value *= 1 + 2 * std::numeric_limits<double>::epsilon();
    const double moved =
        Observable(formula.text, frame.scene, "", answer_context(frame.scene))(frame);
    // A formula that jumps there, as floor does, has not been rounded.
    if (std::abs(moved - value) < kLeastJump) sum += std::abs(moved - value);
  }
  return sum;
}

/// A formula that is just a measure or a parameter has that one's unit, which may not be the
/// question's.
double conversion_for(const FormulaText& formula, const Question& question, const Scene& scene) {
  const std::string name(trimmed(formula.text));
  const Measure* measure = std::ranges::find(scene.measures, name, &Measure::name);
  const Parameter* parameter = std::ranges::find(scene.parameters, name, &Parameter::name);
  const std::string unit = measure != scene.measures.end()       ? measure->unit
                           : parameter != scene.parameters.end() ? parameter->unit
                                                                 : "";
  if (unit.empty() || question.unit.empty()) return 1;
  const std::vector<double> readings = read_answer("1 " + unit, question.unit, '.').readings;
  return readings.empty() ? 1 : readings[0];
}

ExpectedValue expected_value(const FormulaText& formula, const Question& question,
                             const Frame& frame, bool is_end) {
  const Observable observable(formula.text, frame.scene, "", answer_context(frame.scene));
  if (!is_end && !observable.is_constant()) return {};
  const double value = observable(frame);
  if (question.kind() == QuestionKind::Choice) return {value};
  const double noise =
      kErrorOverRounding * (observable.noise(frame) + rounding_of(formula, frame, value));
  const double factor = conversion_for(formula, question, frame.scene);
  if (std::abs(value) <= noise) return {0, factor * noise};
  return {factor * value,
          factor * std::max((question.tolerance + kAnswerRounding) * std::abs(value),
                            question.tolerance > 0 ? 0 : noise)};
}

}  // namespace

void AnswerKey::solve(const Frame& frame, bool is_end) {
  solutions_.clear();
  for (const Question& question : start_.lesson->questions) {
    Solution& solution = solutions_.emplace_back();
    if (question.kind() == QuestionKind::Choice) solution.right = {1.0 * question.correct};
    if (question.kind() == QuestionKind::Number)
      solution.right = expected_value(question.value, question, frame, is_end);
    for (const Hint& hint : question.hints)
      solution.hinted.push_back(expected_value(hint.value, question, frame, is_end));
  }
}

/// Returns whether any answer needs the run.
bool AnswerKey::begin() {
  Scene scene = start_ = with_parameters(start_, draws_);
  scene.graphs = {};
  Warnings unseen;
  const Frame first = opening_frame(prepare(scene, unseen));
  solve(first, false);
  bool needs_run = false;
  for_each_answer(*scene.lesson, [&](const std::string& text, const std::string& pointer) {
    needs_run =
        needs_run || !Observable(text, first.scene, pointer, answer_context(scene)).is_constant();
  });
  if (needs_run)
    run_ = std::make_shared<Sampler>(first, SamplePlan(),
                                     std::max(*scene.lesson->duration - scene.time, 0.0));
  return needs_run;
}

bool AnswerKey::advance() {
  if (is_done_) return true;
  try {
    if (run_ || begin()) {
      if (!run_->advance(kWorkOfAdvance)) return false;
      solve(run_->end(), true);
    }
  } catch (const Error& error) {
    failure_ = error.diagnostic();
    solutions_.resize(start_.lesson->questions.size());
  }
  run_.reset();
  return is_done_ = true;
}

const AnswerKey& AnswerKey::finish() {
  while (!advance()) {
  }
  return *this;
}

std::optional<Diagnostic> AnswerKey::gap() const {
  std::string values;
  for (const auto& [name, value] : draws_)
    values += fmt::format("{}{} = {}", values.empty() ? "with " : ", ", name, value);
  std::optional<Diagnostic> found = failure_;
  for (std::size_t i = 0; i < solutions_.size() && !found; ++i)
    if (const Question& question = start_.lesson->questions[i];
        question.is_marked() && !solutions_[i].right.exists())
      found = {at_pointer(child_pointer("/lesson/questions", i) + "/value"), Problem::Value,
               fmt::format("\"{}\" has no value", printable(question.value.text)),
               "narrow the ranges, change the formula, or let the lesson run for longer"};
  return found && !values.empty() ? found->within(values) : found;
}

std::vector<AnswerKey> keys_to_try(const Scene& start) {
  std::vector<AnswerKey> keys;
  if (start.lesson &&
      (has_draws(start) || std::ranges::any_of(start.lesson->questions, &Question::is_marked)))
    for (Constants& draws : sample_draws(start, kTriedDraws))
      keys.emplace_back(start, std::move(draws));
  return keys;
}

DrawTrial try_draws(const Scene& start) {
  std::vector<AnswerKey> keys = keys_to_try(start);
  std::vector<std::optional<Diagnostic>> gaps(keys.size());
  parallel_for(keys.size(),
               [&](std::size_t i) { gaps[i] = AnswerKey(std::move(keys[i])).finish().gap(); });
  DrawTrial trial{keys.size()};
  for (const std::optional<Diagnostic>& gap : gaps)
    if (gap) trial.gaps.push_back(*gap);
  return trial;
}

void refuse_gaps(const DrawTrial& trial) {
  constexpr std::size_t kMostNamed = 8;
  if (trial.gaps.empty()) return;
  Diagnostic first = trial.gaps[0];
  if (trial.tried > 1)
    first.cause += fmt::format(". {} of the {} that were tried fail", trial.gaps.size(),
                               counted(trial.tried, "draw"));
  for (std::size_t i = 1; i < std::min(trial.gaps.size(), kMostNamed); ++i)
    first.cause += fmt::format("{} {}", i == 1 ? ", also" : ", and", trial.gaps[i].place.source);
  throw InputError(first);
}

}  // namespace carom
