#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/framing.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr FieldInfo kPosition{"", "Camera", "m", "Moves the camera without turning it."};
constexpr FieldInfo kYaw{"",           "Yaw",
                         "°",          "Turns the camera left and right. 0 looks along +z.",
                         Effect::Look, {-360, 360}};
constexpr FieldInfo kPitch{"",           "Pitch",  "°", "Turns the camera up and down.",
                           Effect::Look, {-90, 90}};
constexpr FieldInfo kOrbit{
    "",           "Orbit",    "°", "Carries the eye round the target: sideways, and up and down.",
    Effect::Look, {-360, 360}};
constexpr FieldInfo kDistance{
    "", "Distance", "m", "The distance from the eye to the target.", Effect::Look, {1e-6, 1e10}};

const FieldInfo& described(const Ui& ui, std::string_view pointer) {
  return *find_value(view_of(ui.scene()), pointer)->field;
}

Heading tidy(Heading heading) {
  return {std::round(heading.yaw * 1e9) / 1e9, std::round(heading.pitch * 1e9) / 1e9};
}

void flying_fields(Ui& ui, Camera& camera) {
  if (Vec3 eye = camera.eye; number_row(ui, kPosition, eye))
    camera = moved(camera, eye - camera.eye);
  Heading heading = tidy(heading_of(camera));
  const float each = (row_label(ui, "Yaw pitch roll") - 2 * ui.px(3)) / 3;
  const auto angle = [&](const FieldInfo& info, double& value) {
    return number_fields(ui, info, std::span(&value, 1), each, false, "");
  };
  if (angle(kYaw, heading.yaw)) camera = turned_to(camera, heading);
  ImGui::SameLine(0, ui.px(3));
  if (angle(kPitch, heading.pitch)) camera = turned_to(camera, heading);
  ImGui::SameLine(0, ui.px(3));
  angle(described(ui, "/camera/roll"), camera.roll);
}

void orbiting_fields(Ui& ui, Camera& camera) {
  if (Vec3 target = camera.target;
      number_row(ui, described(ui, "/camera/target"), target) && target != camera.eye)
    camera.target = target;
  const Heading heading = tidy(heading_of(camera));
  if (std::array angles{heading.yaw, -heading.pitch}; number_row(ui, kOrbit, angles))
    camera = orbited(camera, {angles[0] - heading.yaw, -angles[1] - heading.pitch});
  const double before = distance(camera.eye, camera.target);
  if (double reach = before; number_row(ui, kDistance, reach) && before > 0)
    camera = zoomed(camera, reach / before);
}

}  // namespace

void camera_pose_fields(Ui& ui) {
  ImGui::PushID("/camera");
  flying_fields(ui, ui.bench.document().camera);
  ImGui::PopID();
}

void camera_fields(Ui& ui) {
  if (has_fixed_eye(ui.scene()))
    return note(ui, "The mobile's eye is fixed. Switch on Free look to move it.");
  Camera& camera = ui.bench.document().camera;
  ImGui::PushID("/camera");
  flying_fields(ui, camera);
  orbiting_fields(ui, camera);
  number_row(ui, described(ui, "/camera/fov"), camera.fov);
  command_checkbox(ui, "orthographic");
  command_row(ui, {"camera-home", "camera-frame"});
  ImGui::PopID();
}

}  // namespace carom
