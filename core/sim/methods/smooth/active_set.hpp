#pragma once

#include "core/sim/contact/patch.hpp"
#include "core/sim/dynamics/island_system.hpp"

namespace carom {

/// One way in which a patch resists motion: one to three rows, which either stick or slip.
struct Friction {
  enum class Kind : std::uint8_t { Sliding, Rolling, Twisting };

  Kind kind = Kind::Sliding;
  std::uint32_t first_row = 0;
  std::uint32_t row_count = 0;
  double radius = 0;   ///< that turns a spin into a speed
  double kinetic = 0;  ///< the force while it slips, as a share of the normal force
  double holding = 0;  ///< and the most while it sticks
  bool slips = false;
  Vec3 direction;  ///< of its rows' rates, when the step began

  Vec3 rates(const RowSystem& system) const {
    Vec3 found;
    for (std::uint32_t i = 0; i < row_count; ++i)
      found[static_cast<int>(i)] = system.rate_of(first_row + i);
    return found;
  }
};

/// A patch that is closed. It has a row for each mode of its pressure, and then its frictions'.
struct ClosedPatch : Patch {
  std::uint32_t first_row = 0;
  /// When the step began: a point's first tangent, a line's direction, or the side from which a
  /// face's basis runs anticlockwise.
  Vec3 direction;
  Vec3 gaps;  ///< that its basis keeps; closing them would take or give energy
  std::array<Friction, 3> all_frictions;
  std::uint32_t friction_count = 0;

  std::span<Friction> frictions() { return std::span(all_frictions).first(friction_count); }
  std::span<const Friction> frictions() const {
    return std::span(all_frictions).first(friction_count);
  }
  bool has_slip() const { return std::ranges::any_of(frictions(), &Friction::slips); }
  void note_direction(std::span<const PointContact> contacts);
  /// How far a face is from shrinking to a line, or a line to a point, as it slides off an edge.
  double width_margin(std::span<const PointContact> contacts) const;
  /// Whether a relative velocity and spin at one of its points would open it, or make it slip where
  /// it sticks, by more than a speed.
  bool gives_way(const Vec3& velocity, const Vec3& spin, const Vec3& normal, double still) const;
};

/// What each contact, stop and motor of an island is doing. It stays the same through a step, which
/// makes the motion smooth.
class ActiveSet {
 public:
  /// Judges from the velocities: what moves by under `still` is closed, sticking or at speed. With
  /// `trusts_forces`, a patch or a stop that last bore no load is left open.
  void choose(StepState& state, IslandSystem& system, double still, bool trusts_forces);
  /// Follows its contacts to where the bodies are now. Once the pairs have moved far enough, it
  /// looks again for the points that may close next. Returns false if a closed one has been lost.
  bool renew(StepState& state, IslandSystem& system);
  void open_patch(std::size_t index);

  /// Once the system has all the rows: notes which way each friction slips. With `still`, also
  /// whether it does.
  void note_slips(const RowSystem& system, std::optional<double> still);
  /// The rows whose forces are whatever keeps them. Those that constrain only velocities are left
  /// out unless `with_velocities`.
  void list_rows(const IslandSystem& system, bool with_velocities,
                 std::vector<std::uint32_t>& rows) const;
  /// Whether any active row constrains only velocities.
  bool holds_velocities(const IslandSystem& system) const;

  bool is_closed(PairIndex pair) const;
  /// Also after moving some strides more.
  bool is_due_for_search(double more = 0) const { return strides + more > 0.25; }
  bool has_slip() const { return std::ranges::any_of(closed, &ClosedPatch::has_slip); }

  double strides = 0;  ///< that the pairs have moved since they were searched; see kSearchStride
  std::vector<PointContact> contacts;  ///< the closed ones first
  std::vector<double> floors;  ///< of each: the least margin if it is closed, or else the least gap
  std::size_t closed_count = 0;
  Patches patches;  ///< only its `points` are kept up
  std::vector<ClosedPatch> closed;
  std::vector<bool> is_active;  ///< for each row of the joints
  std::vector<double>
      given;  ///< likewise: the sign of a straining motor's force, or an open stop's least value

 private:
  void choose_joints(const World& world, const IslandSystem& system, double still,
                     bool trusts_forces);
  void close_patch(const StepState& state, const Patch& patch);
  void number_rows();
  void search_again(StepState& state, IslandSystem& system);
  void add_open(StepState& state, const PointContact& contact);
};

}  // namespace carom
