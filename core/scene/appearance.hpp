#pragma once

#include <optional>
#include <string>

#include "core/scene/limits.hpp"

namespace carom {

enum class LightMode : std::uint8_t { Ambient, Directional, Point, Spot };

struct Lighting {
  LightMode mode = LightMode::Directional;
  double ambient = 0.22;
  double intensity = 0.85;
  Vec3 direction{-0.4, -0.8, 0.55};
  Vec3 position{0.35, 0.6, -0.55};
  Vec3 target{-0.3, -0.6, 1};
  double cone = 28;
  bool shadows = true;
  UnknownFields unknown;
};

/// A camera whose eye is at its target has not been placed yet, and will frame the scene.
struct Camera {
  Vec3 eye;
  Vec3 target;
  double roll = 0;
  double fov = 50;
  bool orthographic = false;
  UnknownFields unknown;
};

enum class WallStyle : std::uint8_t { Open, Closed, Glass, Studio };
enum class StructureView : std::uint8_t { Both, Skeleton, Skin };
enum class PlateView : std::uint8_t { Lit, Picture, Lighting, Normals };
enum class Shading : std::uint8_t { PerPixel, Gouraud };
enum class Coloring : std::uint8_t { Own, Speed, Stress };

enum class RestFrame : std::uint8_t {
  Laboratory,
  CentreOfMass,
  Observer,
  TurningObserver,
  Turning
};

struct Look {
  bool handout = false;
  int wall_tessellation = 16;
  WallStyle walls = WallStyle::Studio;
  Shading shading = Shading::PerPixel;
  bool sky = false;
  bool wireframe = false;
  bool normals = false;
  bool contacts = false;
  bool velocities = false;
  bool forces = false;
  bool trails = false;
  Coloring coloring = Coloring::Own;
  std::optional<int> sphere_level;
  StructureView structures = StructureView::Both;
  bool follow = false;
  PlateView plates = PlateView::Lit;
  bool free_look = false;
  bool grid = true;
  bool framed = false;
  bool accelerations = false;
  bool free_body = false;
  double trail_seconds = 3;
  std::optional<double> strobe;
  bool coils = false;
  bool centre_of_mass = false;
  RestFrame frame = RestFrame::Laboratory;
  std::string observer;
  Vec3 frame_spin{0, 0, 30};
  bool stopped = false;
  UnknownFields unknown;
};

}  // namespace carom
