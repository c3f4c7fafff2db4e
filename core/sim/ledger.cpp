#include "core/sim/ledger.hpp"

#include "core/geometry/solid.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/meter.hpp"
#include "core/sim/elements/soft_elements.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/link.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/forces/soft_gravitation.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {
namespace {

double spring_energy(const Joint& joint, const Scene& scene) {
  const auto* spring = std::get_if<SpringJoint>(&joint);
  const auto* own = joint_as<AxisJoint>(joint);
  const double stiffness = spring != nullptr ? spring->stiffness
                           : own != nullptr  ? own->stiffness
                                             : 0;
  if (stiffness == 0 || !is_active(joint, scene)) return 0;
  const double stretch =
      coordinate_of(joint, scene).x - (spring != nullptr ? *spring->relaxed : own->relaxed);
  return stiffness *
         squared(std::holds_alternative<HingeJoint>(joint) ? stretch * kDegree : stretch) / 2;
}

double soft_potential(const Scene& scene, const ForceField& field) {
  const ForceField::Query query{
      [&](std::size_t i) { return KinematicState{object_at(scene, i).position}; }};
  double sum = 0;
  SoftMotion all;
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    ForceField::Matter matter = ForceField::matter_of(scene, i);
    const SoftMotion motion = motion_of(scene, i);
    std::size_t vertex = 0;
    const ForceField::Receiver add = [&](std::size_t /*object*/, const SpecificForce& specific) {
      sum += motion.masses[vertex] * specific.potential;
    };
    for (; vertex < motion.masses.size(); ++vertex) {
      matter.state.position = motion.positions[vertex];
      for (const ForceField::Kind kind :
           {ForceField::Kind::Steady, ForceField::Kind::Varying, ForceField::Kind::Mutual})
        field.apply(kind, matter, query, add);
    }
    all.positions.insert(all.positions.end(), motion.positions.begin(), motion.positions.end());
    all.masses.insert(all.masses.end(), motion.masses.begin(), motion.masses.end());
  }
  return sum + gravitation_within(scene.forces, all.positions, all.masses)
                   .value_or(MutualForces())
                   .potential;
}

}  // namespace

double potential_energy(const Scene& scene) {
  double sum = 0;
  const ForceField field(scene);
  field.apply(scene, [&](std::size_t i, const SpecificForce& specific) {
    sum += object_at(scene, i).mass * specific.potential;
  });
  return soft_count(scene) > 0 ? sum + soft_potential(scene, field) : sum;
}

double elastic_energy(const Scene& scene) {
  double sum = 0;
  for (const Link& link : scene.links)
    if (!link.snapped)
      sum += LinkLaw::of(link, scene.springs).potential(length_of(link, scene) - *link.relaxed);
  for (const Joint& joint : scene.joints) sum += spring_energy(joint, scene);
  for (std::size_t i = 0; i < soft_count(scene); ++i) sum += report_on(scene, i).energy;
  for (std::size_t i = 0; scene.platform && i < object_count(scene); ++i)
    if (const double depth = penetration_of(scene, i).depth; depth > 0)
      sum += PlatformLaw{scene.platform->stiffness}.potential(depth);
  return sum;
}

double kinetic_energy(const Scene& scene, std::size_t object) {
  if (!is_dynamic(scene, object)) return 0;
  return object_at(scene, object).mass * squared(object_at(scene, object).velocity) / 2 +
         spin_energy(scene, object);
}

Totals totals_of(const Scene& scene) {
  Totals sum{.potential = potential_energy(scene), .elastic = elastic_energy(scene)};
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (!is_dynamic(scene, i)) continue;
    const Object& object = object_at(scene, i);
    const double of_spin = spin_energy(scene, i);
    sum.kinetic += object.mass * squared(object.velocity) / 2 + of_spin;
    sum.of_spin += of_spin;
    sum.momentum += object.mass * object.velocity;
  }
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    const SoftMotion motion = motion_of(scene, i);
    sum.kinetic += motion.kinetic_energy();
    sum.momentum += mass_of(soft_at(scene, i)) * motion.mean_of(motion.velocities);
  }
  return sum;
}

