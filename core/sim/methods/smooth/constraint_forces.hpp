#pragma once

#include "core/sim/methods/smooth/active_set.hpp"

namespace carom {

/// The forces of an island's joints and closed contacts at one instant, while its active set holds.
/// Its members are scratch buffers.
class ConstraintForces {
 public:
  /// The set's contacts are where each later search for them starts.
  void begin(const ActiveSet& set);
  /// Gives the system all its rows, for where its bodies are at a time. Returns false if a closed
  /// contact has been lost.
  bool add_rows(const StepState& state, IslandSystem& system, const ActiveSet& set, double time);
  /// Makes the set's rows the active ones.
  void activate(IslandSystem& system, const ActiveSet& set, bool with_velocities);

  /// Adds their part to the bodies' accelerations. Redundant rows get their true shares only where
  /// the motion depends on that, or if `wants_shares`.
  void solve(IslandSystem& system, const ActiveSet& set, std::span<Twist> accelerations,
             bool wants_shares);

  /// Of each row.
  std::span<const double> forces() const { return forces_; }
  std::span<PointContact> contacts() { return contacts_; }
  /// In watts: of friction and dampers, and of motors and carried balls.
  double loss(const IslandSystem& system, const ActiveSet& set) const;
  double input(const IslandSystem& system) const;

  // constraint_margins.cpp. A margin is positive while the active set holds.

  /// Appends those that positions and velocities decide, once the rows are added.
  void add_motion_margins(const IslandSystem& system, const ActiveSet& set, double still,
                          std::vector<double>& margins);
  /// After that, whether an open contact has left its features, so that others may be nearer.
  bool has_stale_contact() const { return has_stale_contact_; }
  /// Appends those that the solved forces decide. `acceleration` is the island's.
  void add_force_margins(const IslandSystem& system, const ActiveSet& set, double acceleration,
                         std::vector<double>& margins) const;
  /// The first patch that slips while it is pulled on.
  std::optional<std::size_t> pulling_patch(const IslandSystem& system, const ActiveSet& set,
                                           double acceleration) const;
  /// The shortest time in which friction would turn a slip. Steps much longer than this are
  /// unstable.
  double slip_relaxation(const IslandSystem& system, const ActiveSet& set) const;
  /// Gives each closed contact its part of its patch's force.
  void spread_forces(const ActiveSet& set);

 private:
  /// One mode of the pressure under a patch that slips, and the friction that a unit of it brings.
  struct SlippingMode {
    std::uint32_t row = 0;
    const ClosedPatch* patch = nullptr;
    std::array<Vec3, 3> frictions;
  };

  void add_patch_rows(IslandSystem& system, const ClosedPatch& patch,
                      const PatchShape& shape) const;
  void prepare_sharing(IslandSystem& system, const ActiveSet& set);
  void hold_against(IslandSystem& system, std::span<const Twist> accelerations, bool with_bias,
                    std::span<double> forces) const;
  void solve_active_rows(IslandSystem& system, const ActiveSet& set,
                         std::span<Twist> accelerations);
  void list_slipping_modes(const IslandSystem& system, const ActiveSet& set);
  void solve_slipping_modes(IslandSystem& system);
  void add_slipping_friction(IslandSystem& system, const ActiveSet& set);
  Vec3 forces_from(std::uint32_t first, std::uint32_t count) const;
  double force_tolerance(const IslandSystem& system, std::uint32_t row, double acceleration) const;
  double friction_margin(const ClosedPatch& patch, const PatchShape& shape,
                         const Friction& friction) const;

  std::vector<PointContact> contacts_;
  std::vector<PatchShape> shapes_;  ///< of each closed patch
  std::vector<std::uint32_t> active_;
  std::vector<std::uint32_t> powered_;  ///< the joints' rows that can do work
  std::vector<double> forces_;
  std::vector<double> given_;  ///< of the joints' springs, and of motors and brakes that strain
  std::vector<double> corrections_;
  std::vector<Twist> free_;
  std::vector<double> compliances_;
  bool is_sharing_ = false;
  bool has_stale_contact_ = false;
  std::vector<double> without_friction_;
  std::vector<Vec3> pressures_;  ///< of each closed patch
  std::vector<SlippingMode> modes_;
  std::vector<double> responses_;  ///< the active rows' forces, for a unit of each such mode
  std::vector<double> matrix_;
  std::vector<Twist> twists_;
};

}  // namespace carom
