#pragma once

#include <map>
#include <string>

#include "core/view/camera.hpp"
#include "render/gl_objects.hpp"

namespace carom {

/// A linked pair of shaders. One .glsl file holds both stages, and follows common.glsl.
class Program {
 public:
  /// Throws RunError if the driver refuses it.
  Program(const std::string& shader, const std::string& defines);

  void use() const { glUseProgram(program_.name()); }

  // These act on the program in use, and skip a uniform that it lacks.
  void set(const char* name, int value) const { glUniform1i(location(name), value); }
  void set(const char* name, double value) const {
    glUniform1f(location(name), static_cast<float>(value));
  }
  void set(const char* name, const Vec2& value) const {
    glUniform2fv(location(name), 1, &glm::vec2(value)[0]);
  }
  void set(const char* name, const Vec3& value) const {
    glUniform3fv(location(name), 1, &glm::vec3(value)[0]);
  }
  void set(const char* name, std::span<const float> values) const {
    glUniform1fv(location(name), static_cast<GLsizei>(values.size()), values.data());
  }
  void set(const char* name, std::span<const glm::mat4> values) const {
    glUniformMatrix4fv(location(name), static_cast<GLsizei>(values.size()), GL_FALSE,
                       &values[0][0][0]);
  }

 private:
  GLint location(const char* name) const { return glGetUniformLocation(program_.name(), name); }

  GlObject<GlKind::Program> program_;
};

/// Compiles each variant of a shader when it is first needed. Variants are used where branches
/// would do, because a software renderer pays for both sides of a branch.
class Programs {
 public:
  const Program& use(const std::string& shader, const std::string& defines);

 private:
  std::map<std::string, Program> compiled_;
};

}  // namespace carom
