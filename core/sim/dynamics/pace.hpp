#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// How fast things happen to some bodies. Their tolerances and their short steps are shares of
/// these, so nothing else in the scene has a say in them.
struct Pace {
  double speed = 0;  ///< of the fastest point, with what falling its own radius would add
  double acceleration = 0;
  double seconds =
      0;  ///< their time scale, in which the quickest turns a radian or falls its radius
  double energy = 0;  ///< kinetic, with what falling a tenth of its radius would add to each
  double burst = 0;   ///< events in quick succession; each doubles the short step

  /// The speed below which a contact is still.
  double still_speed() const;
  /// The length of a step of the converged solver through an event.
  double short_step() const;
  /// Whether events keep coming, although that step can grow no longer.
  bool is_swamped() const;
};

/// The bodies must have been advanced to now. Drains their counts of events.
Pace pace_of(StepState& state, std::span<const BodyIndex> members);

/// Adds an event to each body's burst, and to the pace's.
void count_event(StepState& state, std::span<const BodyIndex> members, Pace& pace);

/// The closing speed below which a contact that is pressed together at some acceleration does not
/// bounce. Its hop would be too low to matter, or last only a few steps of some seconds.
double resting_speed(double pressing, double size, double seconds);
/// The most that this may be for a pair in an island with some energy. To stop an elastic pair is
/// an error, which must stay small.
double elastic_resting_speed(const World& world, const Pair& pair, double energy);

}  // namespace carom
