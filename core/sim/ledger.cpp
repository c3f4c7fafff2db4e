#include "core/sim/ledger.hpp"

#include "core/geometry/solid.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/meter.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/link.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/joints/spring.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {

double potential_energy(const Scene& scene) {
  double sum = 0;
  ForceField(scene).apply(scene, [&](std::size_t i, const SpecificForce& specific) {
    sum += object_at(scene, i).mass * specific.potential;
  });
  return sum;
}

double elastic_energy(const Scene& scene) {
  double sum = 0;
  for (const Link& link : scene.links)
    if (!link.snapped)
      sum += LinkLaw::of(link, scene.springs).potential(length_of(link, scene) - *link.relaxed);
  for (const Joint& joint : scene.joints)
    if (const auto* spring = std::get_if<SpringJoint>(&joint);
        spring != nullptr && is_active(joint, scene))
      sum += JointLaw<SpringJoint>::potential(*spring, length_of(joint, scene));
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
    sum.kinetic += kinetic_energy(scene, i);
    sum.of_spin += spin_energy(scene, i);
    sum.momentum += object.mass * object.velocity;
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

}  // namespace carom
