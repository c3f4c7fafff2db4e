#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/export/recording.hpp"
#include "core/export/trajectory.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {
namespace {

template <class... Values>
void put_line(AtomicFile& out, std::string_view word, const Values&... values) {
  [[maybe_unused]] const auto text_of = []<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, Vec3>)
      return joined(value, " ");
    else if constexpr (std::is_convertible_v<Value, std::string_view>)
      return std::string(value);
    else
      return exact_text(static_cast<double>(value));
  };
  out.write((std::string(word) + ... + (" " + text_of(values))) + "\n");
}

[[noreturn]] void refuse_flat(const std::string& pointer, std::string_view what) {
  throw InputError(at_pointer(pointer), Problem::Conflict,
                   fmt::format("flat text cannot hold {}", what),
                   "remove it, or hand out the scene as JSON");
}

void write_forces(const Scene& scene, AtomicFile& out) {
  double drag = 0;
  for (std::size_t i = 0; i < scene.forces.size(); ++i) {
    if (!is_enabled(scene.forces[i])) continue;
    std::visit(
        [&]<class Kind>(const Kind& force) {
          if constexpr (std::is_same_v<Kind, Drag>)
            drag += force.strength;
          else if constexpr (std::is_same_v<Kind, Well> || std::is_same_v<Kind, Source>)
            put_line(out, "well", force.position,
                     std::is_same_v<Kind, Well> ? force.strength : -force.strength, force.softening,
                     force.range.value_or(0));
          else if constexpr (!std::is_same_v<Kind, Gravity>)
            refuse_flat(child_pointer("/forces", i), "this kind of force");
        },
        scene.forces[i]);
  }
  put_line(out, "gravity", uniform_gravity(scene));
  put_line(out, "drag", drag);
}

void write_body(const Body& body, AtomicFile& out) {
  const Mat3 axes = matrix_from_angles(body.rotation);
  put_line(out, "body", body.id, body.position, body.velocity,
           body.accelerating ? body.acceleration : Vec3(0), body.mass, body.color, body.tumbles,
           body.spin);
  for (const auto& [a, b, c] : triangles_of(body.solid->surface))
    put_line(out, "triangle", axes * a, axes * b, axes * c);
}

void write_flat_text(const Frame& frame, AtomicFile& out) {
  const Scene& scene = frame.scene;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (std::ranges::any_of(object_at(scene, i).forces, is_enabled))
      refuse_flat(object_pointer(scene, i) + "/forces", "an object's own force");
  put_line(out, "carom", 1);
  put_line(out, "time", scene.time, scene.time_step, scene.assignment.duration.value_or(0));
  put_line(out, "box", scene.box.size, choice_at(view_of(scene), "/box/walls").name);
  put_line(out, "contact", choice_at(view_of(scene), "/contact/rule").name,
           scene.contact.restitution, scene.contact.friction, scene.contact.pairs);
  write_forces(scene, out);
  put_line(out, "springs", scene.springs.return_factor);
  if (const std::optional<Platform>& floor = scene.platform)
    put_line(out, "platform", floor->size.x, floor->size.y, floor->stiffness, floor->friction);
  for (const Plane& plane : scene.planes)
    put_line(out, "plane", plane.point, normalize(plane.normal), plane.size.value_or(Vec2(0)).x,
             plane.size.value_or(Vec2(0)).y);
  for (const Ball& ball : scene.balls)
    put_line(out, "ball", ball.id, ball.position, velocity_of(ball), ball.radius, ball.mass,
             ball.color, ball.locked);
  for (const Link& link : scene.links)
    if (!link.snapped)
      put_line(out, "link", ends_of(link, scene)[0], ends_of(link, scene)[1], *link.relaxed,
               link.stiffness.value_or(scene.springs.stiffness),
               link.stressed.value_or(scene.springs.stressed),
               link.snap.value_or(scene.springs.snap));
  for (const Body& body : scene.bodies)
    if (body.enabled) write_body(body, out);
  put_line(out, "end");
}

}  // namespace

OpenRecording record_flat_text(const FilePath& path, const Shot& /*shot*/) {
  return record_last(path, write_flat_text);
}

}  // namespace carom
