#pragma once

#include "core/sim/methods/stepped/heap_contacts.hpp"
#include "core/sim/methods/stepped/heap_rows.hpp"

namespace carom {

/// The method for heaps, which is fast and approximate. One rough solve at the start of each fixed
/// step gives every body a straight path that closes no gap, and the velocity that it will end
/// with. It finds all of the heap's own contacts, so no time of impact is sought within it.
class Stepped {
 public:
  struct Workspace {
    HeapBodies bodies;
    HeapContacts contacts;
    HeapRows rows;
    BatchSolver solver;
    IslandSystem joints;
    std::vector<BodyIndex> jointed;
    ManifoldBuilder manifolds;
  };

  static constexpr double kQuietShare = stepped::kQuietShare;

  /// Takes over the contacts of a new member.
  void admit(StepState& state, BodyIndex body);
  /// Whether a member of a heap that has stopped could meet a neighbour within its next step.
  static bool may_meet(StepState& state, BodyIndex member, const Neighbour& neighbour,
                       Workspace& work);

  Plan start(StepState& state, const Island& island, Workspace& work);
  void stop(StepState& state, const Island& island, Workspace& work);

 private:
  /// A member that something pushes, with its motion at each end of the step.
  struct Pushed {
    BodyIndex body = 0;
    std::array<Vec3, 2> velocity;
    std::array<Vec3, 2> angular_momentum;
  };

  void load_solver(StepState& state, Workspace& work);
  void take_impulses(StepState& state, Workspace& work);
  void set_paths(StepState& state, const Workspace& work);

  std::vector<Pushed> pushed_;
  std::vector<PairIndex> pairs_;  ///< that have points
  double field_step_ = kInfinity;
  double seconds_ = 0;    ///< of the step; 0 while it is stopped
  double unit_mass_ = 1;  ///< so that any scene's masses fit in a float
  double loss_ = 0;       ///< over the whole step, as are the next two
  double input_ = 0;
  WallSums wall_impulses_;  ///< in the unit of mass
};

}  // namespace carom
