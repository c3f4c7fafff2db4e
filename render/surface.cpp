#include "render/surface.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "render/gl_objects.hpp"

namespace carom {
namespace {

void attach(const GlRenderbuffer& buffer, GLenum attachment, GLenum format, const glm::ivec2& size,
            int samples) {
  glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
}

}  // namespace

#ifndef __EMSCRIPTEN__
void load_opengl(GlLoader loader) {
#ifdef CAROM_GLAD_1
  const int version =
      gladLoadGLLoader(reinterpret_cast<GLADloadproc>(reinterpret_cast<GlFunction>(loader)));
#else
  const int version = gladLoadGL(loader);
#endif
  if (version == 0 || GLAD_GL_VERSION_3_3 == 0)
    throw RunError({}, Problem::System, "Carom needs OpenGL 3.3",
                   "update the graphics driver, or install Mesa");
}

#endif

void clear(const RenderTarget& surface, const Vec3& color) {
  const glm::vec3 rgb = color;
  glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
  glClearColor(rgb.r, rgb.g, rgb.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

struct Offscreen::Buffers {
  GlFramebuffer framebuffer;
  GlRenderbuffer color;
  GlRenderbuffer depth;
};

Offscreen::Offscreen(const glm::ivec2& size, int samples)
    : buffers_(std::make_unique<Buffers>()), size_(size) {
  glBindFramebuffer(GL_FRAMEBUFFER, buffers_->framebuffer.name());
  attach(buffers_->color, GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
  attach(buffers_->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw RunError({}, Problem::System,
                   fmt::format("the graphics driver cannot draw {}×{} pixels", size.x, size.y),
                   "use a smaller size");
}

Offscreen::~Offscreen() = default;

RenderTarget Offscreen::surface() const {
  return {buffers_->framebuffer.name(), size_};
}

Picture Offscreen::read() const {
  Picture picture(size_.x, size_.y);
  glBindFramebuffer(GL_FRAMEBUFFER, buffers_->framebuffer.name());
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.bytes.data());
  for (int row = 0; row < size_.y / 2; ++row)
    std::swap_ranges(picture.pixel(0, row), picture.pixel(0, row + 1),
                     picture.pixel(0, size_.y - 1 - row));
  for (std::size_t alpha = 3; alpha < picture.bytes.size(); alpha += 4) picture.bytes[alpha] = 255;
  return picture;
}

TextureShelf::~TextureShelf() {
  for (const unsigned name : names_) delete_gl_object(GlKind::Texture, name);
}

unsigned TextureShelf::keep(const Picture& picture, unsigned reused) {
  const unsigned name =
      reused != 0 ? reused : names_.emplace_back(create_gl_object(GlKind::Texture));
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, picture.bytes.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  return name;
}

}  // namespace carom
