#pragma once

#include "core/sim/contact/contact.hpp"
#include "core/sim/dynamics/problem.hpp"
#include "core/sim/dynamics/row_system.hpp"

namespace carom {

/// An island's bodies and joints as a system of rows, to be worked on apart from the world. Its
/// members come first, in their order, and then the fixed things that they touch or are joined to.
/// Its members are scratch buffers.
class IslandSystem : public RowSystem {
 public:
  /// The members must have been advanced to now, and come with all that they are jointed to. The
  /// same island always gets the same numbering.
  void load(const StepState& state, std::span<const BodyIndex> members,
            std::span<const PairIndex> pairs);
  /// The same for members that are part of the way along their paths. They cannot be stored.
  void load_under_way(const StepState& state, std::span<const BodyIndex> members);
  /// Gives the members their poses and velocities back.
  void store(World& world) const;

  std::span<const BodyIndex> members() const { return std::span(indices_).first(member_count_); }
  std::span<const PairIndex> pairs() const { return pairs_; }
  std::uint32_t slot_of(BodyIndex body) const { return slots_[body]; }
  bool has_joints() const { return !mechanisms_.empty(); }

  /// Makes the joints' rows the only ones, for a time within the step.
  void renew_joint_rows(const StepState& state, double time);
  double time() const { return time_; }
  /// Of those rows, as last found.
  void load_joint_forces(const World& world, std::vector<double>& forces) const;
  /// Keeps the first of some forces as theirs, and counts the hinges' turns.
  void store_joint_forces(World& world, std::span<const double> forces) const;
  /// Gives the world a fault if a mechanism with a drive is off any of its rows by a share of its
  /// size.
  void check_drives(World& world, double share) const;
  /// Gives it that fault, at the first drive.
  void blame_drive(World& world) const { check_drives(world, -1); }
  /// Whether a row is a stop that is near enough its end to act.
  bool is_at_stop(std::uint32_t row) const;
  /// Projects the bodies onto their joints' equalities, and out of any stops that they have passed.
  void project_onto_joints(StepState& state);
  /// The angular frequency of the fastest vibration of the joints' springs, or their rate of
  /// damping, by Gershgorin's bound.
  double top_spring_rate() const;

  /// Appends the contacts of one of its pairs. See ContactFinder.
  double find_contacts(StepState& state, PairIndex pair, double margin,
                       std::vector<PointContact>& contacts);
  ContactFinder& finder() { return finder_; }

  /// Its bodies, for the converged solver.
  void load_problem(const World& world, ConstraintProblem& problem) const;
  /// Adds the joints' rows that hold through an instant: equalities, and stops that are reached.
  void add_rigid_rows(ConstraintProblem& problem) const;

 private:
  /// A mechanism, and where the slots of its ends begin.
  struct PlacedMechanism {
    std::uint32_t index = 0;
    std::size_t first_slot = 0;
  };

  void clear(const World& world, std::size_t members);
  void add_mechanisms(const StepState& state);
  std::uint32_t add(const World& world, BodyIndex body);
  Mechanism::Ends ends_of(const PlacedMechanism& placed, double time) const {
    return {bodies, std::span(end_slots_).subspan(placed.first_slot), time};
  }

  std::vector<BodyIndex> indices_;  ///< in the world, of each body but the last, which is the world
  std::vector<std::uint32_t> slots_;  ///< and the reverse; stale for others
  std::size_t member_count_ = 0;
  std::vector<PairIndex> pairs_;
  std::vector<PlacedMechanism> mechanisms_;
  std::vector<std::uint32_t> end_slots_;
  std::vector<std::uint32_t> active_;
  double time_ = 0;
  ContactFinder finder_;
};

}  // namespace carom
