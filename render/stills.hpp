#pragma once

#include "core/view/artist.hpp"
#include "render/renderer.hpp"

namespace carom {

/// Takes pictures of frames, at the best quality. Needs a current OpenGL context.
class Stills {
 public:
  Picture picture_of(const Frame& frame, const Viewpoint& viewpoint) {
    const Offscreen target(viewpoint.size);
    renderer_.draw(artist_.draw(frame, viewpoint), Quality(), target.surface(), {});
    return target.read();
  }

 private:
  Artist artist_;
  Renderer renderer_;
};

}  // namespace carom
