#include "core/sim/methods/smooth/active_set.hpp"

#include "core/geometry/tolerances.hpp"
#include "core/sim/contact/constants.hpp"
#include "core/sim/methods/smooth/constants.hpp"

namespace carom {
namespace {

double search_margin(const StepState& state, const Pair& pair) {
  return smooth::kSearchStride * std::min(state.world.bodies[pair.a].collider.radius,
                                          state.world.bodies[pair.b].collider.radius);
}

/// A line's length along it, or twice the area of a face's basis along its normal.
Vec3 span_of(const Patch& patch, std::span<const PointContact> contacts) {
  const Vec3& origin = contacts[patch.basis[0]].arm;
  const Vec3 side = contacts[patch.basis[1]].arm - origin;
  return patch.dimensions == 1 ? side : cross(side, contacts[patch.basis[2]].arm - origin);
}

/// The gap at which something open counts as having closed.
double floor_below(double gap, double size) {
  const double sinking = smooth::kSinkingGap * size;
  return gap > sinking ? 0 : std::min(gap, 0.0) - sinking;
}

}  // namespace

void ClosedPatch::note_direction(std::span<const PointContact> contacts) {
  direction = dimensions == 0 ? perpendicular(contacts[basis[0]].normal)
                              : normalize(span_of(*this, contacts));
}

double ClosedPatch::width_margin(std::span<const PointContact> contacts) const {
  if (dimensions == 0) return 1;
  const double scale = dimensions == 1 ? contacts[basis[0]].size
                                       : squared(contacts[basis[1]].arm - contacts[basis[0]].arm);
  return dot(span_of(*this, contacts), direction) - kPatchAngle / 2 * scale;
}

bool ClosedPatch::gives_way(const Vec3& velocity, const Vec3& spin, const Vec3& normal,
                            double still) const {
  const auto breaks = [&](const Friction& friction) {
    const double slip = friction.kind == Friction::Kind::Sliding ? length(across(velocity, normal))
                        : friction.kind == Friction::Kind::Rolling
                            ? friction.radius * length(across(spin, normal))
                            : friction.radius * std::abs(dot(spin, normal));
    return !friction.slips && slip > still;
  };
  return dot(velocity, normal) > still || std::ranges::any_of(frictions(), breaks);
}

void ActiveSet::choose_joints(const World& world, const IslandSystem& system, double still,
                              bool trusts_forces) {
  system.load_joint_forces(world, given);
  is_active.clear();
  for (std::uint32_t i = 0; i < given.size(); ++i) {
    const Row& row = system.rows[i];
    const bool is_still = std::abs(system.rate_of(i)) <= still;
    is_active.push_back(row.is(Row::Kind::Equality) || (row.is(Row::Kind::Motor) && is_still) ||
                        (system.is_at_stop(i) && is_still && (!trusts_forces || given[i] > 0)));
    given[i] = row.is(Row::Kind::Stop)
                   ? floor_below(row.value, row.size)
                   : -std::copysign(row.effort + row.friction > 0 ? 1.0 : 0.0, system.rate_of(i));
  }
}

void ActiveSet::close_patch(const StepState& state, const Patch& patch) {
  const PointContact& first = contacts[patch.basis[0]];
  const Pair& pair = state.pairs[first.pair];
  const PairMaterial material = state.world.material_of(pair.a, pair.b);
  ClosedPatch& added = closed.emplace_back(ClosedPatch{patch});
  added.note_direction(contacts);
  for (int i = 0; i <= static_cast<int>(patch.dimensions); ++i)
    added.gaps[i] = contacts[patch.basis[i]].gap;
  const auto resist = [&](Friction::Kind kind, std::uint32_t rows, double radius, double kinetic,
                          double holding) {
    if (rows > 0 && radius > 0 && holding > 0)
      added.all_frictions[added.friction_count++] = {kind, 0, rows, radius, kinetic, holding};
  };
  resist(Friction::Kind::Sliding, patch.dimensions == 0 ? 2 : 3, 1, material.friction,
         material.static_friction);
  resist(Friction::Kind::Rolling, 2 - patch.dimensions,
         rolling_radius(state.world, pair, first.cached()), material.rolling_friction,
         material.rolling_friction);
  resist(Friction::Kind::Twisting, patch.dimensions == 0 ? 1 : 0,
         material.twisting_friction * twisting_radius(state, pair), material.friction,
         material.friction);
}

void ActiveSet::number_rows() {
  auto row = static_cast<std::uint32_t>(is_active.size());
  for (ClosedPatch& patch : closed) {
    patch.first_row = std::exchange(row, row + patch.dimensions + 1);
    for (Friction& friction : patch.frictions())
      friction.first_row = std::exchange(row, row + friction.row_count);
  }
}

void ActiveSet::add_open(StepState& state, const PointContact& contact) {
  if (state.current(contact.pair).is_ignored) return;
  contacts.push_back(contact);
  floors.push_back(floor_below(contact.gap, contact.size));
}

void ActiveSet::choose(StepState& state, IslandSystem& system, double still, bool trusts_forces) {
  choose_joints(state.world, system, still, trusts_forces);
  std::vector<PointContact> found;
  for (const PairIndex pair : system.pairs())
    system.find_contacts(state, pair, search_margin(state, state.pairs[pair]), found);
  std::vector<std::uint32_t> resting;
  for (std::uint32_t i = 0; i < found.size(); ++i)
    if (found[i].is_touching() &&
        (std::abs(found[i].rates.opening) <= still || (trusts_forces && found[i].is_loaded())))
      resting.push_back(i);
  if (trusts_forces) {
    patches.find(found, resting);
    resting.clear();
    for (const Patch& patch : patches.all)
      if (std::ranges::any_of(patches.points_of(patch),
                              [&](std::uint32_t i) { return found[i].is_loaded(); }))
        std::ranges::copy(patches.points_of(patch), std::back_inserter(resting));
    std::ranges::sort(resting);
  }

  strides = 0;
  contacts.clear();
  floors.clear();
  closed.clear();
  for (const std::uint32_t index : resting) {
    const PointContact& contact = contacts.emplace_back(found[index]);
    floors.push_back(std::min(contact.margin(contact.pose_in(system.bodies)), 0.0) -
                     2 * kFeatureMargin);
  }
  closed_count = contacts.size();
  for (std::uint32_t i = 0; i < found.size(); ++i)
    if (!std::ranges::binary_search(resting, i)) add_open(state, found[i]);
  std::iota(resting.begin(), resting.end(), 0);
  patches.find(contacts, resting);
  for (const Patch& patch : patches.all) close_patch(state, patch);
  number_rows();
}

bool ActiveSet::renew(StepState& state, IslandSystem& system) {
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    contacts[i].shift = state.pairs[contacts[i].pair].shift;
    const bool is_followed = contacts[i].update(system.bodies);
    if (i < closed_count && !is_followed) return false;
    if (!is_followed || contacts[i].margin(contacts[i].pose_in(system.bodies)) < -kFeatureReach)
      strides = 1;
  }
  for (ClosedPatch& patch : closed) patch.note_direction(contacts);
  if (is_due_for_search()) search_again(state, system);
  return true;
}

