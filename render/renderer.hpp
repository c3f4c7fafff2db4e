#pragma once

#include <memory>

#include "core/view/draw_list.hpp"
#include "render/surface.hpp"

namespace carom {

struct Quality {
  int samples = 4;  ///< for the edges of meshes; 0 draws straight to the surface
  int shadow_size = 1536;
  int shadow_taps = 5;  ///< along each side of the filter
};

/// The best quality, unless the current context draws in software.
Quality interactive_quality();
inline constexpr Quality kFastQuality{.samples = 0, .shadow_size = 768, .shadow_taps = 2};

/// Draws draw lists with OpenGL 3.3. Needs a current context for as long as it lives.
class Renderer {
 public:
  Renderer();
  ~Renderer();

  /// Fills the rectangle of the lens's size whose top left is at `corner`, and leaves the surface
  /// bound. Throws RunError.
  void draw(const DrawList& list, const Quality& quality, const RenderTarget& surface,
            const glm::ivec2& corner = {});

 private:
  class Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace carom
