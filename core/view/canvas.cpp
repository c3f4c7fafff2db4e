#include "core/view/canvas.hpp"

#include "core/base/math.hpp"

namespace carom {

void Canvas::add(const SharedMesh& mesh, const Material& material, const Instance& copy) const {
  if (copy.color.a < 1)
    return translucents.push_back({glm::vec3(copy.model[3]), Batch{mesh, material, {copy}}});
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
    translucents.push_back({sphere.centre, sphere});
  else
    list.opaque.spheres.push_back(sphere);
}

void Canvas::add_arrow(const Vec3& from, const Vec3& to, const glm::vec4& color,
                       float width) const {
  const Vec3 back =
      std::min(8 * point_size(to), distance(from, to) / 2) * unit_or(from - to, Vec3(0));
  const Vec3 side = 0.45 * cross(back, list.lens.basis().forward * to_world);
  for (const Vec3& start : {from, to + back + side, to + back - side})
    add_line(start, to, color, width);
}

void Canvas::add_ring(const Sphere& sphere, const glm::vec4& color, float width,
                      double margin) const {
  constexpr int kPieces = 48;
  const Vec3 sight = sphere.centre - list.lens.eye() * to_world;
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

}  // namespace carom
