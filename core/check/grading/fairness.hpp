#pragma once

#include <map>

#include "core/check/grading/exercise.hpp"
#include "core/check/stepper.hpp"

namespace carom {

/// What trying a part has shown.
struct PartAdvice {
  /// For each method that was tried, a step with which it is sure to pass, if a practical one is.
  std::map<StepMethod, std::optional<double>> steps;
  bool nears_walls = true;
  Warnings warnings;  ///< of what it would let through
};

/// Plays the programs that a class might write for a part, on several seeds. It sets or verifies
/// the tolerances by them, and finds the handout's advice.
class PartTrial {
 public:
  enum class Extent : bool { Tolerances, Whole };

  /// There is an exercise for each seed.
  PartTrial(std::vector<Exercise> exercises, Extent extent)
      : exercises_(std::move(exercises)), extent_(extent), criteria_(start().assignment) {}

  /// Does a little more, and returns the share that is done. Throws InputError if the part is
  /// unfair.
  double advance();

  const Criteria& criteria() const { return criteria_; }
  const PartAdvice& advice() const { return advice_; }

 private:
  /// The least tolerances with which a program passes on every seed; or, for one that must fail, on
  /// any.
  struct Need {
    double tolerance = 0;
    double energy = 0;
    double least_tolerance = kInfinity;
    double share_stepped = 1;
  };

  const Scene& start() const { return exercises_[0].start(); }
  bool accepts(StepMethod method) const {
    return std::ranges::count(criteria_.integrators, method) > 0;
  }
  Need need_of(StepMethod method, double step) const;
  /// How many times too large its error is, with a margin for other seeds and other ways to write
  /// it.
  double excess_of(const Need& need) const;
  void check_kind() const;
  void try_method(StepMethod method);
  void settle_for_accepted();
  void settle_for_required(StepMethod required);
  void try_starter_and_reference();
  void try_mistakes();
  void advise_on(StepMethod method);

  std::vector<Exercise> exercises_;
  Extent extent_;
  Criteria criteria_;
  std::map<StepMethod, Need> needs_;  ///< at the part's own step
  bool is_method_moot_ = false;       ///< nothing accelerates, or things touch for most of the time
  PartAdvice advice_;
  std::size_t stage_ = 0;
};

/// Whether a part can be judged only once a trial has set its tolerance.
bool awaits_trial(const AssignmentPart& part);

}  // namespace carom
