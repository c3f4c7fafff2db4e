#include "core/sim/analysis/force_report.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {
namespace {

/// Receives an object, a force on it, and a way to name that force.
using ForceSink =
    std::function<void(std::size_t, const Vec3&, const std::function<std::string()>&)>;

void report_generators(const Scene& scene, const ForceSink& sink) {
  const std::vector<Choice>& kinds =
      find_value(view_of(scene), "/forces")->type->item_types[0]->choices;
  const ForceField field(scene);
  const auto probe = [&](std::size_t i) {
    const Object& object = object_at(scene, i);
    return KinematicState{object.position, object.velocity,
                          object.forces.empty() ? Quat(1, 0, 0, 0) : from_angles(object.rotation)};
  };
  for (const ForceField::Kind kind : {ForceField::Kind::Steady, ForceField::Kind::Varying})
    field.apply(kind, probe, [&](std::size_t i, const SpecificForce& specific) {
      const Object& object = object_at(scene, i);
      const Vec3 force = object.mass * (specific.acceleration - specific.drag * object.velocity);
      if (specific.kind || force != Vec3(0))
        sink(i, force, [&] {
          return std::string(specific.kind ? kinds[*specific.kind].label : "Own acceleration");
        });
    });
}

void report_links(const Scene& scene, const ForceSink& sink) {
  for (const Link& link : scene.links) {
    if (link.snapped) continue;
    const std::array ends = ends_of(link, scene);
    const Vec3 span = span_of(link, scene);
    const Vec3 opening = velocity_of(scene.balls[ends[1]]) - velocity_of(scene.balls[ends[0]]);
    const double tension =
        link.stiffness.value_or(scene.springs.stiffness) * (length(span) - *link.relaxed);
    const Vec3 specific = (dot(opening, span) * tension < 0 ? scene.springs.return_factor : 1) *
                          tension * unit_or(span, Vec3(0));
    for (const int end : {0, 1})
      sink(ends[end], end == 0 ? specific : -specific,
           [&] { return "Link to " + object_name(scene, link.ends[1 - end]); });
  }
}

void report_forces(const Scene& scene, const ForceSink& sink) {
  report_generators(scene, sink);
  report_links(scene, sink);
  for (std::size_t i = 0; scene.platform && i < scene.balls.size(); ++i)
    if (const Vec3 push = platform_push(scene, i); push != Vec3(0))
      sink(i, push, [] { return "Platform"; });
}

}  // namespace

Vec3 platform_push(const Scene& scene, std::size_t ball) {
  if (!scene.platform || is_held(scene, ball)) return {};
  const Penetration press =
      penetration_of(*scene.platform, scene.balls[ball].position, scene.balls[ball].radius);
  const double share = dot(scene.balls[ball].velocity, press.normal) > 0 ? 0.5 : 1;
  return press.depth > 0 ? share * scene.platform->stiffness * press.depth * press.normal : Vec3(0);
}

std::vector<Vec3> applied_forces(const Scene& scene) {
  std::vector<Vec3> sums(object_count(scene));
  report_forces(scene,
                [&](std::size_t i, const Vec3& force, const auto& /*name*/) { sums[i] += force; });
  return sums;
}

std::vector<NamedForce> forces_on(const Frame& frame, std::size_t object) {
  std::vector<NamedForce> forces;
  report_forces(frame.scene, [&](std::size_t i, const Vec3& force, const auto& name) {
    if (i == object) forces.push_back({name(), force});
  });
  const ObjectRef id = object_at(frame.scene, object).id;
  for (const ContactMark& contact : frame.contacts) {
    if (contact.a != id && contact.b != id) continue;
    const std::string name =
        "Contact with " + object_name(frame.scene, contact.a == id ? contact.b : contact.a);
    if (forces.empty() || forces.back().name != name) forces.push_back({name});
    forces.back().force += contact.a == id ? contact.force : -contact.force;
  }
  return forces;
}

}  // namespace carom
