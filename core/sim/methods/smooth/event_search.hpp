#pragma once

#include "core/sim/dynamics/converged_solver.hpp"
#include "core/sim/methods/smooth/equations.hpp"

namespace carom {

/// Finds how much of an integrated step its active set holds for. Its members are scratch buffers.
class EventSearch {
 public:
  /// What it searches. The equations must have begun with the same state, system and set.
  struct Step {
    StepState& state;
    IslandSystem& system;
    const ActiveSet& set;
    Equations& equations;
    const Pace& pace;
  };

  /// Notes the margins at the start, where the equations must be placed and accelerated. Returns
  /// whether any force is out of its bounds there.
  bool begin(const Step& step);
  /// Asks the converged solver whether some other sharing of the forces would hold, where the
  /// equations are placed and accelerated. That leaves the system's bodies a little further on,
  /// and the system without its contacts' rows.
  bool holds_now(const Step& step);
  /// The longest step that it can search, as the pairs now move.
  double longest_step() const;
  /// How many strides they make in a second. See kSearchStride.
  double search_rate() const { return search_rate_; }
  /// The plan for a step.
  Plan search(const Step& step, const DenseOutput& output);

 private:
  using Margins = std::vector<double>;
  using MarginsAt = std::function<void(double time, Margins& margins)>;

  void place(const Step& step, double time);
  void find_motion_margins(const Step& step, Margins& margins);
  void find_force_margins(const Step& step, Margins& margins) const;
  std::optional<double> first_root(const MarginsAt& margins_at, Margins& first, Interval times);
  double root_between(const MarginsAt& margins_at, Margins low, Margins high, Interval times) const;

  std::optional<double> first_change_of_motion(const Step& step);
  bool has_new_overlap(const Step& step, double time, bool is_due, bool& has_parted);
  std::optional<double> first_giving_way(const Step& step, double seconds);

  const DenseOutput* output_ = nullptr;
  Equations::State y_;
  Margins motion_;
  Margins forces_;
  Margins middle_;
  Margins last_;
  double search_rate_ = 0;  ///< searches for contacts that each second needs
  std::vector<PointContact> found_;
  std::vector<std::uint32_t> active_;
  ConvergedSolver solver_;
};

}  // namespace carom
