#pragma once

#include <optional>

#include "core/base/random.hpp"
#include "core/scene/appearance.hpp"
#include "core/scene/mobile.hpp"
#include "core/scene/objects.hpp"
#include "core/scene/recipes.hpp"
#include "core/scene/structures.hpp"

// A scene is plain data in the file's units. Each member's default stands here; its name, unit,
// range and help stand in descriptions/.

namespace carom {

inline constexpr int kFormatVersion = 2;

enum class LabId : std::uint8_t { Viewer, Collisions, Forces, Springs, Mobile, Sandbox };
enum class SolverChoice : std::uint8_t { Auto, Events, Steps };
enum class Walls : std::uint8_t { Solid, Wrap, None };
enum class ContactRule : std::uint8_t { Impulse, Mirror };

struct Box {
  Vec3 size{2, 2, 2};
  Walls walls = Walls::Solid;
  Vec3 rotation;
  UnknownFields unknown;
};

struct Contact {
  ContactRule rule = ContactRule::Impulse;
  double restitution = 1;
  double friction = 0;
  bool pairs = true;
  UnknownFields unknown;
};

/// What `compare` asks of a trajectory.
struct Assignment {
  std::optional<double> duration;
  double tolerance = 1e-3;
  UnknownFields unknown;
};

struct Scene {
  std::string schema;
  int version = kFormatVersion;
  LabId lab = LabId::Sandbox;
  std::string title;
  std::string description;
  double time = 0;
  std::int64_t seed = 1;
  std::int64_t draws = 0;
  SolverChoice solver = SolverChoice::Auto;
  double time_step = 1.0 / 120;
  Box box;
  Contact contact;
  ForceList forces;
  SharedList<Plane> planes;
  std::optional<Platform> platform;
  SharedList<Ball> balls;
  SharedList<Body> bodies;
  Springs springs;
  SharedList<Link> links;
  SharedList<Skin> skins;
  std::optional<ObjectRef> head;
  std::optional<ObjectRef> tail;
  std::optional<Glide> glide;
  std::optional<Mobile> mobile;
  SharedList<Recipe> make;
  Assignment assignment;
  Lighting lighting;
  Look look;
  Camera camera;
  UnknownFields unknown;
  std::uint32_t next_id = 0;
  /// The objects' numbers in the order of their ids. Empty while both lists are in that order.
  SharedList<std::uint32_t> id_order;
};

/// What a file holds: a scene, and the one it started from if that is another. Both are in the form
/// that file_form.hpp describes.
struct SceneFile : Scene {
  std::optional<Scene> start;
};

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

/// Whether an object is locked or being carried, so that nothing else can move it.
inline bool is_held(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() &&
         (scene.balls[object].locked ||
          (scene.glide && scene.glide->ball == scene.balls[object].id));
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
  return sizeof(Scene) + scene.balls.size() * sizeof(Ball) + scene.bodies.size() * sizeof(Body) +
         scene.links.size() * sizeof(Link);
}

/// The scene's next stream.
inline Random draw_from(Scene& scene) {
  return {scene.seed, scene.draws++};
}

}  // namespace carom