double root_mean_square_speed(const Scene& scene) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (!is_dynamic(scene, i)) continue;
    sum += squared(object_at(scene, i).velocity);
    ++count;
  }
  return std::sqrt(sum / std::max(count, 1.0));
}

Frame opening_frame(Scene scene) {
  const SolverDecision decision = choose_solver(scene);
  const Totals totals = totals_of(scene);
  Frame frame{std::move(scene), totals, totals, {}, decision.solver, decision.reason};
  Meter::take_first_readings(frame);
  return frame;
}

Frame edited_frame(const Frame& before, Scene edited) {
  Frame after = opening_frame(std::move(edited));
  after.at_start = before.at_start;
  after.tally = before.tally;
  after.impacts = before.impacts;
  after.impacts_kept = before.impacts_kept;
  after.tally.input += after.totals.energy() - before.totals.energy();
  after.impact_counts = before.impact_counts;
  for (std::size_t i = 0; i < after.readings.size(); ++i)
    if (const Measure* old =
            std::ranges::find(before.scene.measures, after.scene.measures[i].name, &Measure::name);
        old != before.scene.measures.end())
      after.readings[i] = before.readings[old - before.scene.measures.begin()];
  Meter::take_first_readings(after);
  return after;
}

SavedProgress progress_of(const Frame& frame) {
  const Tally& tally = frame.tally;
  // The error is rounded just above the ledger's own rounding, so that it is saved again the same.
  constexpr int kBitsKept = 44;
  const double largest = std::max({std::abs(frame.totals.energy()), tally.dissipated,
                                   std::abs(tally.input), std::abs(frame.energy_error())});
  const double unit = largest > 0 ? std::ldexp(1.0, std::ilogb(largest) - kBitsKept) : 0;
  SavedProgress progress{tally.dissipated,
                         tally.input,
                         unit > 0 ? std::round(frame.energy_error() / unit) * unit + 0.0 : 0,
                         static_cast<std::int64_t>(tally.pair_impacts),
                         static_cast<std::int64_t>(tally.wall_impacts),
                         static_cast<std::int64_t>(tally.heap_steps)};
  for (const auto& [id, count] : frame.impact_counts)
    if (const std::optional<std::size_t> object = object_with(frame.scene, id))
      progress.impacts.edit().push_back(
          {object_at(frame.scene, *object).name, static_cast<std::int64_t>(count)});
  for (std::size_t i = 0; i < frame.readings.size(); ++i)
    if (frame.scene.measures[i].take != Take::Now)
      progress.measures.edit().push_back({frame.readings[i], frame.scene.measures[i].name});
  return progress;
}

Frame resumed_frame(Scene scene, const SavedProgress& progress) {
  Frame frame = opening_frame(std::move(scene));
  frame.tally = {.dissipated = progress.dissipated,
                 .input = progress.input,
                 .pair_impacts = static_cast<std::uint64_t>(progress.pair_impacts),
                 .wall_impacts = static_cast<std::uint64_t>(progress.wall_impacts),
                 .heap_steps = static_cast<std::uint64_t>(progress.heap_steps)};
  // Only the sum of the energies at the start matters, and the ledger's terms give that.
  frame.at_start.potential += progress.dissipated - progress.input - progress.error;
  for (std::size_t i = 0; i < object_count(frame.scene); ++i)
    if (const Object& object = object_at(frame.scene, i); !object.name.empty())
      if (const SavedImpactCount* saved =
              std::ranges::find(progress.impacts, object.name, &SavedImpactCount::name);
          saved != progress.impacts.end())
        frame.impact_counts[object.id] = static_cast<std::uint64_t>(saved->count);
  for (std::size_t i = 0; i < frame.readings.size(); ++i) {
    const SavedMeasure* saved =
        std::ranges::find(progress.measures, frame.scene.measures[i].name, &SavedMeasure::name);
    frame.readings[i] = saved != progress.measures.end() ? static_cast<const MeasureState&>(*saved)
                                                         : MeasureState();
  }
  Meter::take_first_readings(frame);
  return frame;
}

}  // namespace carom
