#include "core/export/flat_text.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/export/recording.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {
namespace {

[[noreturn]] void refuse_flat(const std::string& pointer, std::string_view what) {
  throw InputError(at_pointer(pointer), Problem::Conflict,
                   fmt::format("flat text cannot hold {}", what),
                   "remove it, or hand out the scene as JSON");
}

/// Format 2's fields that change the motion, which no line of flat text holds.
constexpr auto kUnheldFields = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"joints", "joints"},
     {"surfaces", "curved surfaces"},
     {"cloths", "cloth"},
     {"solids", "soft solids"},
     {"planar", "a planar scene"},
     {"rules", "rules"},
     {"controls", "controls"},
     {"prototypes", "prototypes"},
     {"integrator", "an integrator"},
     {"material", "a material"},
     {"exceptions", "exceptions for pairs"},
     {"static_friction", "static friction"},
     {"rolling_friction", "rolling friction"},
     {"inertia", "a stated inertia"},
     {"charge", "a charge"},
     {"quadratic", "quadratic drag"},
     {"smooth", "a smooth shape"}});

void refuse_unheld(View record, const std::function<std::string()>& pointer) {
  if (record.kind() == Kind::Variant) record = record.item(0);
  for (const Field& field : record.type->fields) {
    if (field.since == 1 ||
        same_value(record.member(field), default_of(*record.type).member(field)))
      continue;
    for (const auto& [name, what] : kUnheldFields)
      if (field.name == name) refuse_flat(child_pointer(pointer(), name), what);
  }
}

void check_body(const Body& body, const std::string& pointer) {
  if (body.locked) refuse_flat(pointer + "/locked", "a locked body");
  const View shape = view_of(body.shape);
  refuse_unheld(shape, [&] { return pointer + "/shape"; });
  if (shape.choice() >= Shape(CylinderShape()).index())
    refuse_flat(pointer + "/shape", fmt::format("a {}", shape.type->choices[shape.choice()].name));
}

void check_flat(const Scene& scene) {
  const auto check = [&](const std::string& pointer) {
    refuse_unheld(*find_value(view_of(scene), pointer), [&] { return pointer; });
  };
  for (const char* pointer : {"", "/box", "/contact"}) check(pointer);
  for (std::size_t i = 0; i < scene.planes.size(); ++i) check(child_pointer("/planes", i));
  for (std::size_t i = 0; i < scene.forces.size(); ++i)
    if (is_enabled(scene.forces[i])) check(child_pointer("/forces", i));
  const std::array lists{*find_value(view_of(scene), "/balls"),
                         *find_value(view_of(scene), "/bodies")};
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    const Body* body = body_at(scene, i);
    if (std::ranges::any_of(object_at(scene, i).forces, is_enabled))
      refuse_flat(object_pointer(scene, i) + "/forces", "an object's own force");
    if (!is_present(scene, i)) continue;
    refuse_unheld(body != nullptr ? lists[1].item(i - scene.balls.size()) : lists[0].item(i),
                  [&] { return object_pointer(scene, i); });
    if (body != nullptr) check_body(*body, object_pointer(scene, i));
  }
}

void write_forces(const Scene& scene, const TextSink& out) {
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
            refuse_flat(child_pointer("/forces", i),
                        fmt::format("the force \"{}\"",
                                    choice_at(view_of(scene), child_pointer("/forces", i)).name));
        },
        scene.forces[i]);
  }
  put_line(out, "gravity", uniform_gravity(scene));
  put_line(out, "drag", drag);
}

void write_body(const Body& body, const TextSink& out) {
  const Mat3 axes = matrix_from_angles(body.rotation);
  put_line(out, "body", body.id, body.position, body.velocity,
           body.accelerating ? body.acceleration : Vec3(0), body.mass, body.color, body.tumbles,
           body.spin);
  for (const auto& [a, b, c] : triangles_of(body.solid->surface))
    put_line(out, "triangle", axes * a, axes * b, axes * c);
}

}  // namespace

bool fits_flat_text(const Scene& scene) {
  try {
    write_flat_text(scene, [](std::string_view /*line*/) {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void write_flat_text(const Scene& scene, const TextSink& out, std::string_view more_lines) {
  check_flat(scene);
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
  out(more_lines);
  put_line(out, "end");
}

OpenRecording record_flat_text(const FilePath& path, const Shot& /*shot*/) {
  return record_last(path, [](const Frame& frame, AtomicFile& out) {
    write_flat_text(frame.scene, [&](std::string_view piece) { out.write(piece); });
  });
}

}  // namespace carom
