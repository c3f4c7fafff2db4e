#include "core/view/overlays.hpp"

#include "core/scene/solids.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/analysis/history.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxContacts = 20'000;
constexpr std::size_t kMaxArrows = 5000;
constexpr double kImpactsShownFor = 0.4;  // s
constexpr double kTrailSeconds = 3;
constexpr glm::vec4 kWrongColor{1, 0.3, 0.25, 1};

void mark_contact(const Vec3& at, const Vec3& normal, const glm::vec4& color,
                  const Canvas& canvas) {
  canvas.add_dot(at, color);
  if (canvas.frame.contacts.size() + canvas.frame.impacts.size() < 40 || canvas.scene.look.contacts)
    canvas.add_arrow(at, at + 24 * canvas.point_size(at) * normal, color, 1.5);
}

/// From the object's surface, so that a short one is not hidden inside it.
void arrow_from(std::size_t object, const Vec3& arrow, const glm::vec4& color,
                const Canvas& canvas) {
  if (!is_dynamic(canvas.scene, object) || arrow == Vec3(0)) return;
  const Placed place = placed(canvas.scene, object);
  const Vec3 foot = place.pose.position + reach_along(place, normalize(arrow)) * normalize(arrow);
  canvas.add_arrow(foot, foot + arrow, color, 2);
}

double force_scale(double greatest, const Canvas& canvas) {
  return 0.25 * canvas.list.extent.radius / round_number_above(greatest);
}

void draw_net_forces(const Canvas& canvas) {
  const std::vector<Vec3> forces = applied_forces(canvas.scene);
  double greatest = 0;
  for (std::size_t i = 0; i < forces.size(); ++i)
    if (is_dynamic(canvas.scene, i)) greatest = std::max(greatest, length(forces[i]));
  for (std::size_t i = 0; i < std::min(forces.size(), kMaxArrows); ++i)
    arrow_from(i, force_scale(greatest, canvas) * forces[i], kForceColor, canvas);
}

void draw_free_body_diagram(std::size_t object, const Canvas& canvas) {
  const std::vector<NamedForce> forces = forces_on(canvas.frame, object);
  double greatest = 0;
  for (const NamedForce& each : forces) greatest = std::max(greatest, length(each.force));
  for (const NamedForce& each : forces)
    arrow_from(object, force_scale(greatest, canvas) * each.force, kForceColor, canvas);
}

void draw_trail(const Object& object, std::span<const Moment> moments, const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  Vec3 head = object.position;
  for (std::size_t i = moments.size(); i-- > 0;) {
    const ObjectState* state = moments[i].find(object.id);
    const double age = (scene.time - moments[i].time) / kTrailSeconds;
    if (state == nullptr || age > 1) return;
    const bool wraps = scene.box.walls == Walls::Wrap &&
                       largest(abs(head - state->position) / scene.box.size) > 0.5;
    if (!wraps && head != state->position)
      canvas.add_line(head, state->position, with_opacity(object.color, 0.9 * (1 - age)), 2);
    head = state->position;
  }
}

}  // namespace

double arrow_seconds(const Frame& frame) {
  return 1 / round_number_above(4 *
                                std::max(root_mean_square_speed(frame.scene),
                                         0.5 * extent_of(frame.scene).radius) /
                                extent_of(frame.scene).radius);
}

void draw_contacts(const Canvas& canvas) {
  const Frame& frame = canvas.frame;
  if (!frame.scene.look.contacts &&
      !(canvas.viewpoint.explains && frame.solver == SolverKind::Steps))
    return;
  const ObjectRefs& selected = canvas.viewpoint.selected;
  const auto is_wanted = [&](ObjectRef a, ObjectRef b) {
    return frame.scene.look.contacts || selected.empty() ||
           std::ranges::binary_search(selected, a) || std::ranges::binary_search(selected, b);
  };
  canvas.on_top([&] {
    for (const ContactMark& contact :
         std::span(frame.contacts).first(std::min(frame.contacts.size(), kMaxContacts)))
      if (is_wanted(contact.a, contact.b))
        mark_contact(contact.position, contact.normal, {0.3, 1, 0.5, 1}, canvas);
    for (const Impact& impact : frame.impacts)
      if (const double age = frame.scene.time - impact.time;
          age < kImpactsShownFor && is_wanted(impact.a.id, impact.b.id))
        mark_contact(impact.position, impact.normal, {1, 0.9, 0.2, 1 - 2 * age}, canvas);
  });
}

void draw_arrows(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  const double seconds = scene.look.velocities ? arrow_seconds(canvas.frame) : 0;
  for (std::size_t i = 0; seconds > 0 && i < std::min(object_count(scene), kMaxArrows); ++i)
    arrow_from(i, seconds * object_at(scene, i).velocity, kVelocityColor, canvas);
  if (scene.look.forces) draw_net_forces(canvas);
  if (!canvas.viewpoint.explains || canvas.viewpoint.selected.size() != 1) return;
  if (const std::optional<std::size_t> object = object_with(scene, canvas.viewpoint.selected[0]))
    canvas.on_top([&] { draw_free_body_diagram(*object, canvas); });
}

void draw_trails(const Canvas& canvas) {
  if (!canvas.scene.look.trails || canvas.viewpoint.history == nullptr) return;
  const std::vector<Moment>& all = canvas.viewpoint.history->moments();
  const std::span<const Moment> past(
      all.begin(), std::ranges::upper_bound(all, canvas.scene.time, {}, &Moment::time));
  if (past.empty()) return;
  ObjectRefs ids = canvas.viewpoint.selected;
  const bool is_crowded = object_count(canvas.scene) > History::kMaxObjects;
  for (const ObjectState& state : past.back().objects)
    if (ids.empty() ||
        (!is_crowded && !std::ranges::binary_search(canvas.viewpoint.selected, state.id)))
      ids.push_back(state.id);
  for (const ObjectRef id : ids)
    if (const std::optional<std::size_t> object = object_with(canvas.scene, id))
      draw_trail(object_at(canvas.scene, *object), past, canvas);
}

void draw_ghosts(const Canvas& canvas) {
  for (const Ghost& ghost : canvas.viewpoint.ghosts) {
    const std::optional<std::size_t> object = object_with(canvas.scene, ghost.id);
    if (!object) continue;
    const Placed place = placed(canvas.scene, *object);
    const glm::vec4 color = ghost.is_wrong ? kWrongColor : glm::vec4(1);
    if (const Body* body = body_at(canvas.scene, *object))
      canvas.add(
          canvas.meshes.get(body->solid->name, [&] { return mesh_of(body->solid->surface); }),
          {.glow = 0.5F, .casts_shadow = false},
          canvas.instance(1.01 * place.pose.axes, ghost.position,
                          with_opacity(glm::vec3(color), 0.3)));
    else
      canvas.add({canvas.to_world * ghost.position,
                  static_cast<float>(1.03 * place.collider.radius),
                  with_opacity(glm::vec3(color), 0.3),
                  {0, 0, 0, 1},
                  0,
                  0.6F});
    canvas.add_line(ghost.position, place.pose.position,
                    with_opacity(glm::vec3(color), ghost.is_wrong ? 1 : 0.25), 1);
    if (ghost.is_wrong)
      canvas.on_top([&] { canvas.add_ring({ghost.position, place.collider.radius}, color, 2, 3); });
  }
}

}  // namespace carom
