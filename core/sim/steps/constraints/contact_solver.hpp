#pragma once

#include "core/sim/steps/constraints/sphere_contacts.hpp"

namespace carom {

/// Finds the impulses of lasting contacts by rounds of sequential impulses, and turns them into the
/// acceleration and torque of each mover. It keeps nothing from one substep to the next but memory,
/// which a copy does not take along.
class Relaxation {
 public:
  Relaxation() = default;
  Relaxation(const Relaxation& /*other*/) {}
  Relaxation& operator=(const Relaxation& /*other*/) { return *this; }
  ~Relaxation() = default;

  void begin(const World& world, double seconds);
  /// Takes in a pair's grips, whose impulses are the first guess.
  void add(const World& world, const Pair& pair, std::span<const Grip> grips);
  void settle(std::span<Grip> grips);
  void support(World& world) const;

 private:
  /// Something's value at the start of a round, and the way that it has been heading.
  template <class Value>
  struct Trend {
    Value start{};
    Value step{};

    void carry_on(Value& value, double share) {
      value += share * step;
      step = value - std::exchange(start, value);
    }
  };
  struct GripTrends {
    Trend<double> push;
    Trend<Vec3> rub;
    Trend<double> twist;
  };

  std::uint32_t slot_of(const World& world, MoverIndex mover);
  Round sweep(std::span<Grip> grips, double carry);
  void hasten(std::span<Grip> grips, double carry);

  BallGrips of_balls_;
  std::vector<Hold> holds_;              ///< all the others
  std::vector<GripTrends> grip_trends_;  ///< of those, in order
  std::vector<Rigid> rigids_;            ///< one that stands for nothing, then those of `involved_`
  std::vector<std::array<Trend<Vec3>, 2>> rigid_trends_;  ///< velocity and spin
  std::vector<MoverIndex> involved_;
  std::vector<std::uint32_t> slots_;  ///< each mover's place in `rigids_`, or 0
  double seconds_ = 0;
  double speed_scale_ = 0;  ///< the most that a load adds in the substep
};

}  // namespace carom
