#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"
#include "core/view/plane_outline.hpp"

namespace carom {
namespace {

/// A plane whose normal rises by this much is a floor, a table or a ramp, and is ruled.
constexpr double kLeastRise = 0.5;
constexpr double kFacingCosine = 0.999;
constexpr double kChequerSide = 4;  // m

bool shows_grid(const Canvas& canvas) {
  return canvas.scene.look.grid && canvas.is_studio();
}

/// Also tells the legend.
double ruled_spacing(const Canvas& canvas) {
  const double spacing = grid_spacing(canvas.list.lens, canvas.list.pixels_per_point);
  canvas.pending.floor_note = "Grid " + shown_number(spacing) + " m";
  return spacing;
}

/// A flat convex polygon. Its grid is laid from the point nearest the box's origin.
void draw_sheet(const std::vector<Vec3>& corners, const Mat3& axes, Material material,
                const glm::vec4& color, const Canvas& canvas) {
  Vec3 centre;
  for (const Vec3& corner : corners) centre += corner / static_cast<double>(corners.size());
  const double scale = std::max(distance(centre, corners[0]) / std::sqrt(2.0), 1e-12);
  const bool is_ruled = shows_grid(canvas) && axes[2].y > kLeastRise;
  const double spacing = is_ruled ? ruled_spacing(canvas) : 1;
  const Vec2 whole_squares = 5.0 * round(Vec2(canvas.focus() * axes) / (5 * spacing));
  if (is_ruled) material.pattern = Pattern::Grid;
  Mesh fan;
  for (std::size_t i = 2; i < corners.size(); ++i)
    for (const Vec3& corner : {corners[0], corners[i - 1], corners[i]})
      fan.push_back(
          {(corner - centre) / scale, axes[2], Vec2(corner * axes) / spacing - whole_squares});
  canvas.add(std::make_shared<const Mesh>(std::move(fan)), material,
             canvas.instance(Mat3(scale), centre, color));
}

/// A line, hatched on its solid side as in a diagram.
void draw_edge_on(const Plane& plane, std::span<const Vec3> corners, const glm::vec4& ink,
                  const Canvas& canvas) {
  constexpr double kHatch = 9;  // points
  constexpr double kMostHatches = 600;
  const Vec3 normal = pose_of(plane).axes[2];
  const Vec3 along = normalize(cross(normal, canvas.list.lens.basis().forward * canvas.to_world));
  const auto [first, last] =
      std::minmax_element(corners.begin(), corners.end(),
                          [&](const Vec3& a, const Vec3& b) { return dot(a - b, along) < 0; });
  const Lens& lens = canvas.list.lens;
  const double reach = length(lens.size()) * lens.pixel_at(lens.focus());
  const bool is_endless = !plane.size && !shows_box(canvas.scene);
  const Vec3 start =
      *first + (is_endless ? dot(canvas.focus() - *first, along) - reach : 0) * along;
  const double span = is_endless ? 2 * reach : dot(*last - start, along);
  canvas.add_line(start, start + span * along, ink, plane.size ? 4 : 2.5F);
  const double step = kHatch * canvas.point_size(start);
  const double middle = std::round(dot(canvas.focus(), along) / step);
  for (int i = 0; !plane.size && i < kMostHatches; ++i)
    if (const double at = (middle + i - kMostHatches / 2) * step - dot(start, along);
        at > 0 && at < span)
      canvas.add_line(start + at * along, start + (at + step) * along - step * normal,
                      ink * glm::vec4(1, 1, 1, 0.45), 1);
}

/// Squared paper behind a planar scene that is seen straight on.
void draw_paper(const Canvas& canvas) {
  const Lens& lens = canvas.list.lens;
  const double spacing = ruled_spacing(canvas);
  const bool is_boxed = shows_box(canvas.scene);
  const Vec3 reach(length(lens.size()) * lens.pixel_at(lens.focus()));
  const Vec3 half = is_boxed ? canvas.scene.box.size / 2.0 : Vec3(kInfinity);
  Vec3 low = max(canvas.focus() - reach, -half);
  Vec3 high = min(canvas.focus() + reach, half);
  low.z = high.z = is_boxed ? -0.99 * half.z : canvas.extent.centre.z - canvas.extent.radius;
  for (const int axis : {0, 1}) {
    const double first = std::ceil(low[axis] / spacing);
    for (int i = 0; i < 200 && (first + i) * spacing <= high[axis]; ++i) {
      Vec3 from = low;
      Vec3 to = high;
      from[axis] = to[axis] = (first + i) * spacing;
      canvas.add_line(
          from, to, with_opacity(canvas.inks.text, std::fmod(first + i, 5) == 0 ? 0.13 : 0.055), 1);
    }
  }
}

void draw_plane(const Plane& plane, std::size_t index, const Canvas& canvas) {
  const std::vector<Vec3> corners = outline_of(plane, canvas.scene, canvas.extent);
  if (corners.empty()) return;
  const bool is_endless = !plane.size && !shows_box(canvas.scene) && canvas.is_studio();
  const bool is_selected = canvas.is_selected(child_pointer("/planes", index));
  Color color = is_endless && plane.color == Plane().color ? canvas.inks.floor : plane.color;
  if (is_selected && is_endless) color = mix(color, colors::kSkyBlue, 0.3);
  if (is_edge_on(plane, canvas.scene, canvas.list.lens))
    return draw_edge_on(plane, corners,
                        is_selected ? canvas.inks.selection : canvas.inks.legible(color), canvas);
  draw_sheet(corners, pose_of(plane).axes,
             {.casts_shadow = plane.size.has_value(), .two_sided = true, .fades = is_endless},
             with_opacity(color, plane.opacity), canvas);
  for (std::size_t i = 0; i < corners.size() && !is_endless; ++i)
    canvas.add_line(corners[i], corners[(i + 1) % corners.size()],
                    is_selected ? canvas.inks.selection : with_opacity(0.66 * color),
                    is_selected ? 2.5F : 1.25F);
}

/// An extruded one has its profile drawn at both sides, which is all that is seen of it from in
/// front.
void draw_surface(const Surface& surface, bool is_selected, const Canvas& canvas) {
  const Color color = is_selected ? mix(surface.color, colors::kSkyBlue, 0.4) : surface.color;
  canvas.add(canvas.mesh_for(*surface.solid), {.shading = canvas.shading()},
             canvas.instance(Mat3(1), surface.position, with_opacity(color, surface.opacity)));
  if (surface.sweep == SurfaceSweep::Revolve) return;
  const std::span<const CurvePoint> outline = surface.made->outline();
  const glm::vec4 ink = is_selected           ? canvas.inks.selection
                        : canvas.scene.planar ? canvas.inks.legible(color)
                                              : with_opacity(0.66 * color);
  for (const double side : {-0.5, 0.5}) {
    const Vec3 shift = surface.position + Vec3(0, 0, side * surface.width);
    for (std::size_t i = 1; i < outline.size(); ++i)
      canvas.add_line(outline[i - 1].point + shift, outline[i].point + shift, ink,
                      is_selected || canvas.scene.planar ? 3 : 1.25F);
  }
}

}  // namespace

void draw_planes(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  for (std::size_t i = 0; i < scene.surfaces.size(); ++i)
    draw_surface(scene.surfaces[i], canvas.is_selected(child_pointer("/surfaces", i)), canvas);
  if (shows_box(scene))
    for (const PlaneImage& image : plane_images(scene))
      draw_plane(image.plane, image.index, canvas);
  else
    for (std::size_t i = 0; i < scene.planes.size(); ++i) draw_plane(scene.planes[i], i, canvas);
}

void draw_floor(const Canvas& canvas) {
  const Vec3 half = canvas.scene.box.size / 2.0;
  std::vector<Vec3> corners;
  for (const Vec3& side : {Vec3(-1, -1, 1), Vec3(1, -1, 1), Vec3(1, -1, -1), Vec3(-1, -1, -1)})
    corners.push_back(side * half);
  draw_sheet(corners, pose_of(Plane()).axes, {.casts_shadow = false},
             with_opacity(canvas.inks.floor), canvas);
}

void draw_platform(const Canvas& canvas) {
  const std::optional<Platform>& platform = canvas.scene.platform;
  if (!platform) return;
  const Vec3 size(platform->size.x, Platform::kThickness, platform->size.y);
  const auto slab = [&] {
    Mesh mesh = mesh_of(box_surface(size));
    for (Vertex& vertex : mesh)
      vertex.uv = Vec2(vertex.position.x, vertex.position.z) / kChequerSide;
    return mesh;
  };
  canvas.add(canvas.caches.meshes.get(fmt::format("slab {} {}", size.x, size.z), slab),
             {.shading = canvas.shading(), .casts_shadow = false, .pattern = Pattern::Chequer},
             canvas.instance(
                 Mat3(1), {0, -Platform::kThickness / 2, 0},
                 with_opacity(canvas.is_studio() ? canvas.inks.floor : Color(0.56, 0.62, 0.72))));
  canvas.pending.floor_note = "Squares " + shown_number(kChequerSide) + " m";
  if (!canvas.is_studio()) return;
  const bool is_selected = canvas.is_selected("/platform");
  Vec3 corner(1, 0, 1);
  for (int side = 0; side < 4; ++side) {
    const Vec3 from = std::exchange(corner, Vec3(corner.z, 0, -corner.x));
    canvas.add_line(from * size / 2.0, corner * size / 2.0,
                    is_selected ? canvas.inks.selection : with_opacity(0.8 * canvas.inks.floor),
                    is_selected ? 2.5F : 1.5F);
  }
}

/// Where there is no floor, faint lines at y = 0 give the scale.
void draw_open_grid(const Canvas& canvas) {
  constexpr int kSquares = 10;  // each way
  const Scene& scene = canvas.scene;
  if (scene.planar && canvas.shows_scale() && canvas.list.lens.parallel_depth() > 0 &&
      std::abs((canvas.list.lens.basis().forward * canvas.to_world).z) > kFacingCosine)
    return draw_paper(canvas);
  if (!canvas.is_studio() || !canvas.shows_scale() || shows_box(scene) || scene.look.sky ||
      scene.mobile || !canvas.pending.floor_note.empty())
    return;
  const double spacing = ruled_spacing(canvas);
  const Vec3 middle = round(canvas.focus() / spacing) * Vec3(1, 0, 1);
  for (int x = -kSquares; x < kSquares; ++x) {
    for (int z = -kSquares; z < kSquares; ++z) {
      const Vec3 at(x, 0, z);
      const double strength = 0.22 * (1 - squared(at) / squared(kSquares));
      for (const int axis : {0, 2})
        if (strength > 0)
          canvas.add_line((middle + at) * spacing, (middle + at + axis_vector(axis)) * spacing,
                          with_opacity(canvas.inks.text, strength), 1);
    }
  }
}

}  // namespace carom