void ActiveSet::search_again(StepState& state, IslandSystem& system) {
  strides = 0;
  contacts.resize(closed_count);
  floors.resize(closed_count);
  std::vector<PointContact> found;
  for (const PairIndex pair : system.pairs())
    if (!is_closed(pair) || !touches_at_one_point(state.world, state.pairs[pair]))
      system.find_contacts(state, pair, search_margin(state, state.pairs[pair]), found);
  for (const PointContact& contact : found) {
    const auto is_same = [&](const Patch& patch) {
      return std::ranges::any_of(patches.points_of(patch), [&](std::uint32_t i) {
        return contacts[i].pair == contact.pair &&
               distance(contacts[i].arm, contact.arm) <= kPatchAngle * contact.size;
      });
    };
    if (std::ranges::none_of(closed, is_same)) add_open(state, contact);
  }
}

void ActiveSet::open_patch(std::size_t index) {
  for (const std::uint32_t point : patches.points_of(closed[index])) {
    floors.push_back(floor_below(contacts[point].gap, contacts[point].size));
    contacts.push_back(contacts[point]);
  }
  closed.erase(closed.begin() + static_cast<std::ptrdiff_t>(index));
  number_rows();
}

void ActiveSet::note_slips(const RowSystem& system, std::optional<double> still) {
  for (ClosedPatch& patch : closed) {
    for (Friction& friction : patch.frictions()) {
      const Vec3 rates = friction.rates(system);
      if (still) friction.slips = length(rates) > *still;
      friction.direction = unit_or(rates, friction.direction);
    }
  }
}

// Contacts' rows are sorted in among the joints', which keeps the matrix near its diagonal.
void ActiveSet::list_rows(const IslandSystem& system, bool with_velocities,
                          std::vector<std::uint32_t>& rows) const {
  rows.clear();
  for (std::uint32_t i = 0; i < is_active.size(); ++i)
    if (is_active[i] && (with_velocities || !system.rows[i].is(Row::Kind::Motor)))
      rows.push_back(i);
  for (const ClosedPatch& patch : closed) {
    for (std::uint32_t i = 0; i <= patch.dimensions; ++i) rows.push_back(patch.first_row + i);
    for (const Friction& friction : patch.frictions())
      for (std::uint32_t i = 0; with_velocities && !friction.slips && i < friction.row_count; ++i)
        rows.push_back(friction.first_row + i);
  }
  if (closed.empty() || system.members().size() == 1) return;
  std::ranges::sort(rows, {}, [&](std::uint32_t row) {
    std::uint32_t last = 0;
    for (const RowTerm& term : system.rows.terms_of(row))
      if (system.bodies[term.body].is_dynamic()) last = std::max(last, term.body);
    return std::pair(last, row);
  });
}

bool ActiveSet::holds_velocities(const IslandSystem& system) const {
  for (std::uint32_t i = 0; i < is_active.size(); ++i)
    if (is_active[i] && system.rows[i].is(Row::Kind::Motor)) return true;
  return std::ranges::any_of(closed, [](const ClosedPatch& patch) {
    return !std::ranges::all_of(patch.frictions(), &Friction::slips);
  });
}

bool ActiveSet::is_closed(PairIndex pair) const {
  return std::ranges::any_of(
      closed, [&](const Patch& patch) { return contacts[patch.basis[0]].pair == pair; });
}

}  // namespace carom
