#pragma once

#include <glm/vec4.hpp>

#include <memory>
#include <vector>

#include "core/base/words.hpp"
#include "core/view/camera.hpp"
#include "core/view/picture.hpp"

// Everything in one picture, as plain data along the world's axes, measured from the lens's origin.
// Colours are sRGB with opacity.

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

/// Bends normals along a mesh's x, and lights it from the eye alone.
struct BumpMap {
  std::array<float, 8> slopes{};  ///< of equal strips across it
  PlateView view = PlateView::Lit;

  bool operator==(const BumpMap&) const = default;
};

/// What is painted on a surface, by its mesh's u and v.
enum class Pattern : std::uint8_t { None, Chequer, Grid, Blot };

struct Material {
  Shading shading = Shading::PerPixel;
  float gloss = 0;  ///< the strength of the highlight
  float glow = 0;   ///< the share of its colour that shows without light
  bool lit = true;  ///< otherwise its picture shows as it is
  bool casts_shadow = true;
  bool two_sided = false;  ///< otherwise faces that point away are not drawn
  bool takes_shadow = true;
  Pattern pattern = Pattern::None;
  bool fades = false;                      ///< to nothing, a unit from its mesh's origin
  std::shared_ptr<const Picture> picture;  ///< multiplies the colour
  std::optional<BumpMap> bump;

  bool operator==(const Material&) const = default;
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
  glm::vec4 orientation{0, 0, 0, 1};  ///< a quaternion, w last
  float marking = 0;  ///< the strength of the pattern that shows it turning; below 0, a pin
  float glow = 0;
};

struct Line {
  glm::vec3 from;
  glm::vec3 to;
  glm::vec4 color{1};
  float width = 1;  ///< in points
  float taper = 1;  ///< the share of that width at its end
};

/// Roughly, in points: a letter's width and a line's height.
inline constexpr Vec2 kLetterSize{6.6, 18};
inline double width_of_text(std::string_view words) {
  return kLetterSize.x * static_cast<double>(code_points(words).size());
}

/// A line of text on a patch of its own.
struct Label {
  Vec2 at;      ///< in pixels
  Vec2 anchor;  ///< the point of the patch that is there, from (0, 0) at its top left to (1, 1)
  std::string text;
  Color color;
  glm::vec4 patch{0};
  double size = 1;  ///< as a multiple of the usual
};

/// A point light that an object carries. It fades with distance and casts no shadow.
struct Lamp {
  Vec3 position;
  Color color;  ///< times its intensity
};

/// Meshes, then spheres.
struct Layer {
  std::vector<Batch> batches;
  std::vector<Impostor> spheres;  ///< from far to near, since their edges blend
};

inline constexpr std::size_t kMaxLamps = 8;

struct DrawList {
  Lens lens;
  Sphere extent;  ///< of what casts and takes shadows
  Lighting lighting;
  bool gamma = true;  ///< light adds up in linear units, not in the screen's
  Color background;
  double pixels_per_point = 1;
  bool is_soft = false;  ///< some of the light comes from the sky and the ground
  std::vector<Lamp> lamps;
  std::vector<Batch> backdrop;  ///< behind everything else, in order
  Layer opaque;
  Layer phantoms;                  ///< faint things that need no order and cast no shadow
  std::vector<Layer> translucent;  ///< from far to near
  std::vector<Line> lines;
  std::vector<Line> marks;    ///< lines that show through everything
  std::vector<Line> strokes;  ///< the same, given in pixels
  std::vector<Label> labels;
};

inline constexpr float kBallGloss = 0.45F;

inline glm::vec4 with_opacity(const Color& color, double opacity = 1) {
  return {glm::vec3(color), opacity};
}

}  // namespace carom
