#include "ui/panels/viewport.hpp"

#include <fmt/format.h>

#include <tuple>

#include "core/base/rotation.hpp"
#include "core/check/comparison.hpp"
#include "core/view/frame_camera.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/soft_editing.hpp"
#include "ui/lab_view.hpp"
#include "ui/panels/carrying.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr double kDegreesPerPoint = 0.35;

/// Lessons are framed for a wide view, and a narrower one must still show all of that.
double fov_keeping_width(double fov, const Vec2& size) {
  constexpr double kFramedAspect = 1.55;
  const double widening = std::clamp(kFramedAspect * size.y / size.x, 1.0, 4.0);
  return 2 * std::atan(widening * std::tan(fov * kDegree / 2)) / kDegree;
}

bool is_over_lamp(const Ui& ui, const Lens& lens, const Vec2& mouse) {
  const std::optional<Vec2> lamp = lens.project(ui.scene().lighting.position);
  return shows_lamp(ui.scene()) && lamp && distance(*lamp, mouse) < ui.px(14);
}

/// The Link tool joins the ball that is selected to the one clicked, which then takes its place.
void link_to(Ui& ui, ObjectRef clicked) {
  const std::optional<std::size_t> from = index_in<Ball>(ui.scene(), ui.selection().primary());
  const std::optional<std::size_t> to = index_in<Ball>(ui.scene(), clicked);
  if (clicked != kNoObject && !to) return ui.bench.inform("Links join balls, not bodies.");
  if (from && to && from != to) toggle_link(ui.bench, ui.selection().primary(), clicked);
  ui.selection().select(from == to ? kNoObject : clicked);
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
  const Explanation& explanation = ui.explanation;
  return {shown_camera(ui),
          area_.size,
          ui.scale,
          ui.palette.stage,
          ui.selection().ids(),
          true,
          &ui.bench.document().history(),
          explanation.forecast ? &*explanation.forecast : nullptr,
          explanation.picked,
          explanation.frame != nullptr,
          ui.bench.tab().comparison ? ghosts_at(*ui.bench.tab().comparison, ui.scene())
                                    : std::vector<Ghost>(),
          ui.bench.tab().lab->style,
          {ui.selection().parts().begin(), ui.selection().parts().end()},
          !ui.bench.hides_results(),
          visible_.corner.x - area_.corner.x,
          ui.bench.document().last_run(),
          nullptr,
          ui.bench.document().overlapping(),
          ui.bench.document().overlapping_soft_bodies(),
          false,
          ui.language.decimal_mark()};
}

Lens Viewport::lens(const Ui& ui) const {
  return {shown_camera(ui), area_.size, extent_of(ui.scene())};
}

std::optional<PlateProbe> Viewport::plate_under_mouse(const Ui& ui) const {
  return ui.scene().mobile ? probe_plates(*ui.scene().mobile, lens(ui).ray_through(mouse()))
                           : std::nullopt;
}

