#include "core/base/math.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/thrust.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

constexpr Color kPullColor{0.4, 0.8, 1};
constexpr Color kPushColor{1, 0.62, 0.3};

void mark_range(const CentralField& field, const Vec3& centre, const Color& color,
                const Canvas& canvas) {
  if (!field.range) return;
  for (const Vec3& image : canvas.images_of({centre, *field.range}))
    canvas.add_ring({image, *field.range}, with_opacity(color, 0.5), 1);
}

/// Arrows that point in at a well, or out of a source.
void mark_centre(const CentralField& field, const Vec3& centre, bool pulls, const Canvas& canvas) {
  const Color color(canvas.inks.legible(pulls ? kPullColor : kPushColor));
  const Basis& basis = canvas.list.lens.basis();
  canvas.add_ring({centre, 0}, with_opacity(color), 2, 5);
  for (int i = 0; i < 4; ++i) {
    const double angle = (i + (pulls ? 0.5 : 0)) * kPi / 2;
    const Vec3 out = canvas.point_size(centre) *
                     (math::cos(angle) * basis.right + math::sin(angle) * basis.up) *
                     canvas.to_world;
    canvas.add_arrow(centre + (pulls ? 32.0 : 11.0) * out, centre + (pulls ? 11.0 : 32.0) * out,
                     with_opacity(color), 2);
  }
  mark_range(field, centre, color, canvas);
}

/// Through a wrapping wall, if that is the nearer way.
void draw_beam(const Vec3& from, const Vec3& to, const Canvas& canvas) {
  const Vec3 span = wrapped(canvas.scene.box, to - from);
  for (const auto& [opacity, width] : {std::pair(0.15, 11.0F), {0.6, 3.0F}}) {
    canvas.add_line(from, from + span, {0.5, 1, 0.7, opacity}, width);
    if (span != to - from) canvas.add_line(to - span, to, {0.5, 1, 0.7, opacity}, width);
  }
}

void mark_carried(const Force& force, const Object& carrier, double radius, const Canvas& canvas) {
  if (const auto* planet = std::get_if<Planet>(&force))
    mark_range(*planet, carrier.position, kPullColor, canvas);
  if (const auto* thrust = std::get_if<Thrust>(&force); thrust != nullptr && !thrust->control) {
    const KinematicState state{carrier.position, carrier.velocity, orientation_of(carrier)};
    const Vec3 way = unit_or(ForceLaw<Thrust>::at(*thrust, state, {}).acceleration, Vec3(0));
    const Vec3 nozzle = state.position + state.orientation * thrust->offset;
    canvas.add_arrow(nozzle - 1.6 * radius * way, nozzle, with_opacity(kPushColor), 3);
  }
  if (const auto* rocket = std::get_if<Rocket>(&force); rocket != nullptr && rocket->fuel > 0) {
    const Vec3 way = radius * (orientation_of(carrier) * unit_or(rocket->exhaust, Vec3(0)));
    canvas.add_arrow(carrier.position + way, carrier.position + 3.0 * way,
                     with_opacity(colors::kOrange), 4);
  }
  if (const std::optional<ObjectRef> target = target_of(force))
    draw_beam(carrier.position, object_at(canvas.scene, index_of(canvas.scene, *target)).position,
              canvas);
}

/// It fills the box up to its level. With no walls, a block of it lies round the scene.
void draw_liquid(const Liquid& liquid, bool is_selected, const Canvas& canvas) {
  constexpr Color kWater{0.25, 0.55, 0.85};
  const Scene& scene = canvas.scene;
  const bool is_open = scene.box.walls == Walls::None;
  const Vec3 middle = is_open ? canvas.extent.centre * canvas.to_world * Vec3(1, 0, 1) : Vec3(0);
  const Vec3 size = is_open ? Vec3(3, 2, 3) * canvas.extent.radius : 0.999 * scene.box.size;
  const Interval heights = is_open ? Interval{liquid.level - size.y, liquid.level}
                                   : Interval{-size.y / 2, std::min(liquid.level, size.y / 2)};
  if (heights.high <= heights.low) return;
  canvas.add(
      canvas.caches.meshes.get("unit box", [] { return mesh_of(box_surface(Vec3(1))); }),
      {.shading = canvas.shading(), .casts_shadow = false},
      canvas.instance(Mat3({size.x, 0, 0}, {0, heights.high - heights.low, 0}, {0, 0, size.z}),
                      middle + Vec3(0, (heights.low + heights.high) / 2, 0),
                      with_opacity(kWater, 0.28)));
  Vec3 corner(0.5, 0, 0.5);
  const Vec3 top = middle + Vec3(0, heights.high, 0);
  for (int side = 0; side < 4; ++side) {
    const Vec3 from = std::exchange(corner, Vec3(corner.z, 0, -corner.x));
    canvas.add_line(top + from * size, top + corner * size,
                    is_selected ? canvas.inks.selection : canvas.inks.legible(kWater), 1.5);
  }
}

void mark_fixed(const Force& force, const Canvas& canvas) {
  if (const auto* well = std::get_if<Well>(&force))
    mark_centre(*well, well->position, true, canvas);
  if (const auto* source = std::get_if<Source>(&force))
    mark_centre(*source, source->position, false, canvas);
}

}  // namespace

void draw_forces(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (scene.look.handout) return;
  for (std::size_t i = 0; i < scene.forces.size(); ++i) {
    if (!is_enabled(scene.forces[i])) continue;
    mark_fixed(scene.forces[i], canvas);
    if (const auto* liquid = std::get_if<Liquid>(&scene.forces[i]))
      draw_liquid(*liquid, canvas.is_selected(child_pointer("/forces", i)), canvas);
    if (const std::optional<Vec3> centre = centre_of(scene.forces[i]);
        centre && canvas.is_selected(child_pointer("/forces", i)))
      canvas.add_ring({*centre, 0}, canvas.inks.selection, 2, 36);
  }
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    for (const Force& force : object_at(scene, i).forces) {
      if (!is_enabled(force) || !is_present(scene, i)) continue;
      mark_fixed(force, canvas);
      mark_carried(force, object_at(scene, i), placed(scene, i).collider.radius, canvas);
    }
  }
}

}  // namespace carom
