#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"
#include "core/view/textures.hpp"

namespace carom {
namespace {

/// At −x, +x, −y, +y, −z, +z. Muted, so that the balls stand out.
constexpr std::array<Color, 6> kWallColors{{{0.36, 0.66, 0.56},
                                            {0.86, 0.45, 0.40},
                                            {0.80, 0.76, 0.68},
                                            {0.72, 0.66, 0.86},
                                            {0.60, 0.68, 0.76},
                                            {0.44, 0.58, 0.80}}};
constexpr int kFloorWall = 2;
constexpr int kOpenWall = 4;

/// The axes of a wall as a unit square that faces into the box.
Mat3 wall_axes(const Vec3& size, int axis, double side) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  return {axis_vector(u, size[u]), axis_vector(v, -side * size[v]), axis_vector(axis, -side)};
}

Instance wall_instance(const Canvas& canvas, int wall, const Color& color) {
  const Vec3& size = canvas.scene.box.size;
  const int axis = wall / 2;
  const double side = wall % 2 * 2 - 1;
  return canvas.instance(wall_axes(size, axis, side), axis_vector(axis, side * size[axis] / 2),
                         with_opacity(color));
}

/// Walls face inward, so those between the eye and the inside are culled.
void draw_walls(const Canvas& canvas) {
  const Look& look = canvas.scene.look;
  const int squares = canvas.shading() == Shading::Gouraud ? look.wall_tessellation : 1;
  Batch walls{canvas.square(squares), {.shading = canvas.shading(), .casts_shadow = false}};
  for (int wall = 0; wall < 6; ++wall)
    if (const std::optional<Color> color = wall_color(look, wall))
      walls.instances.push_back(wall_instance(canvas, wall, *color));
  canvas.list.opaque.batches.push_back(std::move(walls));
}

/// They are a backdrop, so they are plain and nothing shadows them.
void draw_studio_walls(const Canvas& canvas) {
  Batch walls{
      canvas.square(),
      {.shading = Shading::Gouraud, .glow = 0.6F, .casts_shadow = false, .takes_shadow = false}};
  for (int wall = 0; wall < 6; ++wall)
    if (wall != kFloorWall)
      walls.instances.push_back(wall_instance(canvas, wall, canvas.inks.wall));
  canvas.list.opaque.batches.push_back(std::move(walls));
  draw_floor(canvas);
}

/// The box is convex, so each wall is either behind everything in it or in front of everything.
void draw_glass(const Canvas& canvas) {
  const Vec3& size = canvas.scene.box.size;
  const Vec3 eye = canvas.eye();
  Material glass{.glow = 0.7F,
                 .casts_shadow = false,
                 .two_sided = true,
                 .picture = canvas.caches.pictures.get("flare", flare_picture)};
  for (int wall = 0; wall < 6; ++wall) {
    const int axis = wall / 2;
    const Vec3 out = axis_vector(axis, wall % 2 * 2 - 1);
    const Vec3 up = axis == 1 ? Vec3(0, 0, 1) : Vec3(0, 1, 0);
    const bool is_near = dot(eye, out) > size[axis] / 2;
    // Light and shadow hardly show on any pane but the floor, and cost a software renderer dear.
    glass.lit = glass.takes_shadow = !is_near && wall == kFloorWall;
    const Batch pane{canvas.square(),
                     glass,
                     {canvas.instance({cross(up, out) * size, up * size, out}, out * size / 2.0,
                                      {1, 1, 1, is_near ? 0.14 : 0.58})}};
    if (is_near)
      canvas.pending.translucents.push_back({canvas.place(eye), pane});
    else
      canvas.list.backdrop.push_back(pane);
  }
}

void draw_edges(const Canvas& canvas, const glm::vec4& color) {
  const Vec3 half = canvas.scene.box.size / 2.0;
  for (int axis = 0; axis < 3; ++axis) {
    for (int corner = 0; corner < 4; ++corner) {
      Vec3 end = half;
      if (corner % 2 == 1) end[(axis + 1) % 3] *= -1;
      if (corner / 2 == 1) end[(axis + 2) % 3] *= -1;
      const Vec3 beyond = (canvas.eye() - end) * sign(end);
      const bool is_in_front = beyond[(axis + 1) % 3] > 0 && beyond[(axis + 2) % 3] > 0;
      const bool is_selected = canvas.is_selected("/box");
      canvas.add_line(
          end - axis_vector(axis, 2 * half[axis]), end,
          is_selected ? canvas.inks.selection : color * glm::vec4(1, 1, 1, is_in_front ? 0.4 : 1),
          is_selected ? 2.5F : 1.25F);
    }
  }
}

/// Hides what lies outside a flat world that wraps, while it is seen square on.
void draw_surround(const Canvas& canvas) {
  constexpr glm::vec4 kShade{0.02, 0.025, 0.04, 1};
  const Lens& lens = canvas.list.lens;
  const Vec3 half = in_plane(canvas.scene.box.size / 2.0);
  const std::optional<Vec2> low = lens.project(canvas.to_world * Vec3(-half.x, half.y, 0));
  const std::optional<Vec2> high = lens.project(canvas.to_world * Vec3(half.x, -half.y, 0));
  if (!low || !high ||
      dot(lens.basis().right, canvas.to_world[0]) * dot(lens.basis().up, canvas.to_world[1]) <
          0.9999)
    return draw_edges(canvas, {0.5, 0.6, 0.75, 0.9});
  const auto fill = [&](const Vec2& from, const Vec2& to) {
    const double y = (from.y + to.y) / 2;
    canvas.list.strokes.push_back(
        {Vec3(from.x, y, 0), Vec3(to.x, y, 0), kShade,
         static_cast<float>((to.y - from.y + 1) / canvas.list.pixels_per_point)});
  };
  fill({0, 0}, {lens.size().x, low->y});
  fill({0, high->y}, lens.size());
  fill({0, low->y}, {low->x, high->y});
  fill({high->x, low->y}, {lens.size().x, high->y});
}

}  // namespace

