#include "core/sim/ledger.hpp"

#include "core/geometry/solid.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {

namespace {

double spin_energy(const Scene& scene, std::size_t object) {
  const Vec3 spin = object_at(scene, object).spin * kDegree;
  const Body* body = body_at(scene, object);
  if (body == nullptr) return inertia_of(scene.balls[object]) * squared(spin) / 2;
  return body->tumbles ? body->mass *
                             dot(spin, body->solid->mass.inertia.angular_momentum_from(
                                           spin, from_angles(body->rotation))) /
                             2
                       : 0;
}

double potential_energy(const Scene& scene) {
  const ForceField field(scene);
  double sum = 0;
  for (const ForceField::Kind kind : {ForceField::Kind::Steady, ForceField::Kind::Varying})
    field.apply(
        kind, [&](std::size_t i) { return KinematicState{object_at(scene, i).position}; },
        [&](std::size_t i, const SpecificForce& specific) {
          sum += object_at(scene, i).mass * specific.potential;
        });
  return sum;
}

double elastic_energy(const Scene& scene) {
  double sum = 0;
  for (const Link& link : scene.links)
    if (!link.snapped)
      sum += link.stiffness.value_or(scene.springs.stiffness) *
             squared(length_of(link, scene) - *link.relaxed) / 2;
  for (std::size_t i = 0; scene.platform && i < scene.balls.size(); ++i) {
    const double depth =
        penetration_of(*scene.platform, scene.balls[i].position, scene.balls[i].radius).depth;
    if (depth > 0 && !is_held(scene, i)) sum += scene.platform->stiffness * depth * depth / 2;
  }
  return sum;
}

}  // namespace

double kinetic_energy(const Scene& scene, std::size_t object) {
  if (!is_present(scene, object) || is_held(scene, object)) return 0;
  return object_at(scene, object).mass * squared(object_at(scene, object).velocity) / 2 +
         spin_energy(scene, object);
}

Measures measure(const Scene& scene) {
  Measures sum{.potential = potential_energy(scene), .elastic = elastic_energy(scene)};
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (!is_present(scene, i) || is_held(scene, i)) continue;
    const Object& object = object_at(scene, i);
    sum.kinetic += kinetic_energy(scene, i);
    sum.of_spin += spin_energy(scene, i);
    sum.momentum += object.mass * object.velocity;
  }
  return sum;
}

Frame opening_frame(Scene scene) {
  const SolverDecision decision = choose_solver(scene);
  const Measures measures = measure(scene);
  return {std::move(scene), measures, measures, {}, decision.solver, decision.reason};
}

Frame edited_frame(const Frame& before, Scene edited) {
  Frame after = opening_frame(std::move(edited));
  after.at_start = before.at_start;
  after.tally = before.tally;
  after.impacts = before.impacts;
  after.tally.input += after.measures.energy() - before.measures.energy();
  return after;
}

}  // namespace carom
