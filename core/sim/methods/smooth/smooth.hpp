#pragma once

#include "core/sim/dynamics/converged_step.hpp"
#include "core/sim/methods/smooth/constants.hpp"
#include "core/sim/methods/smooth/event_search.hpp"

namespace carom {

/// The method for small islands. An adaptive integrator of high order follows them, with their
/// joints and lasting contacts inside its equations, and each step ends at the first event. Where
/// it is not plain what the contacts do next, the converged solver takes one very short step to
/// find out.
class Smooth {
 public:
  struct Workspace {
    IslandSystem system;
    Equations equations;
    DormandPrince integrator;
    EventSearch events;
    ConvergedStep converged;
    std::vector<CachedPoint> stored;
    std::vector<RigidBody> projected;  ///< the members, as the step begins
    double projection_input = 0;  ///< the work of motors in bringing the bodies onto their rows
  };

  static constexpr double kQuietShare = smooth::kQuietShare;

  Plan start(StepState& state, const Island& island, Workspace& work);
  void stop(StepState& state, const Island& island, Workspace& work);
  /// Once it has stopped and will not start again, gives the joints their forces of now.
  void publish(StepState& state, const Island& island, Workspace& work);

 private:
  /// What its last plan was.
  enum class Stage : std::uint8_t { None, ShortStep, SmoothStep };

  bool is_time_to_try_smooth(const Pace& pace) const;
  bool find_active_set(StepState& state, const Pace& pace, Workspace& work);
  bool project(StepState& state, const Pace& pace, Workspace& work);
  std::optional<Plan> smooth_step(StepState& state, const Island& island, Pace& pace,
                                  Workspace& work);
  bool may_force_step(World& world, Workspace& work, double seconds) const;
  bool integrate(StepState& state, const Island& island, Pace& pace, Workspace& work);
  Plan short_step(StepState& state, const Island& island, const Pace& pace, Workspace& work);
  void store_forces(StepState& state, const Island& island, Workspace& work);

  Stage stage_ = Stage::None;
  ActiveSet set_;
  std::shared_ptr<const DenseOutput> output_;
  double next_step_ = kInfinity;  ///< the seconds that the integrator will try
  int short_steps_ = 0;           ///< in a row
  int last_try_ = 0;  ///< how many of those there had been when a smooth one last failed
  ConvergedWork short_work_;
  double short_error_ = 0;  ///< the speed that the last short step may have left in a contact
};

}  // namespace carom
