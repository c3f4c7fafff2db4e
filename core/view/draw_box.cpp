#include "core/view/canvas.hpp"

namespace carom {
namespace {

/// At −x, +x, −y, +y, −z, +z. Muted, so that the balls stand out.
constexpr std::array<Color, 6> kWallColors{{{0.36, 0.66, 0.56},
                                            {0.86, 0.45, 0.40},
                                            {0.80, 0.76, 0.68},
                                            {0.72, 0.66, 0.86},
                                            {0.86, 0.72, 0.42},
                                            {0.44, 0.58, 0.80}}};
constexpr int kOpenWall = 4;

/// The axes of a wall as a unit square that faces into the box.
Mat3 wall_axes(const Vec3& size, int axis, double side) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  return {axis_vector(u, size[u]), axis_vector(v, -side * size[v]), axis_vector(axis, -side)};
}

/// Walls face inward, so those between the eye and the inside are culled.
void draw_walls(const Canvas& canvas) {
  const Look& look = canvas.scene.look;
  const Vec3& size = canvas.scene.box.size;
  const int squares = canvas.shading() == Shading::Gouraud ? look.wall_tessellation : 1;
  Batch walls{
      canvas.meshes.get("square " + std::to_string(squares), [&] { return square_mesh(squares); }),
      {.shading = canvas.shading(), .casts_shadow = false}};
  for (int wall = 0; wall < 6; ++wall) {
    if (wall == kOpenWall && look.walls == WallStyle::Open) continue;
    const int axis = wall / 2;
    const double side = wall % 2 == 0 ? -1 : 1;
    walls.instances.push_back(canvas.instance(wall_axes(size, axis, side),
                                              axis_vector(axis, side * size[axis] / 2),
                                              with_opacity(kWallColors[wall])));
  }
  canvas.list.batches.push_back(std::move(walls));
}

void draw_edges(const Canvas& canvas, const glm::vec4& color) {
  const Vec3 half = canvas.scene.box.size / 2.0;
  for (int axis = 0; axis < 3; ++axis) {
    for (int corner = 0; corner < 4; ++corner) {
      Vec3 end = half;
      if (corner % 2 == 1) end[(axis + 1) % 3] *= -1;
      if (corner / 2 == 1) end[(axis + 2) % 3] *= -1;
      canvas.add_line(end - axis_vector(axis, 2 * half[axis]), end, color, 1.5);
    }
  }
}

}  // namespace

void draw_box(const Canvas& canvas) {
  const Walls walls = canvas.scene.box.walls;
  if (walls == Walls::Solid) draw_walls(canvas);
  if (walls == Walls::Wrap) draw_edges(canvas, {0.5, 0.6, 0.75, 0.9});
  if (walls == Walls::Solid && !canvas.scene.look.handout)
    draw_edges(canvas, {0.24, 0.27, 0.33, 0.8});
}

}  // namespace carom
