#pragma once

#include "render/stills.hpp"
#include "ui/shell.hpp"

namespace carom {

/// Draws a document's frame, alone or inside the panels. Needs a current OpenGL context.
class Screen {
 public:
  void draw(const Frame& frame, Shell& shell, const Quality& quality, const RenderTarget& surface) {
    const Viewpoint viewpoint = shell.viewpoint();
    clear(surface, viewpoint.background);
    if (viewpoint.size.x >= 1 && viewpoint.size.y >= 1)
      renderer_.draw(artist_.draw(frame, viewpoint), quality, surface, shell.view_corner());
    shell.paint();
  }

  Picture picture_of(const Frame& frame, const Viewpoint& viewpoint) {
    return stills_.picture_of(frame, viewpoint);
  }

  /// Valid while this lives.
  Studio studio() {
    return {
        [this](const Frame& frame, const Viewpoint& viewpoint) {
          return picture_of(frame, viewpoint);
        },
        [this](const Picture& picture, unsigned reused) { return gallery_.keep(picture, reused); }};
  }

 private:
  // Each keeps what its last picture used, so stills have their own.
  Artist artist_;
  Renderer renderer_;
  Stills stills_;
  TextureShelf gallery_;
};

}  // namespace carom
