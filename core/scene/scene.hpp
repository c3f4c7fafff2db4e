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

inline constexpr int kFormatVersion = 1;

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
  std::optional<int> head;
  std::optional<int> tail;
  std::optional<Glide> glide;
  std::optional<Mobile> mobile;
  SharedList<Recipe> make;
  Assignment assignment;
  Lighting lighting;
  Look look;
  Camera camera;
  UnknownFields unknown;
  ObjectId next_id = 0;
};

/// What a file holds: a scene, and the one it started from if that is another.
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

inline bool is_present(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() || body_at(scene, object)->enabled;
}

/// Whether an object is locked or being carried, so that nothing else can move it.
inline bool is_held(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() &&
         (scene.balls[object].locked ||
          (scene.glide && scene.glide->ball == static_cast<int>(object)));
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

inline Vec3 span_between(const Scene& scene, int from, int to) {
  return wrapped(scene.box, scene.balls[to].position - scene.balls[from].position);
}

inline double length_of(const Link& link, const Scene& scene) {
  return length(span_between(scene, link.ends[0], link.ends[1]));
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
