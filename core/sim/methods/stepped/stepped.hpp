#pragma once

#include "core/sim/methods/stepped/effort.hpp"
#include "core/sim/methods/stepped/heap_contacts.hpp"
#include "core/sim/methods/stepped/heap_joints.hpp"

namespace carom {

/// The method for heaps, which is fast and approximate. Each fixed step packs the members, and
/// takes them through as many substeps as their speeds and loads call for. It finds all of the
/// heap's own contacts, so no time of impact is sought within it.
class Stepped {
 public:
  struct Workspace {
    HeapBodies bodies;
    HeapPairs pairs;
    HeapContacts contacts;
    HeapJoints joints;
    BatchSolver solver;
    ManifoldBuilder manifolds;
  };

  static constexpr double kQuietShare = stepped::kQuietShare;

  /// Takes over the contacts of a new member.
  void admit(StepState& state, BodyIndex body);
  /// Gives the contacts of some members, which are in order, to whatever comes next. Returns their
  /// pairs.
  std::vector<PairIndex> publish(StepState& state, std::span<const BodyIndex> members) const {
    return memory_.publish(state, members);
  }
  std::vector<bool> find_sliding(const World& world) const { return memory_.find_sliding(world); }
  std::size_t bytes() const;
  /// Whether a member of a heap that has stopped could meet a neighbour within its next step.
  static bool may_meet(StepState& state, BodyIndex member, const Neighbour& neighbour,
                       bool is_in_flight, Workspace& work);

  Plan start(StepState& state, const Island& island, Workspace& work);
  void stop(StepState& state, const Island& island, Workspace& work);
  /// The part of stopping that takes its members to a time. It leaves out walls and joints.
  void move_members(World& world, double now) const;
  /// For a heap that is still. If an overlap is too deep to sleep with, it has that manifold found
  /// afresh, and returns true. It gives up after so many steps with no impact.
  bool keep_settling(const StepState& state);

 private:
  /// The heap at the start of a step, or at the end of a substep.
  struct Record {
    double elapsed = 0;  ///< the rest are totals since the start too
    double loss = 0;
    double input = 0;
    WallSums wall_impulses;
    std::vector<MemberState> states;
  };

  struct Between {
    const Record& before;
    const Record& after;
    double share = 0;  ///< of the way
  };

  Between records_around(const World& world, double now) const;
  FixedStep choose_step(StepState& state, const Island& island, Workspace& work) const;
  void take_substep(StepState& state, const FixedStep& step, const HeapEffort& effort,
                    Workspace& work);
  void set_paths(StepState& state, const HeapBodies& heap, double until);

  std::vector<BodyIndex> members_;  ///< in the order of their states
  std::vector<bool> was_pushed_;    ///< each of them
  std::vector<Record> records_;     ///< it only grows
  std::size_t substeps_ = 0;
  HeapMemory memory_;
  double field_step_ = kInfinity;
  double compression_ = 0;  ///< in the last substep
  unsigned settling_steps_ = 0;
};

}  // namespace carom
