#pragma once

#include "core/sim/steps/islands/contact_motion.hpp"
#include "core/sim/steps/step_state.hpp"

namespace carom {

/// Bodies that touch each other at one instant, with their manifolds.
struct Island {
  struct Point {
    PairIndex pair = 0;
    std::uint32_t a = 0;  ///< among the island's bodies
    std::uint32_t b = 0;
    ManifoldPoint at;
    Vec3 arm_b;
    bool is_touching = false;
    bool was_active = false;
    Vec3 force;  ///< at the last solve
    double torsion = 0;

    ContactMotion motion;
    double pressing = 0;       ///< the acceleration at which it would close
    double resting_speed = 0;  ///< below which it does not bounce
  };

  /// Takes in a body, a pair that has met, and whatever touches them, all as they are now.
  void gather(StepState& state, BodyIndex seed, std::optional<PairIndex> cause);
  /// The same for one pair alone.
  void gather_pair(StepState& state, PairIndex index);

  /// Finds the manifolds again, for speeds that have changed.
  void renew_points(StepState& state);
  /// Works out how each point moves, and whether it would bounce.
  void measure_points(const StepState& state);

  /// A body's angular acceleration under a torque, precession included.
  Vec3 spin_rate(const StepState& state, std::uint32_t slot, const Vec3& torque) const;
  /// The acceleration of a point's gap, as the bodies now accelerate.
  double gap_acceleration(const StepState& state, const Point& point) const;

  std::vector<BodyIndex> members;  ///< static and kinematic ones too
  std::vector<SolverBody> bodies;  ///< of each member, and then of the world if there are joints
  std::vector<std::uint32_t> mechanisms;
  std::vector<PairIndex> pairs;
  std::vector<Point> points;  ///< pair by pair
  std::size_t dynamic_count = 0;
  bool touches_crowd = false;
  ManifoldBuilder manifolds;

 private:
  void clear(StepState& state);
  void add_member(StepState& state, BodyIndex index);
  void add_joints(StepState& state, std::uint32_t mechanism);
  void add_ground(StepState& state);
  void add_pair(StepState& state, PairIndex index);
  bool is_touching(StepState& state, Pair& pair);
  void add_points(StepState& state, PairIndex index);
  double resting_speed(const StepState& state, const Point& point) const;
};

SolverBody solver_body_of(const BodyState& body);

/// A pair's manifold query, with its relative motion.
ManifoldQuery query_for(const BodyState& a, const BodyState& b, const Vec3& shift, double margin,
                        double precision);

/// A manifold point's arm from b's centre.
inline Vec3 arm_from_b(const ManifoldPoint& point, const BodyState& a, const BodyState& b,
                       const Vec3& shift) {
  return b.collider.is_ball() ? b.collider.radius * point.normal
                              : a.motion.path.position - b.motion.path.position - shift + point.arm;
}

}  // namespace carom
