#pragma once

#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#elif defined(CAROM_GLAD_1)
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

#include <initializer_list>
#include <span>
#include <utility>

// OpenGL objects that delete themselves. The context must outlive them. The renderer keeps to what
// OpenGL 3.3 and WebGL 2 both have.

namespace carom {

#ifdef __EMSCRIPTEN__
inline constexpr const char* kShaderPreamble =
    "#version 300 es\nprecision highp float;\nprecision highp int;\n"
    "precision highp sampler2D;\nprecision highp sampler2DArrayShadow;\n";
inline constexpr GLenum kRendererName = 0x9246;  // of WEBGL_debug_renderer_info
#else
inline constexpr const char* kShaderPreamble = "#version 330 core\n";
inline constexpr GLenum kRendererName = GL_RENDERER;
#endif

enum class GlKind : unsigned char {
  Buffer,
  VertexArray,
  Texture,
  Framebuffer,
  Renderbuffer,
  Program
};

GLuint create_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint name);

template <GlKind Kind>
class GlObject {
 public:
  GlObject() : name_(create_gl_object(Kind)) {}
  ~GlObject() { delete_gl_object(Kind, name_); }
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using GlBuffer = GlObject<GlKind::Buffer>;
using GlVertexArray = GlObject<GlKind::VertexArray>;
using GlTexture = GlObject<GlKind::Texture>;
using GlFramebuffer = GlObject<GlKind::Framebuffer>;
using GlRenderbuffer = GlObject<GlKind::Renderbuffer>;

enum class Rate : bool { PerVertex, PerInstance };

/// Reads `buffer` as records of floats, in groups of these sizes, into the bound vertex array's
/// attributes from `first` on.
void lay_out(const GlBuffer& buffer, GLuint first, std::initializer_list<int> sizes, Rate rate);

template <class Record>
void upload(const GlBuffer& buffer, std::span<const Record> records,
            GLenum usage = GL_STREAM_DRAW) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size_bytes()), records.data(),
               usage);
}

inline void set_enabled(GLenum capability, bool enabled) {
  enabled ? glEnable(capability) : glDisable(capability);
}

}  // namespace carom
