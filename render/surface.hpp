#pragma once

#include <memory>

#include "core/base/vec.hpp"
#include "core/view/picture.hpp"

namespace carom {

using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

/// Finds the functions of the current context. Throws RunError if it is older than OpenGL 3.3.
void load_opengl(GlLoader loader);

/// Somewhere to draw: the window, or an Offscreen.
struct RenderTarget {
  unsigned framebuffer = 0;
  glm::ivec2 size;
};

/// Binds the surface, and fills it with one colour.
void clear(const RenderTarget& surface, const Vec3& color);

/// A surface in memory, with depth.
class Offscreen {
 public:
  /// Throws RunError if the driver cannot make one this large.
  explicit Offscreen(const glm::ivec2& size, int samples = 0);
  ~Offscreen();

  RenderTarget surface() const;
  Picture read() const;

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
  glm::ivec2 size_;
};

/// Textures for the panels to show.
class TextureShelf {
 public:
  TextureShelf() = default;
  ~TextureShelf();
  TextureShelf(const TextureShelf&) = delete;
  TextureShelf& operator=(const TextureShelf&) = delete;

  /// Returns the new texture's name.
  /// In a new texture, if `reused` is 0.
  unsigned keep(const Picture& picture, unsigned reused);

 private:
  std::vector<unsigned> names_;
};

}  // namespace carom
