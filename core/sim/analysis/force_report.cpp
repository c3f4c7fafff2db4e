#include "core/sim/analysis/force_report.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/link.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/solver_chain.hpp"

namespace carom {
namespace {

/// A force on an object, before its name is copied.
struct ReportedForce {
  std::size_t object = 0;
  ForceKind kind = ForceKind::Applied;
  std::string_view name;
  Vec3 force;
  std::optional<ObjectRef> other;
};

using ForceSink = std::function<void(const ReportedForce&)>;

ReportedForce generator_force(std::size_t kind, const std::vector<Choice>& kinds) {
  if (kind == Force(Gravity()).index()) return {.kind = ForceKind::Weight, .name = "Weight"};
  const bool is_driven = kind == Force(Thrust()).index() || kind == Force(Tractor()).index() ||
                         kind == Force(FormulaForce()).index() || kind == Force(Rocket()).index() ||
                         kind == Force(Push()).index();
  return {.kind = kind == Force(Drag()).index() ? ForceKind::Drag
                  : is_driven                   ? ForceKind::Applied
                                                : ForceKind::Field,
          .name = kinds[kind].label};
}

void report_generators(const Scene& scene, const ForceSink& sink) {
  const std::vector<Choice>& kinds =
      find_value(view_of(scene), "/forces")->type->item_types[0]->choices;
  ForceField(scene).apply(scene, [&](std::size_t i, const SpecificForce& specific) {
    const Object& object = object_at(scene, i);
    ReportedForce found =
        specific.kind ? generator_force(*specific.kind, kinds) : ReportedForce{.name = "Push"};
    if (specific.is_resisting) found = generator_force(Force(Drag()).index(), kinds);
    found.object = i;
    found.force = object.mass * (specific.acceleration - specific.drag * object.velocity);
    if (specific.kind || found.force != Vec3(0)) sink(found);
  });
}

void report_links(const Scene& scene, const ForceSink& sink) {
  for (const Link& link : scene.links) {
    if (link.snapped) continue;
    const std::array ends = ends_of(link, scene);
    const Vec3 span = span_of(link, scene);
    const Vec3 opening = velocity_of(scene, ends[1]) - velocity_of(scene, ends[0]);
    const double stretch = length(span) - *link.relaxed;
    const double tension = LinkLaw::of(link, scene.springs).tension(stretch, dot(opening, span));
    const Vec3 force = tension * unit_or(span, Vec3(0));
    for (const int end : {0, 1})
      sink({ends[end], ForceKind::Tension, tension < 0 ? "Compression" : "Tension",
            end == 0 ? force : -force, link.ends[1 - end]});
  }
}

void report_applied(const Scene& scene, const ForceSink& sink) {
  report_generators(scene, sink);
  report_links(scene, sink);
  for (std::size_t i = 0; scene.platform && i < object_count(scene); ++i)
    if (const Vec3 push = platform_force(scene, i); push != Vec3(0))
      sink({i, ForceKind::Normal, "Normal", push});
}

/// It opposes a slide, and holds a ball that is still against what pulls it along.
void report_platform_friction(const Scene& scene, const ForceSink& sink) {
  if (!scene.platform) return;
  const std::vector<Vec3> applied = applied_forces(scene);
  for (std::size_t i = 0; i < scene.balls.size(); ++i) {
    const double most = scene.platform->friction * platform_force(scene, i).y;
    const Vec3 pull = applied[i] * Vec3(1, 0, 1);
    const Vec3 slide = velocity_of(scene, i) * Vec3(1, 0, 1);
    if (most > 0)
      sink({i, ForceKind::Friction, "Friction",
            slide != Vec3(0) ? -most * normalize(slide)
                             : -std::min(most, length(pull)) * unit_or(pull, Vec3(0))});
  }
}

/// What a frame's constraints exert.
struct Reactions {
  std::vector<ContactMark> contacts;
  std::vector<JointLoad> joint_loads;
};

/// A frame that no time has passed for, at the start or after an edit, has none yet. In a small
/// scene they are found by letting an instant pass on a copy.
Reactions reactions_in(const Frame& frame) {
  constexpr std::size_t kMostObjects = 200;
  constexpr std::size_t kMostWork = 5000;
  constexpr double kInstant = 1e-3;  // of a time step
  const bool may_rest =
      frame.solver == SolverKind::Steps || uniform_gravity(frame.scene) != Vec3(0);
  const bool has_run = !frame.contacts.empty() || !frame.joint_loads.empty();
  if (has_run || !may_rest || object_count(frame.scene) > kMostObjects)
    return {frame.contacts, frame.joint_loads};
  const double later = frame.scene.time + kInstant * frame.scene.time_step;
  // Rules, controls and measures may read these very forces.
  Frame bare = frame;
  bare.scene.rules = {};
  bare.scene.controls = {};
  bare.scene.measures = {};
  try {
    SolverChain probe(std::move(bare));
    if (!probe.advance(later, kMostWork)) return {};
    Frame found = probe.sample(std::nextafter(frame.scene.time, later));
    return {std::move(found.contacts), std::move(found.joint_loads)};
  } catch (const RunError&) {
    return {};
  }
}

void report_joints(const Scene& scene, std::span<const JointLoad> loads, const ForceSink& sink) {
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const Joint& joint = scene.joints[i];
    const JointEnds ends = ends_of(joint, scene);
    const auto [first, last] = anchors_of(joint, scene);
    const bool pulls = !std::holds_alternative<RodJoint>(joint) ||
                       dot(loads[i].forces[0], wrapped(scene.box, last - first)) >= 0;
    const bool is_taut =
        std::holds_alternative<RodJoint>(joint) || std::holds_alternative<RopeJoint>(joint);
    const std::string_view name = !is_taut ? kind_of(joint).label
                                  : pulls  ? "Tension"
                                           : "Compression";
    for (const std::size_t end : {0, 1})
      if (ends[end] && loads[i].forces[end] != Vec3(0))
        sink({*ends[end], ForceKind::Tension, name, loads[i].forces[end],
              ends[1 - end] ? object_at(scene, *ends[1 - end]).id : kNoObject});
    for (const auto& [object, force] : loads[i].on_others)
      if (force != Vec3(0)) sink({object, ForceKind::Tension, name, force, kNoObject});
  }
}

void report_all(const Frame& frame, const ForceSink& sink) {
  report_applied(frame.scene, sink);
  report_platform_friction(frame.scene, sink);
  const auto [contacts, joint_loads] = reactions_in(frame);
  report_joints(frame.scene, joint_loads, sink);
  for (const ForceKind kind : {ForceKind::Normal, ForceKind::Friction}) {
    const std::string_view name = kind == ForceKind::Normal ? "Normal" : "Friction";
    for (const ContactMark& contact : contacts) {
      const Vec3 friction = across(contact.force, contact.normal);
      const Vec3 force = kind == ForceKind::Normal ? contact.force - friction : friction;
      sink({index_of(frame.scene, contact.a), kind, name, force, contact.b});
      if (contact.b != kNoObject)
        sink({index_of(frame.scene, contact.b), kind, name, -force, contact.a});
    }
  }
}

/// The points of one contact make one force. Walls have no ids, and are told apart by their push.
bool is_same_contact(const NamedForce& known, const ReportedForce& found) {
  constexpr double kParallel = 0.999;
  if (known.kind != found.kind || known.other != found.other) return false;
  return found.kind == ForceKind::Friction || found.kind == ForceKind::Drag ||
         (found.kind == ForceKind::Normal &&
          dot(known.force, found.force) >= kParallel * length(known.force) * length(found.force));
}

void add_force(const ReportedForce& found, std::vector<NamedForce>& forces) {
  const auto same = std::ranges::find_if(
      forces, [&](const NamedForce& known) { return is_same_contact(known, found); });
  if (same != forces.end())
    same->force += found.force;
  else
    forces.push_back({found.kind, std::string(found.name), found.force, found.other});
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
  report_applied(scene, [&](const ReportedForce& found) { sums[found.object] += found.force; });
  return sums;
}

std::optional<JointLoad> joint_load(const Frame& frame, std::size_t joint) {
  const std::vector<JointLoad> loads =
      frame.joint_loads.empty() ? reactions_in(frame).joint_loads : frame.joint_loads;
  return joint < loads.size() ? std::optional(loads[joint]) : std::nullopt;
}

double force_in(const Joint& joint, const JointLoad& load) {
  const auto& [a, b] = base_of(joint).ends;
  const bool is_loop = std::holds_alternative<RopeJoint>(joint) && a.has_value() == b.has_value() &&
                       (!a || a->id == b->id);
  return is_loop ? load.tension : length(load.forces[b || !a ? 1 : 0]);
}

std::vector<Vec3> net_forces(const Frame& frame) {
  std::vector<Vec3> sums(object_count(frame.scene));
  report_all(frame, [&](const ReportedForce& found) { sums[found.object] += found.force; });
  return sums;
}

std::vector<NamedForce> forces_on(const Frame& frame, std::size_t object) {
  return forces_on(frame, std::span(&object, 1))[0];
}

std::vector<std::vector<NamedForce>> forces_on(const Frame& frame,
                                               std::span<const std::size_t> objects) {
  std::vector<std::vector<NamedForce>> all(objects.size());
  report_all(frame, [&](const ReportedForce& found) {
    if (const auto place = std::ranges::find(objects, found.object); place != objects.end())
      add_force(found, all[place - objects.begin()]);
  });
  for (std::vector<NamedForce>& forces : all)
    std::erase_if(forces, [](const NamedForce& each) {
      return each.kind == ForceKind::Friction && each.force == Vec3(0);
    });
  return all;
}

}  // namespace carom
