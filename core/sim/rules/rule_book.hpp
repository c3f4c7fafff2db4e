#pragma once

#include "core/sim/analysis/observable.hpp"
#include "core/sim/rules/actions.hpp"

namespace carom {

/// A scene's rules and controls, compiled. All their state is in the scene, so that a run can go on
/// from any frame.
class RuleBook {
 public:
  /// Throws InputError.
  explicit RuleBook(const Scene& scene);

  /// The next time after `now` at which they must be shown the run, impacts aside: that of a timer
  /// or a repeat, or the next check of conditions and lifetimes.
  double next_check(const Scene& scene, double now) const;
  bool watches_impacts() const { return watches_impacts_; }
  /// Of a frame's impacts after `since`, the earliest that a rule is about, with any at that
  /// instant.
  std::vector<Impact> first_triggers(const Frame& frame, double since) const;

  /// At the first frame of a run, whose rules have had their turn unless its time is 0.
  void begin(RuleEdit& edit) const;
  /// At a frame that comes after one at `since`.
  void apply(RuleEdit& edit, double since, std::span<const Impact> triggers) const;

 private:
  void answer(RuleEdit& edit, const Scene& struck, const Impact& impact) const;
  void obey(RuleEdit& edit) const;

  std::vector<Observable> of_rules_;  ///< their conditions
  std::vector<Observable> of_controls_;
  double step_;
  bool watches_impacts_ = false;
};

}  // namespace carom
