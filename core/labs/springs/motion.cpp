#include <fmt/format.h>

#include "core/base/rotation.hpp"
#include "core/labs/shared_commands.hpp"
#include "core/labs/springs/springs.hpp"
#include "core/view/camera.hpp"
#include "core/workbench/editing.hpp"

namespace carom {
namespace {

using Target = SpringsModes::Target;

constexpr double kStride = 0.4;
constexpr double kLongStride = 2;
constexpr double kLookStep = 3;  // degrees

void move_head(Workbench& bench, const Vec3& shift, bool changes_velocity) {
  const Scene& scene = bench.scene();
  if (scene.balls.empty()) return;
  const std::size_t head = head_of(scene);
  const Ball& ball = scene.balls[head];
  if (changes_velocity && ball.locked)
    return bench.notify(Notice::Level::Warning,
                        {{},
                         Problem::Conflict,
                         "The head is locked, so it has no velocity to change",
                         "free it with h."});
  const Vec3 from = scene.glide && scene.glide->ball == ball.id ? scene.glide->to : ball.position;
  bench.edit({"Move the head",
              {},
              {changes_velocity
                   ? Edit::set(child_pointer("/balls", head) + "/velocity", ball.velocity + shift)
                   : glide_edit({ball.id, from + shift})}});
}

/// `way` is to the right, up and forward, by the eye's heading with the world's up.
void move_target(Workbench& bench, const Vec3& way) {
  Camera& camera = bench.document().camera;
  const Vec3 shift = (bench.is_shifted() ? kLongStride : kStride) *
                     (matrix_from_angles({0, heading_of(camera).yaw, 0}) * (way * Vec3(-1, 1, 1)));
  const Target target = bench.modes<SpringsModes>().target;
  if (target == Target::Light)
    return void(
        bench.edit({"Move light",
                    {Edit::set("/lighting/position", bench.scene().lighting.position + shift)}}));
  if (target != Target::Eye)
    return move_head(bench, shift * matrix_from_angles(bench.scene().box.rotation),
                     target == Target::HeadVelocity);
  camera = moved(camera, shift);
  stop_following(bench);
}

Command choose(Target target, std::string id, std::string label, std::string help, char32_t key) {
  return {
      std::move(id),
      std::move(label),
      std::move(help),
      {{key}},
      [target](Workbench& bench) {
        bench.tab().modes = SpringsModes{target, bench.modes<SpringsModes>().variable};
      },
      false,
      {},
      [target](const Workbench& bench) { return bench.modes<SpringsModes>().target == target; }};
}

Command move(const std::string& name, char32_t key, const Vec3& way) {
  return {"move-" + name,
          "Move " + name,
          fmt::format("Move it {} by 0.4, or 2 with Shift.", name),
          {{key}, with_shift(key)},
          [way](Workbench& bench) { move_target(bench, way); },
          true};
}

Command look(const std::string& name, char32_t key, Heading turn) {
  return {"look-" + name,
          "Look " + name,
          fmt::format("Turn the eye {}.", name),
          {{key}},
          [turn](Workbench& bench) {
            Camera& camera = bench.document().camera;
            camera = turned_to(
                camera, {heading_of(camera).yaw + turn.yaw, heading_of(camera).pitch + turn.pitch});
            stop_following(bench);
          },
          true};
}

}  // namespace

std::vector<Command> springs_motion_commands() {
  return {choose(Target::Eye, "pick-eye", "Eye", "The arrows move the eye.", 'e'),
          choose(Target::Light, "pick-light", "Light", "The arrows move the light.", 'l'),
          choose(Target::Head, "pick-head", "Head", "The arrows glide the head.", 'b'),
          choose(Target::HeadVelocity, "pick-velocity", "Head velocity",
                 "The arrows change the head's velocity.", 'B'),
          move("left", keys::kLeft, {-1, 0, 0}),
          move("right", keys::kRight, {1, 0, 0}),
          move("forward", keys::kUp, {0, 0, 1}),
          move("back", keys::kDown, {0, 0, -1}),
          move("up", keys::kPageUp, {0, 1, 0}),
          move("down", keys::kPageDown, {0, -1, 0}),
          look("up", keys::kHome, {0, kLookStep}),
          look("down", keys::kEnd, {0, -kLookStep}),
          look("left", keys::kDelete, {kLookStep, 0}),
          look("right", keys::kInsert, {-kLookStep, 0})};
}

}  // namespace carom
