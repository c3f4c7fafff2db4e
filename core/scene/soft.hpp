#pragma once

#include "core/geometry/soft_mesh.hpp"
#include "core/scene/contact.hpp"
#include "core/scene/shapes.hpp"

namespace carom {

struct Picture;

inline constexpr std::size_t kMaxSoftBodies = 100;  ///< of each kind
inline constexpr std::size_t kMaxPins = 1000;       ///< on each
inline constexpr std::size_t kMaxSoftVertices = 300'000;

/// Ties vertices to the world or to an object, where they are.
struct Pin {
  std::optional<std::array<Vec3, 2>> within;
  std::optional<Vec3> at;
  std::optional<NamedRef> to;
  UnknownFields unknown;
};

/// A soft body that has left its shape at rest.
struct Deformation {
  Vec3 first_position;  ///< where it was then, which is where its pins look for vertices
  Vec3 first_rotation;
  SharedList<Vec3> vertices;    ///< in its own frame
  SharedList<Vec3> velocities;  ///< likewise, and besides its own
  SharedList<double> creep;     ///< the strains of its elements' dashpots
  SharedList<int> torn;         ///< triangles
  UnknownFields unknown;
};

/// The mouse's hold on a vertex.
struct Pull {
  int vertex = 0;
  Vec3 to;
  double lag = 0.08;
  UnknownFields unknown;
};

/// What cloths and soft solids have in common.
struct SoftBody {
  std::string name;
  Vec3 position;
  Vec3 velocity;
  Vec3 rotation;
  double prestrain = 0;  ///< only a cloth has it
  double density = 1000;
  double poisson = 0.3;
  double damping = 0.001;
  OwnMaterial material;
  bool self_contact = true;
  Color color{0.86, 0.36, 0.4};
  bool checked = true;
  Asset<Picture> picture;
  SharedList<Pin> pins;
  std::optional<Pull> pull;
  std::optional<Deformation> deformation;
  UnknownFields unknown;
  std::shared_ptr<const SoftMesh> mesh;  ///< derived from its shape by attach_solids
};

struct Cloth : SoftBody {
  Cloth() { density = 0.2; }

  Vec2 size{1, 1};
  std::array<int, 2> cells{20, 20};
  Asset<SoftPlan> file;
  double stiffness = 1000;
  double bending = 1e-5;
  double thickness = 0.002;
  std::optional<double> tear;
};

struct SoftSolid : SoftBody {
  SoftSolid() { checked = false; }

  Shape shape;
  std::optional<double> cell;
  double young = 1e5;
};

}  // namespace carom