std::optional<Color> wall_color(const Look& look, int wall) {
  return wall == kOpenWall && look.walls != WallStyle::Closed ? std::nullopt
                                                              : std::optional(kWallColors[wall]);
}

void draw_box(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (!shows_box(scene)) return;
  if (scene.box.walls == Walls::Wrap && scene.planar && scene.look.framed)
    return draw_surround(canvas);
  if (scene.box.walls == Walls::Wrap) return draw_edges(canvas, {0.5, 0.6, 0.75, 0.9});
  if (scene.look.walls == WallStyle::Glass) {
    draw_glass(canvas);
    if (!scene.look.handout) draw_edges(canvas, {1, 0.85, 0.7, 0.7});
  } else if (scene.look.walls == WallStyle::Studio && canvas.is_studio()) {
    draw_studio_walls(canvas);
    draw_edges(canvas, with_opacity(mix(canvas.inks.wall, canvas.inks.text, 0.3), 0.9));
  } else {
    draw_walls(canvas);
    if (!scene.look.handout) draw_edges(canvas, {0.24, 0.27, 0.33, 0.8});
  }
}

void draw_sky(const Canvas& canvas) {
  if (!canvas.scene.look.sky || canvas.list.lens.parallel_depth() > 0) return;
  const Lens& lens = canvas.list.lens;
  const double radius =
      2 * (distance(lens.eye(), canvas.extent.centre) + canvas.list.extent.radius);
  const Material sky{.lit = false,
                     .casts_shadow = false,
                     .two_sided = true,
                     .picture = canvas.caches.pictures.get("sky", sky_picture)};
  canvas.list.backdrop.push_back(
      {canvas.caches.meshes.get("sky", [] { return sphere_mesh(48, 24); }),
       sky,
       {{placement(Mat3(radius), Vec3(0))}}});
}

}  // namespace carom
