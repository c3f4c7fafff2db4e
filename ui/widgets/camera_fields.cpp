#include "core/scene/pointer.hpp"
#include "core/view/camera.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr FieldInfo kPosition{"", "Position", "m", "Moves the camera without turning it."};
constexpr FieldInfo kYaw{"",           "Yaw",
                         "°",          "Turns the camera left and right. 0 looks along +z.",
                         Effect::Look, {-360, 360}};
constexpr FieldInfo kPitch{"",           "Pitch",  "°", "Turns the camera up and down.",
                           Effect::Look, {-90, 90}};
constexpr FieldInfo kOrbit{
    "",           "Orbit",    "°", "Carries the eye round the target: sideways, and up and down.",
    Effect::Look, {-360, 360}};
constexpr FieldInfo kDistance{"",           "Distance",  "m", "From the eye to the target.",
                              Effect::Look, {1e-6, 1e10}};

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
  if (number_row(ui, kYaw, heading.yaw)) camera = turned_to(camera, heading);
  if (number_row(ui, kPitch, heading.pitch)) camera = turned_to(camera, heading);
  number_row(ui, described(ui, "/camera/roll"), camera.roll);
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

void camera_fields(Ui& ui) {
  Camera& camera = ui.bench.document().camera;
  ImGui::PushID("/camera");
  flying_fields(ui, camera);
  orbiting_fields(ui, camera);
  number_row(ui, described(ui, "/camera/fov"), camera.fov);
  command_row(ui, {"camera-home", "camera-frame"});
  ImGui::PopID();
}

}  // namespace carom
