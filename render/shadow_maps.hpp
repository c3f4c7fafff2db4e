#pragma once

#include "render/geometry_store.hpp"
#include "render/program.hpp"

namespace carom {

/// Whether the light is a bulb among the things that cast shadows, and so needs a map on each side.
bool needs_shadow_cube(const DrawList& list);

/// Depth as the light sees it.
class ShadowMaps {
 public:
  /// Leaves its own framebuffer bound.
  void draw(const DrawList& list, int size, GeometryStore& geometry, Programs& programs);
  void bind_to(const Program& program) const;

 private:
  void allocate(int size, int layers);

  GlTexture maps_;
  GlFramebuffer framebuffer_;
  int size_ = 0;
  double texel_size_ = 0;
  std::vector<glm::mat4> matrices_;
};

/// The unit vector along which a directional or spot light shines.
Vec3 beam_of(const Lighting& light);

}  // namespace carom
