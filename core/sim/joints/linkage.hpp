#pragma once

#include "core/sim/dynamics/row_system.hpp"
#include "core/sim/joints/mechanism.hpp"

namespace carom {

/// A mechanism with bodies of its own, to be put together outside a run. Its first body is the
/// world. Whoever moves the others calls `update_rows`.
class Linkage : public RowSystem {
 public:
  /// Throws InputError if the joints are too entangled to solve.
  Linkage(Mechanism mechanism, const Scene& scene);

  std::uint32_t object_of(std::size_t body) const { return mechanism_.objects()[body - 1]; }
  std::uint32_t joint_of(std::size_t row) const { return mechanism_.joint_of(row); }

  void read_from(const Scene& scene);
  void write_poses_to(Scene& scene) const;
  void write_velocities_to(Scene& scene) const;
  void update_rows();
  /// The scene's, for the next update.
  void set_time(double time) { time_ = time; }
  std::optional<Vec2> coordinate_of(std::size_t joint, const LiveMotion::StateOf& state_of) const {
    return mechanism_.coordinate_of(joint, state_of);
  }

  /// Moves the bodies from afar until the equalities and the stops are met. Returns the worst row.
  std::uint32_t assemble();
  /// Makes the equalities the active rows.
  void activate_equalities();
  /// How far a row is from being met, as a share of its joint's size.
  double error_of(std::uint32_t row) const;
  std::uint32_t worst_row() const;
  /// The speed of its fastest part.
  double top_speed() const;

 private:
  Mechanism::Ends ends() const { return {bodies, {}, time_}; }

  Mechanism mechanism_;
  double time_;
  bool is_planar_;
};

std::vector<Linkage> linkages_of(const Scene& scene);

}  // namespace carom
