#include <glm/ext/matrix_transform.hpp>

#include "core/view/canvas.hpp"
#include "core/view/mobile_graph.hpp"
#include "core/view/textures.hpp"

namespace carom {
namespace {

constexpr glm::vec4 kStringColor{0.55, 0.58, 0.65, 1};
constexpr glm::vec4 kChosenColor{0.96, 0.66, 0.1, 1};

Vec3 on_plate(const Mat4& pose, double x, double y) {
  return pose * glm::dvec4(Vec2(x, y) * kPlateHalf, 0, 1);
}

void draw_plate(const Mobile& mobile, int plate, const BumpMap& bump, const Canvas& canvas) {
  const Mat4 shift = glm::translate(Mat4(1), -canvas.list.lens.origin());
  const Mat4 pose = shift * world_pose(mobile, plate);
  std::shared_ptr<const Picture> picture = mobile.plates[plate].picture.contents;
  if (!picture)
    picture = canvas.caches.pictures.get("plate " + std::to_string(plate),
                                         [&] { return plate_picture(plate); });
  canvas.add(canvas.square(),
             {.casts_shadow = false, .two_sided = true, .picture = picture, .bump = bump},
             {glm::scale(pose, Vec3(2.0 * kPlateHalf, 1))});

  std::vector<Line>& lines = canvas.list.lines;
  const Vec3 hook = on_plate(pose, 0, 1);
  lines.push_back(
      {hook,
       Vec3(hook.x,
            plate == 0 ? hook.y + 10
                       : on_plate(shift * world_pose(mobile, parent_of(plate)), 0, -1).y,
            hook.z),
       kStringColor, 1.5});
  const std::array corners{on_plate(pose, -1, -1), on_plate(pose, 1, -1), on_plate(pose, 1, 1),
                           on_plate(pose, -1, 1)};
  const bool is_chosen = plate == mobile.selected;
  for (std::size_t i = 0; i < 4; ++i)
    lines.push_back({corners[i], corners[(i + 1) % 4], is_chosen ? kChosenColor : kStringColor,
                     is_chosen ? 3.0F : 1.0F});
}

}  // namespace

void draw_mobile(const Canvas& canvas) {
  const std::optional<Mobile>& mobile = canvas.scene.mobile;
  if (!mobile) return;
  BumpMap bump{.view = canvas.scene.look.plates};
  for (std::size_t i = 0; i < bump.slopes.size(); ++i)
    bump.slopes[i] =
        static_cast<float>(curve_slope(mobile->bump, 10.0 * static_cast<double>(i) + 5));
  for (int plate = 0; plate < plate_count(mobile->depth); ++plate)
    draw_plate(*mobile, plate, bump, canvas);
}

}  // namespace carom
