#include "core/sim/analysis/force_report.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/link.hpp"
#include "core/sim/forces/platform.hpp"

namespace carom {
namespace {

/// Receives an object, a force on it, and a way to name that force.
using ForceSink =
    std::function<void(std::size_t, const Vec3&, const std::function<std::string()>&)>;

void report_generators(const Scene& scene, const ForceSink& sink) {
  const std::vector<Choice>& kinds =
      find_value(view_of(scene), "/forces")->type->item_types[0]->choices;
  ForceField(scene).apply(scene, [&](std::size_t i, const SpecificForce& specific) {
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
    const Vec3 opening = velocity_of(scene, ends[1]) - velocity_of(scene, ends[0]);
    const double stretch = length(span) - *link.relaxed;
    const double tension =
        LinkLaw::of(link, scene.springs)
            .tension(stretch, LinkLaw::is_returning(stretch, dot(opening, span)));
    const Vec3 force = tension * unit_or(span, Vec3(0));
    for (const int end : {0, 1})
      sink(ends[end], end == 0 ? force : -force,
           [&] { return "Link to " + object_name(scene, link.ends[1 - end]); });
  }
}

void report_forces(const Scene& scene, const ForceSink& sink) {
  report_generators(scene, sink);
  report_links(scene, sink);
  for (std::size_t i = 0; scene.platform && i < object_count(scene); ++i)
    if (const Vec3 push = platform_force(scene, i); push != Vec3(0))
      sink(i, push, [] { return "Platform"; });
}

}  // namespace

Vec3 platform_force(const Scene& scene, std::size_t object) {
  const auto [depth, normal] = penetration_of(scene, object);
  if (depth <= 0) return {};
  return PlatformLaw{scene.platform->stiffness}.force(depth,
                                                      dot(velocity_of(scene, object), normal) > 0) *
         normal;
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
