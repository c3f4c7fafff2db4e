#include "core/base/words.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/view/frame_camera.hpp"
#include "core/view/framing.hpp"
#include "core/view/joint_figure.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

bool has_free_eye(const Workbench& bench) {
  return !has_fixed_eye(bench.scene());
}

/// Whatever is selected and has a place, as spheres in the world's frame.
std::vector<Sphere> selected_spheres(const Document& document) {
  Scene chosen = selected_fragment(document);
  const Scene& scene = document.scene();
  for (const std::size_t link : items_in(document.selection.parts(), "/links", scene.links.size()))
    for (const std::size_t end : ends_of(scene.links[link], scene))
      chosen.balls.edit().push_back(scene.balls[end]);
  chosen.joints = {};
  for (const std::size_t joint :
       items_in(document.selection.parts(), "/joints", scene.joints.size()))
    for (const Vec3& point : path_of(scene.joints[joint], scene))
      chosen.balls.edit().push_back(
          {{.position = point}, 10 * thickness_of(scene.joints[joint], scene)});
  for (const Force& force : chosen.forces)
    if (const std::optional<Vec3> centre = centre_of(force))
      chosen.balls.edit().push_back({{.position = *centre}, extent_of(scene).radius / 4});
  const bool has_a_place =
      object_count(chosen) + soft_count(chosen) > 0 ||
      std::ranges::any_of(chosen.planes, [](const Plane& plane) { return plane.size.has_value(); });
  chosen.box = {scene.box.size, Walls::None, scene.box.rotation};
  return contents_of(has_a_place ? chosen : scene);
}

void frame_selection(Workbench& bench) {
  constexpr double kShare = 0.6;
  stop_following(bench);
  bench.document().camera = in_rest_frame(
      framing(selected_spheres(bench.document()), in_world(bench.document().camera, bench.scene()),
              bench.tab().view_size, kShare),
      bench.scene());
}

Command axis_view(const std::string& name, std::string help, char32_t key, const Vec3& toward_eye) {
  return {"view-" + lower_case(name),
          name + " view",
          std::move(help),
          {with_ctrl(key)},
          [toward_eye](Workbench& bench) {
            Camera& camera = bench.document().camera;
            camera.eye = camera.target + distance(camera.eye, camera.target) * toward_eye;
            camera.roll = 0;
          },
          false,
          has_free_eye};
}

/// What a drag or the wheel does, a step at a time. A planar scene slides where another turns.
Command camera_step(std::string id, std::string_view label, const Vec2& way, double zoom = 1) {
  return {std::move(id),
          std::string(label),
          "Move the camera a step, as the mouse would.",
          {},
          [way, zoom](Workbench& bench) {
            constexpr double kTurn = 15;    // degrees
            constexpr double kSlide = 0.1;  // of the distance to the target
            take_camera(bench, camera_in_use(bench.scene(), bench.document().camera,
                                             bench.tab().view_size));
            Camera& camera = bench.document().camera;
            const Basis basis = basis_of(camera);
            const Vec3 shift = kSlide * distance(camera.eye, camera.target) *
                               (way.x * basis.right + way.y * basis.up);
            camera = zoomed(bench.scene().planar ? moved(camera, shift)
                                                 : orbited(camera, {kTurn * way.x, -kTurn * way.y}),
                            zoom);
          },
          true,
          has_free_eye};
}

}  // namespace

void take_camera(Workbench& bench, const Camera& shown) {
  if (bench.scene().look.follow) bench.document().camera = in_rest_frame(shown, bench.scene());
  stop_following(bench);
}

void stop_following(Workbench& bench) {
  if (bench.scene().look.follow)
    bench.edit({.edits = {Edit::set("/look/follow", false)}, .purpose = Purpose::Selecting});
}

std::vector<Command> camera_commands() {
  return {
      {"camera-home",
       "Reset camera",
       "Return to the view that the scene was opened with.",
       {{keys::function(9)}},
       [](Workbench& bench) {
         bench.document().camera = bench.scene().camera;
         bench.tab().follows_selection = false;
       }},
      {"camera-frame",
       "Frame all",
       "Move the camera until the whole scene is in view.",
       {with_shift(keys::function(9))},
       [](Workbench& bench) {
         bench.document().camera =
             framing(bench.scene(), bench.document().camera, bench.tab().view_size);
       },
       false,
       has_free_eye},
      {"camera-selection",
       "Frame selection",
       "Move the camera until the selection fills the view.",
       {with_ctrl('f')},
       frame_selection,
       false,
       [](const Workbench& bench) {
         return has_free_eye(bench) && !bench.document().selection.empty();
       }},
      {"camera-follow",
       "Follow selection",
       "Keep the selection in the middle of the view.",
       {with_ctrl('f', true)},
       [](Workbench& bench) {
         stop_following(bench);
         bench.tab().follows_selection = !bench.tab().follows_selection;
       },
       false,
       has_free_eye,
       [](const Workbench& bench) { return bench.tab().follows_selection; }},
      camera_step("camera-left", translatable("Camera left"), {-1, 0}),
      camera_step("camera-right", translatable("Camera right"), {1, 0}),
      camera_step("camera-up", translatable("Camera up"), {0, 1}),
      camera_step("camera-down", translatable("Camera down"), {0, -1}),
      camera_step("camera-in", translatable("Zoom in"), {}, 0.8),
      camera_step("camera-out", translatable("Zoom out"), {}, 1.25),
      axis_view("Front", "Look along −z, with x to the right.", '7', {0, 0, 1}),
      axis_view("Side", "Look along −x.", '8', {1, 0, 0}),
      axis_view("Top", "Look straight down, with x to the right.", '9', {0, 1, 1e-7}),
      {"orthographic",
       "Orthographic",
       "Draw without perspective.",
       {with_ctrl('o', true)},
       [](Workbench& bench) {
         bench.document().camera.orthographic = !bench.document().camera.orthographic;
       },
       false,
       has_free_eye,
       [](const Workbench& bench) { return bench.document().camera.orthographic; }},
  };
}

}  // namespace carom
