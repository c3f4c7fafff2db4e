#pragma once

#include "core/base/random.hpp"
#include "core/scene/scene.hpp"

namespace carom {

// What is asked of a scene, whether an object is a ball or a body.

/// The size of the box if space wraps around it.
inline std::optional<Vec3> period_of(const Box& box) {
  return box.walls == Walls::Wrap ? std::optional(box.size) : std::nullopt;
}

// Objects are numbered through the balls and on through the bodies, disabled ones included.
inline std::size_t object_count(const Scene& scene) {
  return scene.balls.size() + scene.bodies.size();
}

inline const Body* body_at(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() ? nullptr : &scene.bodies[object - scene.balls.size()];
}

inline const Object& object_at(const Scene& scene, std::size_t object) {
  if (const Body* body = body_at(scene, object)) return *body;
  return scene.balls[object];
}

inline Object& edit_object(Scene& scene, std::size_t object) {
  if (object < scene.balls.size()) return scene.balls.edit()[object];
  return scene.bodies.edit()[object - scene.balls.size()];
}

std::optional<std::size_t> search_for_object(const Scene& scene, ObjectRef id);

/// An object's number, if the scene has it.
inline std::optional<std::size_t> object_with(const Scene& scene, ObjectRef id) {
  const std::size_t usual = id_of(id);
  if (usual < object_count(scene) && object_at(scene, usual).id == id) return usual;
  return search_for_object(scene, id);
}

/// The same for one that the scene itself refers to, and so has.
inline std::size_t index_of(const Scene& scene, ObjectRef id) {
  return object_with(scene, id).value();
}

/// Its place among the balls or among the bodies, if it is of that kind.
template <class Kind>
std::optional<std::size_t> index_in(const Scene& scene, ObjectRef id) {
  constexpr bool kIsBall = std::is_same_v<Kind, Ball>;
  const std::optional<std::size_t> object = object_with(scene, id);
  if (!object || (*object < scene.balls.size()) != kIsBall) return std::nullopt;
  return kIsBall ? *object : *object - scene.balls.size();
}

inline std::array<std::size_t, 2> ends_of(const Link& link, const Scene& scene) {
  return {index_of(scene, link.ends[0]), index_of(scene, link.ends[1])};
}

inline bool is_present(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() || body_at(scene, object)->enabled;
}

enum class MotionType : std::uint8_t {
  Static,     ///< it stands still: a wall, a locked object
  Kinematic,  ///< it is moved along a given path, whatever it meets
  Dynamic,    ///< forces and contacts move it
};

/// An object that is not there counts as static.
inline MotionType motion_type(const Scene& scene, std::size_t object) {
  if (scene.glide && scene.glide->ball == object_at(scene, object).id) return MotionType::Kinematic;
  return is_present(scene, object) && !object_at(scene, object).locked ? MotionType::Dynamic
                                                                       : MotionType::Static;
}

inline bool is_dynamic(const Scene& scene, std::size_t object) {
  return motion_type(scene, object) == MotionType::Dynamic;
}

inline Vec3 velocity_of(const Scene& scene, std::size_t object) {
  return velocity_of(object_at(scene, object));
}

/// In °/s. What is locked or does not tumble has none, whatever spin it holds.
inline Vec3 spin_of(const Scene& scene, std::size_t object) {
  const Body* body = body_at(scene, object);
  const Object& own = object_at(scene, object);
  return own.locked || (body != nullptr && !body->tumbles) ? Vec3(0) : own.spin;
}

/// The acceleration that an object has of itself, besides any forces.
inline std::optional<Vec3> own_acceleration(const Scene& scene, std::size_t object) {
  const Body* body = body_at(scene, object);
  return body != nullptr && body->accelerating ? std::optional(body->acceleration) : std::nullopt;
}

/// The numbers of those of a group's objects that are still in the scene, in rising order.
inline std::vector<std::size_t> members_of(const ObjectGroup& group, const Scene& scene) {
  std::vector<std::size_t> members;
  for (std::int64_t i = 0; i < group.count; ++i)
    if (const std::optional<std::size_t> object =
            object_with(scene, with_id(id_of(group.first_id) + static_cast<std::size_t>(i))))
      members.push_back(*object);
  std::ranges::sort(members);
  return members;
}

inline std::size_t enabled_bodies(const Scene& scene) {
  return std::ranges::count(scene.bodies, true, &Body::enabled);
}
inline std::size_t snapped_links(const Scene& scene) {
  return std::ranges::count(scene.links, true, &Link::snapped);
}

/// An offset's shortest image, or a point's image in the box, if space wraps. Otherwise the same.
inline Vec3 wrapped(const Box& box, const Vec3& offset) {
  return box.walls == Walls::Wrap ? nearest_image(offset, box.size) : offset;
}

inline Vec3 span_between(const Scene& scene, std::size_t from, std::size_t to) {
  return wrapped(scene.box, object_at(scene, to).position - object_at(scene, from).position);
}

/// From a link's first end to its second.
inline Vec3 span_of(const Link& link, const Scene& scene) {
  const auto [from, to] = ends_of(link, scene);
  return span_between(scene, from, to);
}

inline double length_of(const Link& link, const Scene& scene) {
  return length(span_of(link, scene));
}

/// Roughly the memory that its lists take.
inline std::size_t bytes_of(const Scene& scene) {
  constexpr std::size_t kBytesPerVertex = 200;
  std::size_t vertices = 0;
  for (const Cloth& cloth : scene.cloths)
    vertices += cloth.deformation ? cloth.deformation->vertices.size() : 0;
  for (const SoftSolid& solid : scene.solids)
    vertices += solid.deformation ? solid.deformation->vertices.size() : 0;
  return sizeof(Scene) + vertices * kBytesPerVertex + scene.balls.size() * sizeof(Ball) +
         scene.bodies.size() * sizeof(Body) + scene.links.size() * sizeof(Link);
}

/// The scene's next stream.
inline Random draw_from(Scene& scene) {
  return {scene.seed, scene.draws++};
}

/// What limits that are stated in seconds are scaled by: 1, but in a scene of atoms, whose time
/// step is far shorter than they are.
inline double time_scale_of(const Scene& scene) {
  constexpr double kShortestUsualStep = 1e-7;
  return scene.time_step < kShortestUsualStep ? 120 * scene.time_step : 1;
}

}  // namespace carom
