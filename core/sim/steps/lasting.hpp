#pragma once

#include "core/sim/steps/ball_grips.hpp"
#include "core/sim/steps/impulses.hpp"

namespace carom {

/// Finds the pairs that press on each other rather than bounce, and the steady forces between them
/// that stop them closing by the end of the substep: sequential impulses, started from the last
/// substep's. Those forces join each mover's acceleration and torque for its flight.
class LastingContacts {
 public:
  void solve(World& world, Pairs& pairs, const Substep& substep);
  void mark(const World& world, const Pairs& pairs, Frame& frame) const;
  /// The force on the box's walls, sleepers' included.
  double wall_force() const { return wall_force_; }

 private:
  /// A lasting pair's stretch of `grips_`.
  struct Span {
    MoverIndex a = 0;
    MoverIndex b = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    double friction = 0;
    double twist_arm = 0;
    std::uint32_t slot_a = 0;
    std::uint32_t slot_b = 0;
    std::optional<BallGrip> of_balls;
  };

  /// A grip's impulses at the start of a round, and the way that they have been heading.
  struct Trend {
    double push = 0;
    Vec3 rub;
    double push_step = 0;
    Vec3 rub_step;
  };

  void find_grips(World& world, Pair& pair, const Substep& substep);
  void carry_over(const Pair& pair, Grip& grip, double size, double scale);
  Couple couple_of(const World& world, MoverIndex a, MoverIndex b, double seconds);
  void relax(const World& world, const Substep& substep);
  double sweep();
  void hasten(double& last_size);
  void support(World& world, const Substep& substep) const;

  std::vector<Grip> grips_;
  std::vector<Grip> old_grips_;
  std::vector<Trend> trends_;  ///< for each grip
  std::vector<Span> spans_;
  std::vector<Rigid> rigids_;  ///< of the movers in `involved_`
  std::vector<MoverIndex> involved_;
  std::vector<std::uint32_t> slots_;  ///< each mover's place in those two
  std::vector<ContactPoint> patch_;
  double last_length_ = 1;
  double wall_force_ = 0;
};

}  // namespace carom
