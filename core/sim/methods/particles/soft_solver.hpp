#pragma once

#include "core/base/disjoint_sets.hpp"
#include "core/sim/methods/particles/soft_bridges.hpp"

namespace carom {

/// Gives a step's contacts their impulses, by projected Gauss–Seidel. Nothing bounces but by its
/// elasticity. A sweep skips a contact whose velocities have not changed since it was last solved.
class SoftSolver {
 public:
  /// Only scratch memory is kept from the step before.
  void begin(SoftState& soft, std::span<Obstacle> obstacles, double tolerance);
  /// Contacts that have been added since the last call start from their remembered forces.
  void solve(int sweeps);
  /// The last resort, for sets of vertices that would still cross (Bridson and others, 2002). Each
  /// set, with any that it overlaps, moves as one. Returns whether that changed anything.
  bool merge(std::span<const std::array<std::uint32_t, 4>> crossing);

  /// Leaves each contact its memory, and each obstacle its impulses.
  SoftWork finish();
  /// Whether a driven object is being forced into a vertex that cannot move.
  bool is_jammed() const { return is_jammed_; }

  std::vector<SoftContact> contacts;
  std::size_t first_pair = 0;  ///< those from here on are between soft bodies

 private:
  /// Vertices that move as one.
  struct Zone {
    std::uint32_t size = 0;
    bool is_pinned = false;
    double mass = 0;
    Vec3 centre;
    Vec3 velocity;
    Vec3 spin;  ///< until its inertia is whole, its angular momentum
    Mat3 inertia{0};
  };
  /// The rolling and twisting friction of a contact that has any.
  struct Brake {
    std::uint32_t contact = 0;
    Vec3 impulse;  ///< the angular one, on the obstacle
  };

  Vec3 velocity_of(const SoftContact& contact) const;
  void prepare(std::uint32_t index);
  void apply(SoftContact& contact, const Vec3& impulse);
  bool is_stale(const SoftContact& contact) const;
  void solve(SoftContact& contact);
  bool solve(Brake& brake);
  bool sweep(int count);
  double rebound_work() const;
  void scale_impulses(double factor);
  bool stop_rebound();
  // soft_balance.cpp
  /// Returns whether there were any.
  bool balance_light_obstacles();
  void balance(const Obstacle& obstacle, std::span<SoftContact* const> loaded);

  // soft_zones.cpp
  void move_zones_rigidly();
  void stop_zones_at_obstacles(std::vector<Zone>& zones, std::span<const std::uint32_t> zone_of);

  SoftState* soft_ = nullptr;
  std::span<Obstacle> obstacles_;
  double tolerance_ = 0;  ///< m/s
  std::size_t prepared_ = 0;
  std::uint32_t clock_ = 0;  ///< counts visits to contacts
  std::vector<std::uint32_t> vertex_changed_;
  std::vector<std::uint32_t> obstacle_changed_;
  std::vector<double> sharers_;  ///< the weights of one obstacle's contacts at each vertex
  std::vector<Brake> brakes_;
  SoftBridges bridges_;
  std::optional<DisjointSets> zones_;
  bool is_jammed_ = false;
};

}  // namespace carom
