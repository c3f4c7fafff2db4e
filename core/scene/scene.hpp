#pragma once

#include <optional>

#include "core/scene/appearance.hpp"
#include "core/scene/experiment.hpp"
#include "core/scene/joints.hpp"
#include "core/scene/lesson.hpp"
#include "core/scene/log.hpp"
#include "core/scene/mobile.hpp"
#include "core/scene/objects.hpp"
#include "core/scene/progress.hpp"
#include "core/scene/recipes.hpp"
#include "core/scene/rules.hpp"
#include "core/scene/soft.hpp"
#include "core/scene/structures.hpp"
#include "core/scene/surfaces.hpp"

// A scene is plain data in the file's units. Each member's default stands here; its name, unit,
// range and help stand in descriptions/.

namespace carom {

inline constexpr int kFormatVersion = 3;

enum class SolverChoice : std::uint8_t { Auto, Events, Steps };
enum class Walls : std::uint8_t { Solid, Wrap, None };

struct Box {
  Vec3 size{2, 2, 2};
  Walls walls = Walls::Solid;
  Vec3 rotation;
  OwnMaterial material;
  UnknownFields unknown;
};

/// What `compare` and an assignment ask of a trajectory.
struct Criteria {
  std::optional<double> duration;
  std::optional<double> tolerance;
  std::optional<double> energy_tolerance;
  SharedList<StepMethod> integrators;
  std::optional<double> step;
  bool exactly = false;
  UnknownFields unknown;
};

struct Scene {
  std::string schema;
  int version = kFormatVersion;
  std::string lab;  ///< checked, and filled in if it is empty, when a document is opened
  std::string title;
  std::string description;
  double time = 0;
  std::int64_t seed = 1;
  std::int64_t draws = 0;
  std::int64_t wall_draws = 0;
  SolverChoice solver = SolverChoice::Auto;
  double time_step = 1.0 / 120;
  bool planar = false;
  Box box;
  Contact contact;
  ForceList forces;
  SharedList<Plane> planes;
  SharedList<Surface> surfaces;
  std::optional<Platform> platform;
  SharedList<Ball> balls;
  SharedList<Body> bodies;
  SharedList<Cloth> cloths;
  SharedList<SoftSolid> solids;
  Springs springs;
  SharedList<Link> links;
  SharedList<Skin> skins;
  SharedList<Joint> joints;
  std::optional<ObjectRef> head;
  std::optional<ObjectRef> tail;
  std::optional<Glide> glide;
  std::optional<Mobile> mobile;
  SharedList<Recipe> make;
  SharedList<ObjectGroup> groups;
  SharedList<Parameter> parameters;
  SharedList<Measure> measures;
  SharedList<Graph> graphs;
  SharedList<Instrument> instruments;
  std::optional<Lesson> lesson;
  SharedList<Counter> counters;
  SharedList<Prototype> prototypes;
  ActionList setup;
  SharedList<Control> controls;
  SharedList<Rule> rules;
  SharedList<Banner> banners;
  SharedList<LogEntry> log;
  int log_done = 0;  ///< how many of those have been made
  Criteria assignment;
  Lighting lighting;
  Look look;
  Camera camera;
  UnknownFields unknown;
  std::uint32_t next_id = 0;
  bool has_formulas = false;  ///< whether any number may be bound to one
  /// The objects' numbers in the order of their ids. Empty while both lists are in that order.
  SharedList<std::uint32_t> id_order;
};

/// What a file holds: a scene, and the one it started from if that is another. Both are in the form
/// that file_form.hpp describes.
struct SceneFile : Scene {
  std::optional<Scene> start;
  std::optional<SavedProgress> progress;
  bool has_twin_ids = true;  ///< whether ids tie its objects to their twins in its start
};

inline Scene start_of(const SceneFile& file) {
  Scene start = file.start.value_or(file);
  start.lab = file.lab;
  return start;
}

}  // namespace carom
