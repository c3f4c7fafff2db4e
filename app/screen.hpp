#pragma once

#include "render/renderer.hpp"
#include "ui/shell.hpp"

namespace carom {

/// Draws a document's frame, alone or inside the panels. Needs a current OpenGL context.
class Screen {
 public:
  explicit Screen(const Quality& quality) : quality_(quality) {}

  void draw(const Frame& frame, const Viewpoint& viewpoint, const Surface& surface,
            const glm::ivec2& corner = {}) {
    if (viewpoint.size.x >= 1 && viewpoint.size.y >= 1)
      renderer_.draw(artist_.draw(frame, viewpoint), quality_, surface, corner);
  }

  void draw(const Frame& frame, Shell& shell, const Surface& surface) {
    const Viewpoint viewpoint = shell.viewpoint();
    clear(surface, viewpoint.background);
    draw(frame, viewpoint, surface, shell.view_corner());
    shell.paint();
  }

 private:
  Quality quality_;
  Artist artist_;
  Renderer renderer_;
};

}  // namespace carom
