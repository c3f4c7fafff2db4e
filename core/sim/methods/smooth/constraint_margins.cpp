// How near each contact, stop and motor is to changing what it does.

#include <cassert>

#include "core/sim/contact/constants.hpp"
#include "core/sim/methods/smooth/constants.hpp"
#include "core/sim/methods/smooth/constraint_forces.hpp"

namespace carom {

void ConstraintForces::add_motion_margins(const IslandSystem& system, const ActiveSet& set,
                                          double still, std::vector<double>& margins) {
  for (std::uint32_t i = 0; i < set.is_active.size(); ++i) {
    // A drive whose speed jumps leaves its bodies behind.
    if (const Row& row = system.rows[i]; row.is_driven)
      margins.push_back(smooth::kDriveTolerance * (still / kStillShare + std::abs(row.time_rate)) -
                        std::abs(system.rate_of(i)));
    if (set.is_active[i]) continue;
    if (system.rows[i].is(Row::Kind::Stop)) margins.push_back(system.rows[i].value - set.given[i]);
    if (system.rows[i].is(Row::Kind::Motor) && set.given[i] != 0)
      margins.push_back(-std::copysign(1.0, set.given[i]) * system.rate_of(i) - still / 2);
  }
  for (const ClosedPatch& patch : set.closed) {
    for (const std::uint32_t i : set.patches.points_of(patch))
      margins.push_back(contacts_[i].margin(contacts_[i].pose_in(system.bodies)) - set.floors[i]);
    margins.push_back(patch.width_margin(contacts_));
    for (const Friction& friction : patch.frictions())
      if (friction.slips)
        margins.push_back(dot(friction.rates(system), friction.direction) - still / 2);
  }
  has_stale_contact_ = false;
  for (std::size_t i = set.closed_count; i < contacts_.size(); ++i) {
    PointContact& contact = contacts_[i];
    contact.start_from(set.contacts[i]);
    const PairPose pose = contact.pose_in(system.bodies);
    const bool is_followed = contact.follow(pose);
    margins.push_back((is_followed ? contact.gap : set.contacts[i].gap) - set.floors[i]);
    has_stale_contact_ =
        has_stale_contact_ || !is_followed || contact.margin(pose) < -kFeatureReach;
  }
}

double ConstraintForces::force_tolerance(const IslandSystem& system, std::uint32_t row,
                                         double acceleration) const {
  const double inverse_mass = system.inverse_mass_of(row);
  return inverse_mass > 0 ? smooth::kForceTolerance * acceleration / inverse_mass : 0;
}

// A patch that is both pushed and twisted holds within an ellipsoid, which is exact for either
// alone.
double ConstraintForces::friction_margin(const ClosedPatch& patch, const PatchShape& shape,
                                         const Friction& friction) const {
  const Vec3 pressure = forces_from(patch.first_row, patch.dimensions + 1);
  Vec3 force = forces_from(friction.first_row, friction.row_count);
  if (friction.row_count == 3 && pressure.x > 0) {
    const Vec2 centre = shape.spread * Vec2(pressure.y, pressure.z) / pressure.x;
    force.z = (shape.radius * force.z - (centre.x * force.y - centre.y * force.x)) /
              shape.mean_distance();
  }
  return friction.holding * pressure.x - length(force);
}

void ConstraintForces::add_force_margins(const IslandSystem& system, const ActiveSet& set,
                                         double acceleration, std::vector<double>& margins) const {
  double strongest = 0;
  for (const double force : forces_) strongest = std::max(strongest, std::abs(force));
  const auto add = [&](std::uint32_t row, double margin) {
    margins.push_back(margin + force_tolerance(system, row, acceleration) +
                      smooth::kTolerance * strongest);
  };
  for (std::uint32_t i = 0; i < set.is_active.size(); ++i) {
    if (!set.is_active[i]) continue;
    if (system.rows[i].is(Row::Kind::Stop)) add(i, forces_[i]);
    if (system.rows[i].is(Row::Kind::Motor))
      add(i, system.rows.effort_of(i, forces_) - std::abs(forces_[i]));
  }
  for (std::size_t i = 0; i < set.closed.size(); ++i) {
    const ClosedPatch& patch = set.closed[i];
    add(patch.first_row,
        shapes_[i].tipping_margin(forces_from(patch.first_row, patch.dimensions + 1)));
    for (const Friction& friction : patch.frictions())
      if (!friction.slips) add(patch.first_row, friction_margin(patch, shapes_[i], friction));
  }
}

std::optional<std::size_t> ConstraintForces::pulling_patch(const IslandSystem& system,
                                                           const ActiveSet& set,
                                                           double acceleration) const {
  for (std::size_t i = 0; i < set.closed.size(); ++i)
    if (const ClosedPatch& patch = set.closed[i];
        patch.has_slip() &&
        forces_[patch.first_row] < -force_tolerance(system, patch.first_row, acceleration))
      return i;
  return std::nullopt;
}

double ConstraintForces::slip_relaxation(const IslandSystem& system, const ActiveSet& set) const {
  double shortest = kInfinity;
  for (const ClosedPatch& patch : set.closed) {
    for (const Friction& friction : patch.frictions()) {
      if (!friction.slips) continue;
      assert(friction.first_row + friction.row_count <= system.rows.size());
      double inverse_mass = 0;
      int ways = 0;
      for (std::uint32_t i = 0; i < friction.row_count; ++i) {
        const double own = system.inverse_mass_of(friction.first_row + i);
        inverse_mass = std::max(inverse_mass, own);
        ways += own > 0 ? 1 : 0;
      }
      const double force = length(forces_from(friction.first_row, friction.row_count));
      if (ways > 1 && force > 0)
        shortest = std::min(shortest, length(friction.rates(system)) / (force * inverse_mass));
    }
  }
  return shortest;
}

// Each point gets what a linear pressure gives it, or nothing where that would pull.
void ConstraintForces::spread_forces(const ActiveSet& set) {
  for (std::size_t i = 0; i < set.closed.size(); ++i) {
    const ClosedPatch& patch = set.closed[i];
    const PatchShape& shape = shapes_[i];
    const Vec3 pressure = forces_from(patch.first_row, patch.dimensions + 1);
    Vec3 force = pressure.x * shape.normal;
    double torsion = 0;
    for (const Friction& friction : patch.frictions()) {
      if (friction.kind == Friction::Kind::Sliding)
        force += shape.offset_of(Vec2(forces_from(friction.first_row, 2)));
      if (friction.kind == Friction::Kind::Twisting) torsion = forces_[friction.first_row];
    }
    const std::span<const std::uint32_t> points = set.patches.points_of(patch);
    // Corners lie further out than the patch as a whole, so they need only a third of its tilt.
    const auto weight_of = [&](std::uint32_t point) {
      const Vec3 modes = shape.modes_at(shape.place_of(contacts_[point].arm));
      return std::max(dot(pressure, modes / Vec3(1, 3, 3)), 0.0);
    };
    double total = 0;
    for (const std::uint32_t point : points) total += weight_of(point);
    for (const std::uint32_t point : points) {
      const double share = total > 0 ? weight_of(point) / total : 0;
      std::tie(contacts_[point].force, contacts_[point].torsion) =
          std::pair(share * force, share * torsion);
    }
  }
}

}  // namespace carom
