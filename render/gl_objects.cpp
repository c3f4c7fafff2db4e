#include "render/gl_objects.hpp"

#include <numeric>

namespace carom {

GLuint create_gl_object(GlKind kind) {
  GLuint name = 0;
  switch (kind) {
    case GlKind::Buffer:
      glGenBuffers(1, &name);
      break;
    case GlKind::VertexArray:
      glGenVertexArrays(1, &name);
      break;
    case GlKind::Texture:
      glGenTextures(1, &name);
      break;
    case GlKind::Framebuffer:
      glGenFramebuffers(1, &name);
      break;
    case GlKind::Renderbuffer:
      glGenRenderbuffers(1, &name);
      break;
    case GlKind::Program:
      name = glCreateProgram();
      break;
  }
  return name;
}

void delete_gl_object(GlKind kind, GLuint name) {
  switch (kind) {
    case GlKind::Buffer:
      return glDeleteBuffers(1, &name);
    case GlKind::VertexArray:
      return glDeleteVertexArrays(1, &name);
    case GlKind::Texture:
      return glDeleteTextures(1, &name);
    case GlKind::Framebuffer:
      return glDeleteFramebuffers(1, &name);
    case GlKind::Renderbuffer:
      return glDeleteRenderbuffers(1, &name);
    case GlKind::Program:
      return glDeleteProgram(name);
  }
}

void lay_out(const GlBuffer& buffer, GLuint first, std::initializer_list<int> sizes, Rate rate) {
  const auto stride =
      static_cast<GLsizei>(sizeof(float) * std::accumulate(sizes.begin(), sizes.end(), 0));
  std::size_t offset = 0;
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  for (const int size : sizes) {
    glEnableVertexAttribArray(first);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(first, size, GL_FLOAT, GL_FALSE, stride, start);
    glVertexAttribDivisor(first++, rate == Rate::PerInstance ? 1 : 0);
    offset += sizeof(float) * size;
  }
}

}  // namespace carom
