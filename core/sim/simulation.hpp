#pragma once

#include <variant>

#include "core/sim/events/event_solver.hpp"

namespace carom {

/// A run of a scene, from one frame on. It is a value: a copy is a snapshot, and goes on to the
/// same bits as the original however either is advanced or sampled.
class Simulation {
 public:
  static constexpr std::size_t kUnlimited = ~std::size_t{0};

  explicit Simulation(Frame from);

  /// Commits whole events or steps up to the scene time `time`, stopping early after about
  /// `budget` units of work, a microsecond or so each. Returns whether it got there.
  /// Throws RunError if the run cannot go on.
  bool advance(double time, std::size_t budget = kUnlimited);

  /// The scene time up to which everything is committed.
  double time() const { return first_.scene.time + elapsed_; }

  /// The state at `time`, which lies between `time()` and the time last reached by `advance`.
  Frame sample(double time) const;

  /// Takes the colours, lights and so on of a scene that differs in nothing else but its moment.
  void restyle(const Scene& styled);

 private:
  Frame first_;
  EventSolver solver_;
  double elapsed_ = 0;
};

}  // namespace carom
