#pragma once

#include "core/scene/scene.hpp"

namespace carom {

enum class SolverKind : std::uint8_t { Events, Steps };

inline std::string_view name_of(SolverKind solver) {
  return solver == SolverKind::Events ? "events" : "steps";
}

/// What has happened since the start. Each term is added to where it arises.
struct Tally {
  double dissipated = 0;  ///< J
  double input = 0;       ///< J
  Vec3 momentum_made;     ///< by the mirror rule, between free balls
  std::uint64_t pair_impacts = 0;
  std::uint64_t wall_impacts = 0;
};

/// What a scene holds at one moment, measured from the scene alone.
struct Measures {
  double kinetic = 0;
  double potential = 0;
  double elastic = 0;
  Vec3 momentum;

  double energy() const { return kinetic + potential + elastic; }
};

/// Where two things touch, or lately collided.
struct ContactMark {
  Vec3 position;
  Vec3 normal;
  std::optional<double> age;  ///< of an impact, in seconds; none for a lasting contact
};

/// One moment of a run: all that a panel shows, and all that is needed to go on from it.
struct Frame {
  Scene scene;
  Measures measures;
  Measures at_start;
  Tally tally;
  SolverKind solver = SolverKind::Events;
  std::string_view reason;  ///< why that solver runs
  std::string fault;        ///< why the run cannot go on, if it cannot

  std::string warning;  ///< why its results may be poor or slow to come
  std::vector<ContactMark> contacts;
  std::size_t sleepers = 0;

  /// The energy that the ledger cannot account for.
  double energy_error() const {
    return measures.energy() - at_start.energy() + tally.dissipated - tally.input;
  }
};

/// How far a solver got with a request to advance.
enum class Progress : std::uint8_t { Reached, OutOfBudget, NeedsSteps };

}  // namespace carom
