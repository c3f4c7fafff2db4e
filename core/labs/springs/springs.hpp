#pragma once

#include "core/workbench/workbench.hpp"

namespace carom {

/// What the Springs lab's keys remember.
struct SpringsModes {
  enum class Target : std::uint8_t { Eye, Light, Head, HeadVelocity };
  enum class Variable : std::uint8_t { TimeStep, Stiffness, Gravity, Drag, Light };

  Target target = Target::Eye;
  Variable variable = Variable::TimeStep;
};

/// The variable that + and − scale, and its value: "stiffness 15000 N/m".
std::string variable_text(const Workbench& bench);

std::vector<Command> springs_motion_commands();
std::vector<Command> springs_variable_commands();

inline std::size_t head_of(const Scene& scene) {
  return scene.head ? index_of(scene, *scene.head) : 0;
}
inline std::size_t tail_of(const Scene& scene) {
  return scene.tail ? index_of(scene, *scene.tail) : scene.balls.size() - 1;
}

}  // namespace carom
