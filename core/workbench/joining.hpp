#pragma once

// Making joints with the mouse.

#include <optional>
#include <string>
#include <vector>

#include "core/scene/scene.hpp"
#include "core/view/camera.hpp"
#include "core/workbench/command.hpp"

namespace carom {

/// A click of a joint's tool, in the box's frame.
struct JointClick {
  ObjectRef object = kNoObject;  ///< none in empty space
  Ray ray;
  double pixel = 0;  ///< its width there, in m
  double grid = 0;   ///< that points keep to, in m, if above 0
};

/// A joint that is being made.
struct Joining {
  std::size_t kind = 0;
  std::optional<JointClick> first;
  std::vector<JointClick> pulleys;
};

/// Takes the first click, or makes and selects the joint at the second. With `is_pulley`, a rope is
/// led over that wheel or point instead, or a track through that point.
void click_to_join(Workbench& bench, const JointClick& click, bool is_pulley);

/// The points that have been clicked so far.
std::vector<Vec3> clicked_points(const Workbench& bench);

/// What the tool in use wants clicked next; empty if it needs no hint.
std::string tool_hint(const Workbench& bench);

/// One for each kind, with ids such as "tool-rod".
std::vector<Command> joint_commands();

}  // namespace carom
