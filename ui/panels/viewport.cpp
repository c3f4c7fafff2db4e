#include "ui/panels/viewport.hpp"

#include <fmt/core.h>

#include "core/geometry/rotation.hpp"
#include "core/labs/mobile.hpp"
#include "core/labs/shared_commands.hpp"
#include "core/scene/ids.hpp"
#include "core/view/framing.hpp"
#include "core/view/picking.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr double kDegreesPerPoint = 0.35;
constexpr double kZoomPerNotch = 0.9;
/// A grabbed ball trails the mouse by this many seconds, which smooths its steps.
constexpr double kGrabLag = 0.08;

bool is_over_lamp(const Ui& ui, const Lens& lens, const Vec2& mouse) {
  const std::optional<Vec2> lamp = lens.project(ui.scene().lighting.position);
  return shows_lamp(ui.scene()) && lamp && distance(*lamp, mouse) < ui.px(14);
}

Vec3 position_of(const Scene& scene, ObjectId id) {
  return *static_cast<const Vec3*>(
      find_value(view_of(scene), pointer_to(scene, id).value() + "/position")->data);
}

}  // namespace

Camera Viewport::shown_camera(const Ui& ui) const {
  Camera camera = camera_in_use(ui.scene(), ui.bench.document().camera, area_.size);
  const double held = ui.scene().look.follow ? glm::smoothstep(0.0, 1.0, hold_) : 0;
  camera.eye = mix(camera.eye, camera_at_press_.eye, held);
  camera.target = mix(camera.target, camera_at_press_.target, held);
  return camera;
}

Viewpoint Viewport::viewpoint(const Ui& ui) const {
  return {shown_camera(ui), area_.size, ui.scale, ui.palette.stage, ui.bench.tab().selected, true};
}

Lens Viewport::lens(const Ui& ui) const {
  return {shown_camera(ui), area_.size, extent_of(ui.scene())};
}

std::optional<PlateProbe> Viewport::plate_under_mouse(const Ui& ui) const {
  return ui.scene().mobile ? probe_plates(*ui.scene().mobile, lens(ui).ray_through(mouse()))
                           : std::nullopt;
}

void Viewport::show(Ui& ui, const Area& area) {
  area_ = area;
  begin_area("Viewport", area, 0, {0, 0});
  ImGui::InvisibleButton("Scene view", imgui::vec(max(area.size, 1.0)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool is_still = imgui::vec(ImGui::GetMouseDragDelta(0, ui.px(3))) == Vec2(0);
  if (ImGui::IsItemActivated())
    press(ui);
  else if (ImGui::IsItemActive() && (!is_still || !ImGui::IsMouseDown(0)))
    drag(ui);
  if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0) && is_still) click(ui);
  if (!ImGui::IsItemActive() && is_carrying_) let_go(ui);
  hold_ = ImGui::IsItemActive() && drag_ == Drag::Object
              ? 1
              : std::max(0.0, hold_ - 2.0 * ImGui::GetIO().DeltaTime);
  if (ImGui::IsItemHovered()) {
    if (is_over_lamp(ui, lens(ui), mouse())) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (const float notches = ImGui::GetIO().MouseWheel;
        notches != 0 && !has_fixed_eye(ui.scene())) {
      take_camera(ui);
      ui.bench.document().camera =
          zoomed(ui.bench.document().camera, std::pow(kZoomPerNotch, notches));
    }
    show_probe(ui);
  }
  if (has_curve_view(ui)) focus_frame(ui, area, !ui.bench.modes<MobileModes>().is_on_curve);
  ImGui::End();
}

/// Stops following, from where that had the camera.
void Viewport::take_camera(Ui& ui) const {
  ui.bench.document().camera = shown_camera(ui);
  stop_following(ui.bench);
}

void Viewport::press(Ui& ui) {
  const Scene& scene = ui.scene();
  const Lens view = lens(ui);
  camera_at_press_ = shown_camera(ui);
  mouse_at_press_ = mouse();
  grabbed_ = pick_object(scene, view, mouse()).value_or(kNoId);
  if (!ImGui::IsMouseDown(0) || ImGui::GetIO().KeyShift)
    std::tie(drag_, grip_) = std::pair(Drag::Pan, ui.bench.document().camera.target);
  else if (is_over_lamp(ui, view, mouse()))
    std::tie(drag_, grip_) = std::pair(Drag::Lamp, scene.lighting.position);
  else if (grabbed_ != kNoId)
    std::tie(drag_, grip_) = std::pair(
        Drag::Object, matrix_from_angles(scene.box.rotation) * position_of(scene, grabbed_));
  else
    drag_ = Drag::Orbit;
}