void Viewport::show(Ui& ui, const Area& area, double covered) {
  area_ = {area.corner - Vec2(std::floor(covered / 2), 0), area.size + Vec2(covered, 0)};
  visible_ = area;
  ui.bench.tab().view_size = max(area_.size, 1.0);
  if (ui.bench.shows_lesson())
    ui.bench.document().camera.fov =
        fov_keeping_width(ui.bench.original().camera.fov, ui.bench.tab().view_size);
  is_moving_camera_ = false;
  begin_area("Viewport", area, 0, {0, 0}, kNoScrolling | ImGuiWindowFlags_NoNavInputs);
  ImGui::InvisibleButton("Scene view", imgui::vec(max(area.size, 1.0)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool is_still = imgui::vec(ImGui::GetMouseDragDelta(0, ui.px(3))) == Vec2(0) &&
                        imgui::vec(ImGui::GetMouseDragDelta(1, ui.px(3))) == Vec2(0);
  if (!ui.bench.tab().comparison && !ui.bench.shows_lesson()) handles_.show(ui, sight(ui));
  const std::optional<InstrumentHandle> handle = show_instrument_handles(ui, sight(ui));
  if (ImGui::IsItemActivated()) instrument_handle_ = handle;
  if (ImGui::IsItemActivated())
    press(ui);
  else if (ImGui::IsItemActive() && (!is_still || ImGui::IsMouseDown(2)))
    drag(ui);
  if (ImGui::IsItemDeactivated() || (is_carrying_ && !ImGui::IsItemActive())) release(ui, is_still);
  hold_ = ImGui::IsItemActive() && (drag_ == Drag::Object || drag_ == Drag::Handle)
              ? 1
              : std::max(0.0, hold_ - 2.0 * ImGui::GetIO().DeltaTime);
  if (ImGui::IsItemHovered()) hover(ui);
  if (const LabView lab = lab_view(ui); lab.overlay != nullptr) lab.overlay(ui, area);
  show_modes(ui);
  popup(ui, "Selection", selection_items);
  ImGui::End();
}

void Viewport::show_modes(const Ui& ui) const {
  constexpr double kEchoSeconds = 2.5;
  const Lab& lab = *ui.bench.tab().lab;
  const std::string modes = lab.modes && !ui.is_presenting ? lab.modes(ui.bench) : "";
  const std::string hint = tool_hint(ui.bench);
  Vec2 corner = visible_.corner + Vec2(ui.px(16), ui.px(visible_.size.x < ui.px(600) ? 50 : 14));
  ImGui::PushFont(ui.fonts.small);
  if (!modes.empty()) corner.x += draw_label(ui, corner, modes, ui.palette.dim).x + ui.px(4);
  if (!hint.empty()) corner.x += draw_label(ui, corner, hint, ui.palette.warning).x + ui.px(4);
  if (ui.bench.document().overlap_count() > 0 && hint.empty())
    corner.x +=
        draw_label(ui, corner, "Start will move the overlapping objects clear", ui.palette.error)
            .x +
        ui.px(4);
  if (ImGui::GetTime() - echo.time < kEchoSeconds)
    draw_label(ui, corner, echo.text, ui.palette.accent);
  ImGui::PopFont();
}

void Viewport::hover(Ui& ui) const {
  if (is_over_lamp(ui, lens(ui), mouse())) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (const float notches = ImGui::GetIO().MouseWheel; notches != 0 && !has_fixed_eye(ui.scene())) {
    take_camera(ui.bench, shown_camera(ui));
    ui.bench.document().camera =
        zoomed(ui.bench.document().camera, std::pow(Wheel::kZoomPerNotch, notches));
  }
  show_probe(ui);
  show_tether(ui);
}

/// From what has been clicked to the mouse, while a link or a joint is being made.
void Viewport::show_tether(const Ui& ui) const {
  std::vector<Vec3> points = clicked_points(ui.bench);
  if (const std::optional<std::size_t> ball = index_in<Ball>(ui.scene(), ui.selection().primary());
      ball && ui.bench.tab().tool == Tool::Link)
    points.push_back(ui.scene().balls[*ball].position);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  ImVec2 to = ImGui::GetMousePos();
  for (std::size_t i = points.size(); i-- > 0;) {
    const std::optional<Vec2> from = sight(ui).project(points[i]);
    if (!from) return;
    canvas.AddLine(imgui::vec(*from), std::exchange(to, imgui::vec(*from)), ui.palette.warning,
                   ui.px(2));
    canvas.AddCircleFilled(to, ui.px(4), ui.palette.warning);
  }
}

void Viewport::join(Ui& ui) const {
  const Sight view = sight(ui);
  click_to_join(ui.bench,
                {pick_object(ui.scene(), view.lens, mouse_at_press_),
                 view.ray_through(mouse_at_press_ + area_.corner),
                 ui.scale * view.lens.pixel_at(view.lens.focus()),
                 ui.bench.tab().snaps ? grid_spacing(view.lens, ui.scale) : 0},
                drag_ == Drag::Pan);
}

/// A ramp or a well that is selected is dragged as an object is. Otherwise a drag on it orbits.
bool Viewport::take_selected_part(const Ui& ui) {
  if (picked_.part.empty() || picked_.is_backdrop || !ui.selection().contains(picked_.part) ||
      ui.bench.shows_lesson())
    return false;
  const std::optional<Vec3> pivot =
      ui.bench.tab().tool == Tool::Move ? pivot_of(ui, sight(ui)) : std::nullopt;
  if (pivot) handles_.press_body(ui, sight(ui), *pivot);
  return pivot.has_value();
}

void Viewport::press(Ui& ui) {
  const Scene& scene = ui.scene();
  const Lens view = lens(ui);
  camera_at_press_ = shown_camera(ui);
  mouse_at_press_ = mouse();
  picked_ =
      is_over_lamp(ui, view, mouse()) ? Pick{.part = "/lighting"} : pick(scene, view, mouse());
  has_moved_ = false;
  if (!ImGui::IsMouseDown(0) || ImGui::GetIO().KeyShift)
    drag_ = Drag::Pan;
  else if (ImGui::GetIO().KeyCtrl)
    drag_ = Drag::Lasso;
  else if (instrument_handle_)
    drag_ = Drag::Measuring;
  else if (handles_.press(ui, sight(ui)) || take_selected_part(ui))
    drag_ = Drag::Handle;
  else if (is_over_lamp(ui, view, mouse()))
    std::tie(drag_, grabbed_point_) = std::pair(Drag::Lamp, scene.lighting.position);
  else if (picked_.object != kNoObject && !ui.bench.shows_lesson())  // its sliders place things
    std::tie(drag_, grabbed_point_) =
        std::pair(Drag::Object, matrix_from_angles(scene.box.rotation) *
                                    object_at(scene, *object_with(scene, picked_.object)).position);
  else if (picked_.vertex && !ui.bench.shows_lesson() && ui.bench.tab().tool != Tool::Pin)
    std::tie(drag_, grabbed_point_) = std::pair(
        Drag::Object,
        matrix_from_angles(scene.box.rotation) *
            positions_of(soft_at(scene, *soft_with_pointer(scene, picked_.part)))[*picked_.vertex]);
  else if (scene.planar && camera_at_press_.orthographic)
    drag_ = Drag::Slide;
  else
    drag_ = Drag::Orbit;
}

void Viewport::drag(Ui& ui) {
  const Vec2 delta = imgui::vec(ImGui::GetIO().MouseDelta);
  if (drag_ == Drag::Lasso) {
    ImGui::GetWindowDrawList()->AddRectFilled(imgui::vec(area_.corner + mouse_at_press_),
                                              ImGui::GetMousePos(),
                                              faded(ui.palette.accent, 0.25F));
    ui.selection() = Selection(objects_within(ui.scene(), lens(ui), mouse_at_press_, mouse()));
    return;
  }
  const bool is_steering = is_carrying_ && !ui.scene().glide && !picked_.vertex &&
                           ui.bench.tab().running;  // a body needs it at every frame
  if (delta == Vec2(0) && !is_steering) return;
  if (drag_ == Drag::Handle) return handles_.drag(ui);
  if (drag_ == Drag::Measuring) return drag_instrument(ui, sight(ui), *instrument_handle_);
  const auto travel = [&](const Vec2& from) {
    const Lens view(camera_at_press_, area_.size, {});
    return view.unproject(mouse(), view.depth_of(grabbed_point_)) -
           view.unproject(from, view.depth_of(grabbed_point_));
  };
  if (drag_ == Drag::Lamp)
    return void(
        ui.submit({"Move light",
                   {Edit::set("/lighting/position", grabbed_point_ + travel(mouse_at_press_))}}));
  if (drag_ == Drag::Object) return drag_object(ui, travel(mouse_at_press_));
  if (has_fixed_eye(ui.scene())) return;
  const bool pans = drag_ != Drag::Orbit;
  if (pans) take_camera(ui.bench, shown_camera(ui));
  if (pans) ui.bench.tab().follows_selection = false;
  is_moving_camera_ = true;
  Camera& camera = ui.bench.document().camera;
  const Vec2 turn = -delta * (kDegreesPerPoint / ui.scale);
  const Lens own(camera, area_.size, {});  // in the rest frame, as the camera is
  const double depth = own.depth_of(camera.target);
  camera =
      pans ? moved(camera, own.unproject(mouse() - delta, depth) - own.unproject(mouse(), depth))
           : orbited(camera, {turn.x, turn.y});
}

void Viewport::select_picked(Ui& ui) const {
  ui.selection() = picked_.part.empty() ? Selection() : Selection::of_parts({picked_.part});
  if (picked_.object != kNoObject) ui.selection().select(picked_.object);
}

void Viewport::offer_menu(Ui& ui) const {
  if (has_fixed_eye(ui.scene()) || ui.bench.shows_lesson()) return;
  if (!ui.selection().contains(picked_.object) && !ui.selection().contains(picked_.part))
    select_picked(ui);
  ImGui::OpenPopup("Selection");
}

/// A click on a wall or a floor lets go of the selection first, as one on nothing does.
void Viewport::click(Ui& ui) const {
  if (ui.bench.tab().tool == Tool::Link) return link_to(ui, picked_.object);
  if (ui.bench.tab().tool == Tool::Join) return join(ui);
  if (const std::optional<std::size_t> soft = soft_with_pointer(ui.scene(), picked_.part);
      soft && ui.bench.tab().tool == Tool::Pin)
    return toggle_pin(ui.bench, *soft, *picked_.vertex);
  if (drag_ == Drag::Lasso || drag_ == Drag::Pan)
    return picked_.part.empty() || picked_.is_backdrop ? ui.selection().toggle(picked_.object)
                                                       : ui.selection().toggle(picked_.part);
  if (drag_ == Drag::Handle && picked_.object == kNoObject) return;
  if (picked_.is_backdrop && has_selection(ui))
    ui.selection() = {};
  else
    select_picked(ui);
  if (!ui.scene().mobile) return;
  const std::optional<PlateProbe> probe = plate_under_mouse(ui);
  if (probe) ui.selection() = {};
  select_plate(ui.bench, probe ? probe->plate : ui.scene().mobile->selected);
}

void Viewport::drag_object(Ui& ui, const Vec3& travel) {
  const Mat3 to_world = matrix_from_angles(ui.scene().box.rotation);
  if (!std::exchange(has_moved_, true)) {
    if (!ui.selection().contains(picked_.object) && !ui.selection().contains(picked_.part))
      select_picked(ui);
    if (!ui.bench.tab().running)
      handles_.press_body(
          ui, {Lens(camera_at_press_, area_.size, {}), area_.corner, to_world, ui.scene().planar},
          grabbed_point_ * to_world);
  }
  const Vec3 to = (grabbed_point_ + travel) * to_world;
  if (ui.bench.tab().running)
    is_carrying_ = (picked_.vertex ? pull(ui, picked_.part, *picked_.vertex, to)
                                   : carry(ui, picked_.object, to)) ||
                   is_carrying_;
  else
    handles_.drag(ui);
}

void Viewport::release(Ui& ui, bool is_still) {
  handles_.release();
  if (std::exchange(is_carrying_, false)) let_go(ui);
  if (ImGui::IsMouseReleased(0) && is_still) click(ui);
  if (ImGui::IsMouseReleased(1) && is_still) offer_menu(ui);
}

void Viewport::show_probe(const Ui& ui) const {
  const std::optional<PlateProbe> probe = plate_under_mouse(ui);
  if (!probe) return;
  const std::string lines =
      fmt::format("Plate {}\nu = {:.1f}     f(u) = {:.2f}\nN = {}\nL = {}\nN·L = {:.3f}",
                  probe->plate, probe->u, probe->height + 0.0, shown_vector(probe->normal),
                  shown_vector(probe->to_light), probe->brightness());
  draw_label(ui, visible_.corner + Vec2(ui.px(16), ui.px(visible_.size.x < ui.px(600) ? 82 : 46)),
             lines);
}

}  // namespace carom
