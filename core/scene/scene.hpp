#pragma once

#include <optional>

#include "core/scene/appearance.hpp"
#include "core/scene/objects.hpp"
#include "core/scene/recipes.hpp"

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
  UnknownFields unknown;
};

struct Scene {
  std::string schema;
  int version = kFormatVersion;
  LabId lab = LabId::Sandbox;
  std::string description;
  double time = 0;
  std::int64_t seed = 1;
  std::int64_t draws = 0;
  SolverChoice solver = SolverChoice::Auto;
  double time_step = 1.0 / 120;
  Box box;
  Contact contact;
  ForceList forces;
  SharedList<Ball> balls;
  SharedList<Recipe> make;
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

}  // namespace carom
