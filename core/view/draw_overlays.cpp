
#include "core/base/words.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxContacts = 20'000;

constexpr double kImpactsShownFor = 0.4;  // s

void mark_contact(const Vec3& at, const Vec3& normal, const glm::vec4& color,
                  const Canvas& canvas) {
  canvas.add_dot(at, color);
  if (canvas.frame.contacts.size() + canvas.frame.impacts.size() < 40 || canvas.scene.look.contacts)
    canvas.add_arrow(at, at + 24 * canvas.point_size(at) * normal, color, 1.5);
}

/// A translucent copy of an object's shape, at some place and a little larger.
void add_shell(std::size_t object, const Vec3& position, const glm::vec4& color,
               const Canvas& canvas) {
  constexpr double kGrowth = 1.02;
  const Placed place = placed(canvas.scene, object);
  if (const Body* body = body_at(canvas.scene, object))
    canvas.add(canvas.mesh_for(*body->solid), {.glow = 0.5F, .casts_shadow = false},
               canvas.instance(kGrowth * place.pose.axes, position, color));
  else
    canvas.add({canvas.place(position),
                static_cast<float>(kGrowth * place.collider.radius),
                color,
                {0, 0, 0, 1},
                0,
                0.6F});
}

}  // namespace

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
        mark_contact(contact.position, contact.normal, canvas.inks.legible(colors::kGreen), canvas);
    for (const Impact& impact : frame.impacts)
      if (const double age = frame.scene.time - impact.time;
          age < kImpactsShownFor && is_wanted(impact.a.id, impact.b.id))
        mark_contact(impact.position, impact.normal,
                     canvas.inks.legible(colors::kYellow, 1 - 2 * age), canvas);
  });
}

void draw_overlaps(const Canvas& canvas) {
  constexpr std::size_t kMostMarked = 500;
  const ObjectRefs& ids = canvas.viewpoint.overlapping;
  const glm::vec4 tint = with_opacity(glm::vec3(kWrongColor), 0.55);
  for (const ObjectRef id : std::span(ids).first(std::min(ids.size(), kMostMarked)))
    add_shell(index_of(canvas.scene, id),
              object_at(canvas.scene, index_of(canvas.scene, id)).position, tint, canvas);
}

void draw_banner(const Canvas& canvas) {
  constexpr double kTitleSize = 2.4;
  constexpr double kTextSize = 1.3;
  const Banner* banner = canvas.viewpoint.shows_banner && canvas.viewpoint.is_annotated
                             ? banner_of(canvas.frame)
                             : nullptr;
  if (banner == nullptr) return;
  const Vec2 at = canvas.list.lens.size() * Vec2(0.5, 0.25);
  if (!banner->title.empty())
    canvas.list.labels.push_back(
        {at, {0.5, 1}, printable(banner->title), canvas.inks.text, canvas.inks.patch, kTitleSize});
  if (!banner->text.empty())
    canvas.list.labels.push_back({at,
                                  {0.5, 0},
                                  printable(banner->text, 120),
                                  canvas.inks.text,
                                  canvas.inks.patch,
                                  kTextSize});
}

void draw_ghosts(const Canvas& canvas) {
  for (const Ghost& ghost : canvas.viewpoint.ghosts) {
    const std::optional<std::size_t> object = object_with(canvas.scene, ghost.id);
    if (!object) continue;
    const Placed place = placed(canvas.scene, *object);
    const glm::vec4 color = ghost.is_wrong ? kWrongColor : with_opacity(canvas.inks.text);
    add_shell(*object, ghost.position, with_opacity(glm::vec3(color), 0.3), canvas);
    canvas.add_line(ghost.position, place.pose.position,
                    with_opacity(glm::vec3(color), ghost.is_wrong ? 1 : 0.25), 1);
    if (ghost.is_wrong)
      canvas.on_top([&] { canvas.add_ring({ghost.position, place.collider.radius}, color, 2, 3); });
  }
}

}  // namespace carom
