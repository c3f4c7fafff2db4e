#include "core/view/canvas.hpp"

#include "core/base/math.hpp"
#include "core/scene/rule_queries.hpp"

namespace carom {

void Canvas::add(const SharedMesh& mesh, const Material& material, const Instance& copy) const {
  if (copy.color.a < 1)
    return pending.translucents.push_back(
        {glm::vec3(copy.model[3]), Batch{mesh, material, {copy}}});
  std::vector<Batch>& batches = list.opaque.batches;
  const auto recent = batches.end() - std::min<std::ptrdiff_t>(std::ssize(batches), 8);
  auto batch = std::find_if(recent, batches.end(), [&](const Batch& each) {
    return each.mesh == mesh && each.material == material;
  });
  if (batch == batches.end()) batch = batches.insert(batch, {mesh, material});
  batch->instances.push_back(copy);
}

void Canvas::add(const Impostor& sphere) const {
  if (sphere.color.a < 1)
    pending.translucents.push_back({sphere.centre, sphere});
  else
    list.opaque.spheres.push_back(sphere);
}

void Canvas::add_arrow(const Vec3& from, const Vec3& to, const glm::vec4& color,
                       float width) const {
  const double head = std::min((5 + 3 * width) * point_size(to), 0.7 * distance(from, to));
  const Vec3 neck = to + head * unit_or(from - to, Vec3(0));
  add_line(from, neck, color, width);
  list.lines.push_back(
      {place(neck), place(to), color, static_cast<float>(0.85 * head / point_size(to)), 0});
}

void Canvas::add_label(const Vec3& from, const Vec3& tip, std::string text,
                       const Color& color) const {
  const std::optional<Vec2> foot = list.lens.project(to_world * from);
  const std::optional<Vec2> end = list.lens.project(to_world * tip);
  if (!foot || !end || !viewpoint.is_annotated || *foot != clamp(*foot, Vec2(0), list.lens.size()))
    return;
  const auto size_of = [&](const std::string& words) {
    return list.pixels_per_point * (kLetterSize + Vec2(width_of_text(words), 0));
  };
  const Vec2 half = size_of(text) / 2.0;
  const Vec2 way = *end == *foot ? Vec2(0, -1) : normalize(*end - *foot);
  Vec2 at = *end + 3 * list.pixels_per_point * way + clamp(1.6 * way, -1.0, 1.0) * half;
  at = min(max(at, half), list.lens.size() - half);
  const bool is_at_edge = at.y < 4 * half.y || at.y > list.lens.size().y - 4 * half.y;
  const auto is_in_the_way = [&](const Label& other) {
    const Vec2 gap = abs(other.at - at) - half - size_of(other.text) / 2.0;
    return gap.x < 0 && gap.y < 0;
  };
  while (std::ranges::any_of(list.labels, is_in_the_way))
    at.y += std::copysign(half.y / 2, is_at_edge ? -way.y : way.y);
  list.labels.push_back({at, Vec2(0.5), std::move(text), color, inks.patch});
}

void Canvas::add_ring(const Sphere& sphere, const glm::vec4& color, float width,
                      double margin) const {
  constexpr int kPieces = 48;
  const Vec3 sight = sphere.centre - eye();
  const double shrink =
      1 - squared(sphere.radius) / squared(sight);  // the outline is nearer than the centre
  if (!(shrink > 0)) return;
  const Vec3 centre = sphere.centre - (1 - shrink) * sight;
  const Vec3 u = (sphere.radius * std::sqrt(shrink) + margin * point_size(centre)) *
                 perpendicular(normalize(sight));
  const Vec3 v = cross(normalize(sight), u);
  const auto at = [&](int i) {
    return centre + math::cos(2 * kPi * i / kPieces) * u + math::sin(2 * kPi * i / kPieces) * v;
  };
  for (int i = 0; i < kPieces; ++i) add_line(at(i), at(i + 1), color, width);
}

void Canvas::on_top(const std::function<void()>& draw) const {
  list.lines.swap(list.marks);
  draw();
  list.lines.swap(list.marks);
}

std::vector<Vec3> Canvas::images_of(const Sphere& bound) const {
  std::vector<Vec3> images{bound.centre};
  for (int axis = 0; scene.box.walls == Walls::Wrap && axis < (scene.planar ? 2 : 3); ++axis) {
    const double period = scene.box.size[axis];
    if (std::abs(bound.centre[axis]) + bound.radius <= period / 2) continue;
    for (std::size_t i = 0, count = images.size(); i < count; ++i)
      images.push_back(images[i] - axis_vector(axis, std::copysign(period, bound.centre[axis])));
  }
  return images;
}

double Canvas::opacity_of(const Object& object) const {
  const Prototype* prototype =
      object.made ? prototype_named(scene, object.made->prototype) : nullptr;
  const bool fades =
      prototype != nullptr && std::visit([](const auto& kind) { return kind.fades; }, *prototype);
  return object.opacity * (fades ? std::max(0.0, 1 - squared(age_share(object, scene))) : 1);
}

}  // namespace carom
