// Lagrange's multipliers for joints and closed contacts together (Pfeiffer and Glocker, 1996).
// Friction that slips is a multiple of a pressure that is still unknown, which makes the equations
// unsymmetric. So the symmetric ones are solved for a unit of each such pressure, and a small dense
// system then finds the pressures (Woodbury's identity).

#include "core/sim/methods/smooth/constraint_forces.hpp"

#include <cassert>

#include "core/sim/methods/smooth/constants.hpp"

namespace carom {
namespace {

/// Gauss's elimination on `size` rows, each followed by its right-hand side, which is left holding
/// the solution.
void eliminate(std::span<double> matrix, std::size_t size) {
  const auto row_at = [&](std::size_t i) { return matrix.subspan(i * (size + 1), size + 1); };
  for (std::size_t j = 0; j < size; ++j) {
    std::size_t pivot = j;
    for (std::size_t i = j + 1; i < size; ++i)
      if (std::abs(row_at(i)[j]) > std::abs(row_at(pivot)[j])) pivot = i;
    if (pivot != j) std::ranges::swap_ranges(row_at(j), row_at(pivot));
    const std::span<double> own = row_at(j);
    const double inverse = 1 / own[j];
    for (double& term : own.subspan(j)) term *= inverse;
    for (std::size_t i = 0; i < size; ++i)
      if (const double factor = row_at(i)[j]; i != j && factor != 0)
        for (std::size_t k = j; k <= size; ++k) row_at(i)[k] -= factor * own[k];
  }
}

}  // namespace

void ConstraintForces::begin(const ActiveSet& set) {
  contacts_ = set.contacts;
  pressures_.assign(set.closed.size(), {1, 0, 0});
  shapes_.resize(std::max(shapes_.size(), set.closed.size()));
}

// The gap, its bias and the drift are linear across a patch, so its basis gives them everywhere.
void ConstraintForces::add_patch_rows(IslandSystem& system, const ClosedPatch& patch,
                                      const PatchShape& shape) const {
  const PointContact& first = contacts_[patch.basis[0]];
  const Vec3 arm_b = first.arm_b + (shape.arm - first.arm);
  const Vec3 spin = system.bodies[first.a].spin - system.bodies[first.b].spin;
  const auto add = [&](const Vec3& along, const Vec3& about, double value, double bias) {
    system.rows.add({.value = value, .bias = bias, .size = first.size},
                    {first.a, along, cross(shape.arm, along) + about},
                    {first.b, -along, -cross(arm_b, along) - about});
  };
  Vec3 gaps;
  Vec3 biases;
  Mat3 drifts(0);
  for (int i = 0; i <= static_cast<int>(patch.dimensions); ++i) {
    const PointContact& contact = contacts_[patch.basis.at(i)];
    std::tie(gaps[i], biases[i], drifts[i]) =
        std::tuple(contact.gap - patch.gaps[i], contact.rates.bias, contact.rates.drift);
  }
  const Vec3 centre = shape.weights_at({});
  add(shape.normal, {}, dot(centre, gaps), dot(centre, biases));
  for (int k = 0; k < static_cast<int>(patch.dimensions); ++k) {
    const Vec3 tilt = shape.weights_at(shape.spread[k]) - centre;
    add({}, cross(shape.offset_of(shape.spread[k]), shape.normal), dot(tilt, gaps),
        dot(tilt, biases));
  }
  const Vec3& normal_rate = first.rates.normal_rate;
  const auto add_twist = [&](double radius) {
    add({}, radius * shape.normal, 0, radius * dot(spin, normal_rate));
  };
  for (const Friction& friction : patch.frictions()) {
    assert(friction.first_row == system.rows.size());
    if (friction.kind == Friction::Kind::Sliding) {
      for (const Vec3& axis : shape.axes) add(axis, {}, 0, dot(drifts * centre, axis));
      if (patch.dimensions > 0) add_twist(shape.radius);
    } else if (friction.kind == Friction::Kind::Rolling) {
      for (const Vec3& axis : std::span(shape.axes).first(friction.row_count))
        add({}, friction.radius * axis, 0,
            -friction.radius * dot(spin, shape.normal) * dot(axis, normal_rate));
    } else {
      add_twist(friction.radius);
    }
  }
}

bool ConstraintForces::add_rows(const StepState& state, IslandSystem& system, const ActiveSet& set,
                                double time) {
  system.renew_joint_rows(state, time);
  bool is_whole = true;
  for (std::size_t i = 0; i < set.closed.size(); ++i) {
    const ClosedPatch& patch = set.closed[i];
    for (const std::uint32_t point : set.patches.points_of(patch)) {
      PointContact& contact = contacts_[point];
      contact.start_from(set.contacts[point]);
      is_whole = contact.update(system.bodies) && is_whole;
    }
    shapes_[i].measure(set.patches, patch, contacts_, patch.direction);
    add_patch_rows(system, patch, shapes_[i]);
  }
  return is_whole;
}

void ConstraintForces::activate(IslandSystem& system, const ActiveSet& set, bool with_velocities) {
  set.list_rows(system, with_velocities, active_);
  system.activate(active_);
  powered_.clear();
  for (std::uint32_t i = 0; i < set.is_active.size(); ++i)
    if (!system.rows[i].is(Row::Kind::Equality) || system.rows[i].is_driven) powered_.push_back(i);
}

// A patch is as stiff as it is large.
void ConstraintForces::prepare_sharing(IslandSystem& system, const ActiveSet& set) {
  compliances_.assign(system.rows.size(), 0);
  double least = set.closed.empty() ? 1 : kInfinity;
  for (std::size_t i = 0; i < set.closed.size(); ++i) {
    const ClosedPatch& patch = set.closed[i];
    const double width = smooth::kContactWidth * contacts_[patch.basis[0]].size;
    const double area = std::max(
        squared(width), patch.dimensions == 1 ? width * shapes_[i].extent : shapes_[i].extent);
    least = std::min(least, 1 / area);
    std::fill(compliances_.begin() + patch.first_row, compliances_.end(), 1 / area);
  }
  std::fill_n(compliances_.begin(), set.is_active.size(), least / smooth::kJointStiffness);
  system.prepare_sharing(compliances_);
}

/// Finds the active rows' forces that cancel what some accelerations do to them.
void ConstraintForces::hold_against(IslandSystem& system, std::span<const Twist> accelerations,
                                    bool with_bias, std::span<double> forces) const {
  system.solve(
      [&](std::uint32_t row) {
        return -system.along(row, accelerations) - (with_bias ? system.rows[row].bias : 0);
      },
      forces);
  if (is_sharing_) system.share(forces);
}

// Past a stop the slip is taken the way that it was going, so that the force stays smooth and the
// stop can be found as a root.
void ConstraintForces::list_slipping_modes(const IslandSystem& system, const ActiveSet& set) {
  modes_.clear();
  for (std::size_t i = 0; i < set.closed.size(); ++i) {
    const ClosedPatch& patch = set.closed[i];
    std::array<Mat3, 3> per_mode{Mat3(0), Mat3(0), Mat3(0)};
    for (std::size_t j = 0; j < patch.friction_count; ++j) {
      const Friction& friction = patch.frictions()[j];
      if (!friction.slips) continue;
      const Vec3 rates = friction.rates(system);
      const Vec3 slip = rates == Vec3(0)
                            ? friction.direction
                            : std::copysign(1.0, dot(rates, friction.direction)) * rates;
      per_mode[j] = -friction.kinetic * (friction.kind == Friction::Kind::Sliding
                                             ? shapes_[i].slip_directions(slip, pressures_[i])
                                             : Mat3(normalize(slip), Vec3(0), Vec3(0)));
    }
    for (int k = 0; k <= static_cast<int>(patch.dimensions); ++k)
      if (const std::array frictions{per_mode[0][k], per_mode[1][k], per_mode[2][k]};
          std::ranges::count(frictions, Vec3(0)) < 3)
        modes_.push_back({patch.first_row + k, &patch, frictions});
  }
}

void ConstraintForces::solve_slipping_modes(IslandSystem& system) {
  const std::size_t size = modes_.size();
  const std::size_t rows = forces_.size();
  const auto for_each_friction = [](const SlippingMode& mode, const auto& visit) {
    for (std::size_t j = 0; j < mode.patch->friction_count; ++j)
      for (std::uint32_t i = 0; i < mode.patch->frictions()[j].row_count; ++i)
        visit(mode.patch->frictions()[j].first_row + i, mode.frictions[j][static_cast<int>(i)]);
  };
  responses_.resize(size * rows);
  matrix_.resize(size * (size + 1));
  for (std::size_t j = 0; j < size; ++j) {
    const std::span<double> response = std::span(responses_).subspan(j * rows, rows);
    twists_.assign(system.bodies.size(), {});
    for_each_friction(
        modes_[j], [&](std::uint32_t row, double force) { system.respond(row, force, twists_); });
    hold_against(system, twists_, false, response);
    for_each_friction(modes_[j], [&](std::uint32_t row, double force) { response[row] += force; });
    for (std::size_t i = 0; i < size; ++i)
      matrix_[i * (size + 1) + j] = (i == j ? 1 : 0) - response[modes_[i].row];
    matrix_[j * (size + 1) + size] = forces_[modes_[j].row];
  }
  eliminate(matrix_, size);
  for (std::size_t j = 0; j < size; ++j)
    for (std::size_t row = 0; row < rows; ++row)
      forces_[row] += matrix_[j * (size + 1) + size] * responses_[j * rows + row];
}

// Which part of a twisting patch is loaded depends on the answer, and is found by repeating, from
// where the last evaluation left it.
void ConstraintForces::add_slipping_friction(IslandSystem& system, const ActiveSet& set) {
  constexpr int kMaxRounds = 12;
  without_friction_ = forces_;
  for (int round = 1;; ++round) {
    list_slipping_modes(system, set);
    solve_slipping_modes(system);
    bool has_settled = true;
    for (std::size_t i = 0; i < set.closed.size(); ++i) {
      const ClosedPatch& patch = set.closed[i];
      const Vec3 pressure = forces_from(patch.first_row, patch.dimensions + 1);
      if (!patch.has_slip() ||
          !(shapes_[i].is_partly_loaded(pressure) || shapes_[i].is_partly_loaded(pressures_[i])))
        continue;
      const Vec3 slip = patch.frictions()[0].rates(system);
      // The friction changes by less than the pressure does, and by less the less it twists.
      const Vec3 last = std::exchange(pressures_[i], pressure);
      has_settled = has_settled && std::abs(slip.z) * distance(last, pressure) <=
                                       smooth::kForceTolerance * length(slip) * length(pressure);
    }
    if (has_settled || round == kMaxRounds) return;
    forces_ = without_friction_;
  }
}

/// With the `given_` forces of the joints' other rows.
void ConstraintForces::solve_active_rows(IslandSystem& system, const ActiveSet& set,
                                         std::span<Twist> accelerations) {
  for (const std::uint32_t i : powered_) system.respond(i, given_[i], accelerations);
  hold_against(system, accelerations, true, forces_);
  if (set.has_slip()) add_slipping_friction(system, set);
  for (std::uint32_t i = 0; i < forces_.size(); ++i) system.respond(i, forces_[i], accelerations);
  for (const std::uint32_t i : powered_) forces_[i] += given_[i];
  // A body with next to no inertia of its own costs digits, which solving for what is left wins
  // back.
  constexpr int kRefinements = 2;
  for (int round = 0; round < kRefinements && system.is_ill_conditioned(); ++round) {
    corrections_.resize(forces_.size());
    hold_against(system, accelerations, true, corrections_);
    for (std::uint32_t i = 0; i < forces_.size(); ++i) {
      system.respond(i, corrections_[i], accelerations);
      forces_[i] += corrections_[i];
    }
  }
}

// The friction of a track depends on the answer, and is found by repeating.
void ConstraintForces::solve(IslandSystem& system, const ActiveSet& set,
                             std::span<Twist> accelerations, bool wants_shares) {
  constexpr int kMaxRounds = 100;
  bool has_brakes = false;
  given_.resize(set.is_active.size());
  for (const std::uint32_t i : powered_) {
    const Row& row = system.rows[i];
    const bool strains = row.is(Row::Kind::Motor) && !set.is_active[i];
    given_[i] = row.is(Row::Kind::Spring) ? row.spring_force(system.rate_of(i))
                : strains                 ? set.given[i] * row.effort
                                          : 0;
    has_brakes |= strains && row.friction > 0;
  }
  system.factor();
  is_sharing_ = system.is_redundant() && (wants_shares || set.has_slip() || has_brakes);
  if (is_sharing_) prepare_sharing(system, set);
  forces_.resize(system.rows.size());
  if (has_brakes) free_.assign(accelerations.begin(), accelerations.end());
  for (int round = 1;; ++round) {
    solve_active_rows(system, set, accelerations);
    bool has_settled = true;
    for (const std::uint32_t i : powered_) {
      if (system.rows[i].friction == 0 || set.is_active[i]) continue;
      const double force = set.given[i] * system.rows.effort_of(i, forces_);
      has_settled &= std::abs(force - std::exchange(given_[i], force)) <=
                     smooth::kTolerance / 100 * std::abs(force);
    }
    if (has_settled || round == kMaxRounds) return;
    std::ranges::copy(free_, accelerations.begin());
  }
}

Vec3 ConstraintForces::forces_from(std::uint32_t first, std::uint32_t count) const {
  Vec3 found;
  for (std::uint32_t i = 0; i < count; ++i) found[static_cast<int>(i)] = forces_[first + i];
  return found;
}

double ConstraintForces::loss(const IslandSystem& system, const ActiveSet& set) const {
  double sum = 0;
  for (const std::uint32_t i : powered_) {
    if (system.rows[i].damping > 0) sum += system.rows[i].damping * squared(system.rate_of(i));
    if (system.rows[i].friction > 0 && !set.is_active[i]) sum -= forces_[i] * system.rate_of(i);
  }
  for (const ClosedPatch& patch : set.closed)
    for (const Friction& friction : patch.frictions())
      if (friction.slips)
        sum -= dot(forces_from(friction.first_row, friction.row_count), friction.rates(system));
  return sum;
}

double ConstraintForces::input(const IslandSystem& system) const {
  double sum = 0;
  for (const std::uint32_t i : powered_) {
    const Row& row = system.rows[i];
    sum += forces_[i] * ((row.is(Row::Kind::Motor) && row.friction == 0 ? system.rate_of(i) : 0) -
                         row.time_rate);
    if (row.load != 0) sum += row.load * system.rate_of(i);
  }
  for (std::uint32_t slot = 0; slot < system.members().size(); ++slot) {
    const RigidBody& body = system.bodies[slot];
    for (std::uint32_t i = 0; !body.is_dynamic() && i < forces_.size(); ++i)
      for (const RowTerm& term : system.rows.terms_of(i))
        if (term.body == slot) sum -= forces_[i] * dot(term.linear, body.velocity);
  }
  return sum;
}

}  // namespace carom
