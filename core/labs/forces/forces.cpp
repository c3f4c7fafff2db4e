#include <fmt/format.h>

#include "core/base/rotation.hpp"
#include "core/labs/shared_commands.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

constexpr double kGravityStep = 0.5;  // m/s²
constexpr double kDragStep = 0.1;     // 1/s
constexpr double kTipStep = 5;        // degrees
constexpr double kEyeStep = 0.08;     // radii of the scene

double tidy(double value) {
  return std::round(value * 1e9) / 1e9;
}

/// Balls fall straight through the centre, where an unsoftened field has no bound.
template <class Kind>
Kind softened() {
  constexpr double kSoftening = 0.1;  // m
  Kind field;
  field.softening = kSoftening;
  return field;
}

bool is_local(const Workbench& bench) {
  const auto* gravity = first_force<Gravity>(bench.scene());
  return gravity != nullptr && gravity->frame == GravityFrame::Local;
}

void switch_frame(Workbench& bench) {
  change_force(bench, "Local gravity", &Gravity::frame, "frame", Gravity(), [](GravityFrame frame) {
    return frame == GravityFrame::Global ? GravityFrame::Local : GravityFrame::Global;
  });
}

template <class Kind>
Command adjust(std::string id, const std::string& label, std::string help, char32_t key,
               double step) {
  const auto shifted = [step](double strength) { return std::max(0.0, tidy(strength + step)); };
  return {std::move(id),
          label,
          std::move(help),
          {{key}},
          [=](Workbench& bench) {
            change_force(bench, label, &Kind::strength, "strength", Kind(), shifted);
          },
          true};
}

/// `way` is to the right, up and forward, as the camera sees them.
Command move_eye(const std::string& name, char32_t key, const Vec3& way) {
  return {"eye-" + name,
          "View " + name,
          fmt::format("Move the viewpoint {}.", name),
          {{key}},
          [way](Workbench& bench) {
            Camera& camera = bench.document().camera;
            const Basis basis = basis_of(camera);
            camera = moved(camera, kEyeStep * extent_of(bench.scene()).radius *
                                       (Mat3(basis.right, basis.up, basis.forward) * way));
          },
          true};
}

/// Back and forward are about the box's own x, and left and right about the world's z.
Command turn_box(const std::string& name, char32_t key, const Vec3& axis) {
  return {"turn-" + name,
          "Turn " + name,
          fmt::format("Tip the box {} by 5°.", name),
          {{key}},
          [axis](Workbench& bench) {
            const Quat tip = from_angles(kTipStep * axis);
            const Quat pose = from_angles(bench.scene().box.rotation);
            const Vec3 angles = to_angles(axis.x != 0 ? pose * tip : tip * pose);
            bench.edit({"Turn the box",
                        {Edit::set("/box/rotation",
                                   Vec3(tidy(angles.x), tidy(angles.y), tidy(angles.z)))}});
          },
          true};
}

std::string forces_modes(const Workbench& bench) {
  const auto* gravity = first_force<Gravity>(bench.scene());
  return fmt::format("Gravity: {}{}", is_local(bench) ? "local" : "global",
                     gravity != nullptr && gravity->enabled ? "" : ", off");
}

}  // namespace

Lab forces_lab() {
  Lab lab{
      .about = {"forces", "Forces", "A box of balls with force generators."},
      .scene = "forces",
      .commands =
          {
              toggle_force_command<Gravity>("gravity", "Gravity", "Switch gravity on or off.",
                                            {'1'}),
              {"local",
               "Local gravity",
               "Pull toward the box's own floor, or the world's.",
               {{'2'}},
               switch_frame,
               false,
               {},
               is_local},
              toggle_force_command<Drag>("drag", "Air resistance",
                                         "Switch drag, the air's resistance, on or off.", {'3'}),
              toggle_force_command<Well>("well", "Well", "Switch the well at the centre on or off.",
                                         {'4'}, softened<Well>()),
              toggle_force_command<Source>("source", "Source",
                                           "Switch the source at the centre on or off.", {'5'},
                                           softened<Source>()),
              adjust<Gravity>("more-gravity", "More gravity", "Raise gravity by 0.5 m/s².", 't',
                              kGravityStep),
              adjust<Gravity>("less-gravity", "Less gravity", "Lower it, but not below 0.", 'g',
                              -kGravityStep),
              adjust<Drag>("more-drag", "More drag", "Raise drag, the air's resistance, by 0.1 /s.",
                           'y', kDragStep),
              adjust<Drag>("less-drag", "Less drag", "Lower it, but not below 0.", 'h', -kDragStep),
              add_ball_command({{keys::kSpace}}, {.radius = {0.07, 0.16}, .density = 200}),
              remove_ball_command({{'v'}}),
              turn_box("back", keys::kUp, {-1, 0, 0}),
              turn_box("forward", keys::kDown, {1, 0, 0}),
              turn_box("left", keys::kLeft, {0, 0, 1}),
              turn_box("right", keys::kRight, {0, 0, -1}),
              move_eye("up", 'r', {0, 1, 0}),
              move_eye("down", 'f', {0, -1, 0}),
              move_eye("forward", 'w', {0, 0, 1}),
              move_eye("backward", 's', {0, 0, -1}),
              move_eye("left", 'a', {-1, 0, 0}),
              move_eye("right", 'd', {1, 0, 0}),
              {"key-list", "Key list", "Show these keys.", {{'u'}}, posting(Request::Help)},
          },
      .modes = forces_modes};
  std::ranges::copy(add_body_commands(true), std::back_inserter(lab.commands));
  return lab;
}

}  // namespace carom
