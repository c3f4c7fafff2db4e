#pragma once

#include <cmath>

#include "core/lesson/draws.hpp"
#include "core/sim/frame.hpp"

namespace carom {

class Sampler;

/// A value, and how far from it an answer may be.
struct ExpectedValue {
  double value = std::numeric_limits<double>::quiet_NaN();
  double margin = 0;

  bool exists() const { return std::isfinite(value); }
  bool is_met_by(double answer) const { return std::abs(answer - value) <= margin; }
};

/// For multiple choice, the values are indices.
struct Solution {
  ExpectedValue right;
  std::vector<ExpectedValue> hinted;
};

/// The answers to a lesson's questions, from a run of its own with one student's numbers.
class AnswerKey {
 public:
  AnswerKey(Scene start, Constants draws) : start_(std::move(start)), draws_(std::move(draws)) {}

  /// Does a few milliseconds of the work. Returns whether it is done.
  bool advance();
  /// All the rest of it.
  const AnswerKey& finish();
  bool is_done() const { return is_done_; }

  /// With the draws, once it has begun.
  const SharedList<Parameter>& parameters() const { return start_.parameters; }
  /// For each question, once it is done.
  const std::vector<Solution>& solutions() const { return solutions_; }
  /// Why the scene did not load or run to its end, if it did not.
  const std::optional<Diagnostic>& failure() const { return failure_; }
  /// Why a marked question has no answer, if one has none. It names the draws.
  std::optional<Diagnostic> gap() const;

 private:
  bool begin();
  void solve(const Frame& frame, bool is_end);

  Scene start_;
  Constants draws_;
  std::shared_ptr<Sampler> run_;
  std::vector<Solution> solutions_;
  std::optional<Diagnostic> failure_;
  bool is_done_ = false;
};

/// How many draws `try_draws` tries at most.
inline constexpr std::size_t kTriedDraws = 200;

struct DrawTrial {
  std::size_t tried = 0;
  std::vector<Diagnostic> gaps;
};

/// For a sample of a lesson's draws. A scene with nothing drawn or marked has none.
std::vector<AnswerKey> keys_to_try(const Scene& start);
/// Finishes those, on all cores.
DrawTrial try_draws(const Scene& start);
/// Throws InputError, naming the first few, if any draw leaves a question without an answer.
void refuse_gaps(const DrawTrial& trial);

}  // namespace carom
