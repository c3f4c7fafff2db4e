#pragma once

#include <memory>
#include <vector>

#include <glm/vec4.hpp>

#include "core/view/camera.hpp"

// Everything in one picture, as plain data in the world's frame. Colours are sRGB with opacity.

namespace carom {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec2 uv;
};

/// Triangles, three vertices each, anticlockwise from outside.
using Mesh = std::vector<Vertex>;
using SharedMesh = std::shared_ptr<const Mesh>;

struct Instance {
  glm::mat4 model{1};
  glm::vec4 color{1};
};

struct Material {
  Shading shading = Shading::PerPixel;
  float gloss = 0;  ///< the strength of the highlight
  bool lit = true;
  bool casts_shadow = true;
  bool two_sided = false;  ///< otherwise faces that point away are not drawn
};

/// Copies of one mesh.
struct Batch {
  SharedMesh mesh;
  Material material;
  std::vector<Instance> instances;
};

/// A sphere that is ray-cast at each pixel, so it is round at any size.
struct Impostor {
  glm::vec3 centre;
  float radius = 0;
  glm::vec4 color{1};
};

struct Line {
  glm::vec3 from;
  glm::vec3 to;
  glm::vec4 color{1};
  float width = 1;  ///< in points
};

struct DrawList {
  Lens lens;
  Sphere extent;  ///< of what casts and takes shadows
  Lighting lighting;
  bool gamma = true;  ///< light adds up in linear units, not in the screen's
  Color background;
  double pixels_per_point = 1;
  std::vector<Batch> batches;
  std::vector<Impostor> spheres;  ///< from far to near, since their edges blend
  std::vector<Line> lines;
};

inline constexpr float kBallGloss = 0.45F;

inline glm::vec4 with_opacity(const Color& color, double opacity = 1) {
  return {glm::vec3(color), opacity};
}

}  // namespace carom
