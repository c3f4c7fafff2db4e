#pragma once

#include <functional>

#include "core/scene/material.hpp"
#include "core/sim/dynamics/constraint_solver.hpp"

namespace carom {

/// A point at which two bodies touch at the instant of an impact.
struct TouchingPoint {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t pair = 0;  ///< shared by the points of one manifold, which stand together
  ContactGeometry geometry;
  PairMaterial material;
  double resting_speed = 0;  ///< it does not bounce if it closes more slowly
  double least_closing = 0;  ///< nor need it be stopped
  int bounces_left =
      std::numeric_limits<int>::max();  ///< after which the two pass through each other
  Vec3 impulse;                         ///< on a, so far
};

/// One pair's share of a wave of impacts.
struct PairBounce {
  std::size_t point = 0;       ///< the first of those that bounced
  Vec3 arm;                    ///< from a's centre to their middle
  std::array<Vec3, 2> before;  ///< the two velocities
  std::array<Vec3, 2> after;
  double impulse = 0;  ///< along the normal
  double closing = 0;
};

/// The impact law for bodies that touch at many points at once, which both solvers use. It keeps
/// nothing but memory between impacts.
class ImpactSolver {
 public:
  struct Outcome {
    double dissipated = 0;
    double input = 0;    ///< by drives
    Vec3 momentum_made;  ///< by the mirror rule
    bool has_changed = false;
    bool is_finished = true;  ///< no point is left that would bounce
    double work = 0;
  };

  using OnBounce = std::function<void(const PairBounce&)>;

  /// Changes the bodies' velocities until no point is closing. `on_bounce` hears of each impact,
  /// but not of the endless ones by which an inelastic cluster comes to move as one.
  /// The rows of any `joints` pass each blow on, and never bounce. Their stops act on what closes
  /// faster than `least_closing`.
  Outcome solve(std::span<SolverBody> bodies, std::span<TouchingPoint> points,
                const OnBounce& on_bounce, const BoundedRows& joints = {},
                double least_closing = 0);

  /// The bounces alone, up to so many waves of them, and `on_bounce` hears of all.
  Outcome bounce_in_waves(std::span<SolverBody> bodies, std::span<TouchingPoint> points,
                          std::size_t max_waves, const OnBounce& on_bounce);

 private:
  void take_wave(std::span<SolverBody> bodies, std::span<TouchingPoint> points);
  void choose(std::span<const SolverBody> bodies, std::span<const TouchingPoint> points);
  void mirror(std::span<SolverBody> bodies, TouchingPoint& point);
  void gather(std::span<const SolverBody> bodies, std::span<const TouchingPoint> points,
              bool has_friction);
  void scatter(std::span<SolverBody> bodies, std::span<TouchingPoint> points);
  void bounce(std::span<SolverBody> bodies, std::span<TouchingPoint> points);
  bool bounce_with_friction(std::span<const SolverBody> bodies,
                            std::span<const TouchingPoint> points);
  bool has_friction_among(std::span<const TouchingPoint> points) const;
  void slide();
  void bounce_then_slide(std::span<const SolverBody> bodies, std::span<const TouchingPoint> points);
  double fastest_at_stops(std::span<const SolverBody> bodies) const;
  bool is_jammed(std::span<const SolverBody> bodies, std::span<const TouchingPoint> points) const;
  void stop_chosen(std::span<SolverBody> bodies, std::span<TouchingPoint> points);
  std::uint32_t slot_of(std::span<const SolverBody> bodies, std::uint32_t body);
  void stop_closing(std::span<SolverBody> bodies, std::span<TouchingPoint> points);
  double work_of(const Constraint& contact, std::size_t row,
                 std::span<const SolverBody> before) const;
  double energy_lost(std::span<const SolverBody> before) const;
  void note_bounces(std::span<const SolverBody> bodies, std::span<const TouchingPoint> points);

  ConstraintSolver solver_;
  ConstraintProblem problem_;  ///< of the chosen points, and only their bodies
  std::vector<std::size_t> chosen_;
  BoundedRows joints_;
  std::vector<std::uint32_t> slots_;    ///< each body's place in the problem
  std::vector<std::uint32_t> members_;  ///< and the reverse
  std::vector<PairBounce> bounces_;
  double fastest_ = 0;
  double least_closing_ = 0;
  Outcome outcome_;
};

/// The greatest speed at which a point or a stop closes, or by which a drive is missed.
double top_shortfall(const ConstraintProblem& problem, std::span<const TouchingPoint> points);

}  // namespace carom
