#include "render/program.hpp"

#include <fmt/format.h>

#include <array>

#include "core/base/diagnostic.hpp"
#include "core/base/embedded.hpp"

namespace carom {

std::span<const EmbeddedFile> shader_files();
namespace {

void attach(GLuint program, GLenum stage, const std::string& shader, const std::string& defines) {
  const std::string source = fmt::format("{}#define {}\n{}{}\n{}", kShaderPreamble,
                                         stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", defines,
                                         find_file(shader_files(), "common.glsl").value(),
                                         find_file(shader_files(), shader + ".glsl").value());
  const char* text = source.c_str();
  const GLuint name = glCreateShader(stage);
  glShaderSource(name, 1, &text, nullptr);
  glCompileShader(name);
  glAttachShader(program, name);
  GLint compiled = 0;
  std::array<char, 2000> log{};
  glGetShaderiv(name, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(name, log.size(), nullptr, log.data());
  glDeleteShader(name);
  if (compiled == 0)
    throw RunError(
        {}, Problem::System,
        fmt::format("the graphics driver cannot compile {}.glsl: {}", shader, log.data()));
}

}  // namespace

Program::Program(const std::string& shader, const std::string& defines) {
  attach(program_.name(), GL_VERTEX_SHADER, shader, defines);
  attach(program_.name(), GL_FRAGMENT_SHADER, shader, defines);
  glLinkProgram(program_.name());
  GLint linked = 0;
  std::array<char, 2000> log{};
  glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program_.name(), log.size(), nullptr, log.data());
  if (linked == 0)
    throw RunError({}, Problem::System,
                   fmt::format("the graphics driver cannot link {}.glsl: {}", shader, log.data()));
}

const Program& Programs::use(const std::string& shader, const std::string& defines) {
  const Program& program = compiled_.try_emplace(shader + defines, shader, defines).first->second;
  program.use();
  return program;
}

}  // namespace carom