void Viewport::drag(Ui& ui) {
  const Vec2 delta = imgui::vec(ImGui::GetIO().MouseDelta);
  if (delta == Vec2(0)) return;
  const auto travel = [&](const Vec2& from) {
    const Lens view(camera_at_press_, area_.size, {});
    return view.unproject(mouse(), view.depth_of(grip_)) -
           view.unproject(from, view.depth_of(grip_));
  };
  if (drag_ == Drag::Lamp)
    return void(ui.submit(
        {"Move light", {Edit::set("/lighting/position", grip_ + travel(mouse_at_press_))}}));
  if (drag_ == Drag::Object)
    return carry(ui,
                 (grip_ + travel(mouse_at_press_)) * matrix_from_angles(ui.scene().box.rotation));
  if (has_fixed_eye(ui.scene())) return;
  if (drag_ == Drag::Pan) take_camera(ui);
  Camera& camera = ui.bench.document().camera;
  const Vec2 turn = -delta * (kDegreesPerPoint / ui.scale);
  camera = drag_ == Drag::Pan ? moved(camera, -travel(mouse() - delta))
                              : orbited(camera, {turn.x, turn.y});
}

void Viewport::click(Ui& ui) const {
  ui.bench.tab().selected = grabbed_;
  if (!ui.scene().mobile) return;
  const std::optional<PlateProbe> probe = plate_under_mouse(ui);
  if (probe) ui.inspected.reset();
  select_plate(ui.bench, probe ? probe->plate : ui.scene().mobile->selected);
}

// A running ball glides after the mouse, so that it pushes and pulls on the way. Anything else is
// put there, and at the very start that changes the start.
void Viewport::carry(Ui& ui, const Vec3& to) {
  const Scene& scene = ui.scene();
  const std::optional<std::string> pointer = pointer_to(scene, grabbed_);
  const std::optional<std::size_t> ball = index_of(scene.balls, grabbed_);
  if (!pointer) return;
  ui.bench.tab().selected = grabbed_;
  if (ball && ui.bench.tab().running) {
    is_carrying_ =
        ui.submit({"Drag", {}, {glide_edit({static_cast<int>(*ball), to, kGrabLag, true})}}) ||
        is_carrying_;
    return;
  }
  const std::vector<Edit> move{Edit::set(*pointer + "/position", to)};
  ui.submit(scene.time == 0 ? Change{"Drag", move} : Change{"Drag", {}, move});
  for (Notice& notice : ui.bench.take_notices())  // being stopped by a wall needs no remark
    if (notice.level == Notice::Level::Error || !notice.text.starts_with('/'))
      ui.bench.notify(notice.level, std::move(notice.text));
}

/// The ball goes on at the velocity of its glide, so it can be thrown.
void Viewport::let_go(Ui& ui) {
  is_carrying_ = false;
  const std::optional<Glide> glide = ui.scene().glide;
  if (!glide) return;
  const Ball& ball = ui.scene().balls[glide->ball];
  const Vec3 velocity =
      glide->seconds > 0 && !ball.locked ? (glide->to - ball.position) / glide->seconds : Vec3(0);
  ui.bench.edit({"Drag",
                 {},
                 {Edit::set("/glide", std::optional<Glide>()),
                  Edit::set(child_pointer("/balls", glide->ball) + "/velocity", velocity)},
                 true});
}

void Viewport::show_probe(const Ui& ui) const {
  const std::optional<PlateProbe> probe = plate_under_mouse(ui);
  if (!probe) return;
  const std::string lines =
      fmt::format("Plate {}\nu = {:.1f}     f(u) = {:.2f}\nN = {}\nL = {}\nN·L = {:.3f}",
                  probe->plate, probe->u, probe->height + 0.0, shown_vector(probe->normal),
                  shown_vector(probe->to_light), probe->brightness());
  const Vec2 corner = area_.corner + double{ui.px(18)};
  const Vec2 size = imgui::vec(ImGui::CalcTextSize(lines.c_str()));
  const double margin = ui.px(8);
  ImGui::GetWindowDrawList()->AddRectFilled(imgui::vec(corner - margin),
                                            imgui::vec(corner + size + margin),
                                            faded(ui.palette.panel, 0.9F), ui.px(6));
  draw_text(imgui::vec(corner), ui.palette.text, lines);
}

}  // namespace carom
