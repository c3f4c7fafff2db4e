#pragma once

#include <map>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {

enum class SolverKind : std::uint8_t { Events, Steps };

inline std::string_view name_of(SolverKind solver) {
  return solver == SolverKind::Events ? "events" : "steps";
}

/// A number for each of the box's walls: at −x, +x, −y, +y, −z and +z.
struct WallSums {
  std::array<double, 6> of{};

  /// To the wall that has this inward normal.
  void add(const Vec3& normal, double amount) {
    const int axis = std::abs(normal.x) > 0.5 ? 0 : std::abs(normal.y) > 0.5 ? 1 : 2;
    of[2 * axis + (normal[axis] < 0 ? 1 : 0)] += amount;
  }

  void add(const WallSums& other, double factor) {
    for (std::size_t i = 0; i < of.size(); ++i) of[i] += factor * other.of[i];
  }
};

/// What has happened since the start. Each term is added to where it arises.
struct Tally {
  double dissipated = 0;   ///< J
  double input = 0;        ///< J
  Vec3 momentum_made;      ///< by the mirror rule, between free balls
  WallSums wall_impulses;  ///< N·s
  std::uint64_t pair_impacts = 0;
  std::uint64_t wall_impacts = 0;
  std::uint64_t heap_steps = 0;  ///< that the method for heaps has taken
};

/// What a scene holds at one moment, measured from the scene alone.
struct Totals {
  double kinetic = 0;
  double potential = 0;
  double elastic = 0;
  Vec3 momentum;
  double of_spin = 0;  ///< the part of `kinetic` that is turning

  double energy() const { return kinetic + potential + elastic; }
};

/// Where two things press on each other. A wall, plane or platform has no id, and is always `b`.
struct ContactMark {
  ObjectRef a = kNoObject;
  ObjectRef b = kNoObject;
  Vec3 position;
  Vec3 normal;         ///< from b toward a
  Vec3 force;          ///< on a, with friction
  double impulse = 0;  ///< along the normal, over a time step
};

/// What a joint exerts.
struct JointLoad {
  std::array<Vec3, 2> forces;                           ///< on each end
  Vec3 torque;                                          ///< on the second, about its anchor
  std::vector<std::pair<std::size_t, Vec3>> on_others;  ///< such as its pulleys, by their numbers
  double tension = 0;                                   ///< the most, of a rope
};

/// One collision.
struct Impact {
  struct Party {
    ObjectRef id = kNoObject;  ///< none for a wall, plane or platform
    Vec3 before;               ///< its velocity
    Vec3 after;
  };
  double time = 0;  ///< the first at which a frame shows it as done
  Party a;
  Party b;
  Vec3 position;
  Vec3 normal;         ///< from b toward a
  double impulse = 0;  ///< on a, along the normal
};

/// One moment of a run: all that a panel shows, and all that is needed to go on from it.
struct Frame {
  Scene scene;
  Totals totals;
  Totals at_start;
  Tally tally;
  SolverKind solver = SolverKind::Events;
  std::string_view reason;          ///< why that solver runs
  std::optional<Diagnostic> fault;  ///< why the run cannot go on, if it cannot

  std::optional<Diagnostic> warning;  ///< why its results may be poor or slow to come
  std::vector<ContactMark> contacts;
  std::vector<Impact> impacts;      ///< the latest few, the newest last
  std::size_t impacts_kept = 64;    ///< how many that is, in a run from this frame
  std::size_t impacts_in_step = 0;  ///< in the last time step, kept or not
  std::size_t sleepers = 0;
  std::size_t in_heaps = 0;            ///< the objects that the method for heaps is moving
  std::vector<JointLoad> joint_loads;  ///< of each joint, once any time has passed

  std::vector<MeasureState> readings;                ///< of each measure
  std::map<ObjectRef, std::uint64_t> impact_counts;  ///< of the objects that have names

  /// Whether anything has been moved by the method for heaps, or is soft.
  bool is_approximate() const { return tally.heap_steps > 0 || soft_count(scene) > 0; }
  /// The energy that the ledger cannot account for.
  double energy_error() const {
    return totals.energy() - at_start.energy() + tally.dissipated - tally.input;
  }
};

using SharedFrame = std::shared_ptr<const Frame>;

/// How much work a solver may do at one go, in units of a microsecond or so.
struct Budget {
  std::size_t limit = 0;
  std::size_t spent = 0;

  bool is_spent() const { return spent >= limit; }
};

/// How far a solver got with a request to advance.
enum class Progress : std::uint8_t { Reached, OutOfBudget, NeedsSteps };

}  // namespace carom
