#pragma once

#include <variant>

#include "core/view/artist.hpp"
#include "core/view/inks.hpp"
#include "core/view/tints.hpp"

namespace carom {

/// Something translucent, waiting to be put in order.
struct Translucent {
  Vec3 centre;  ///< as the draw list has it
  std::variant<Batch, Impostor> item;
};

/// The scale of one kind of arrow.
struct ArrowKey {
  std::string_view name;
  std::string_view unit;
  double metres_per_unit = 1;
  Color color;
};

/// What the parts of a picture leave for its last steps.
struct Pending {
  std::vector<Translucent> translucents;
  std::vector<ArrowKey> keys;
  std::string floor_note;  ///< the size of the floor's squares
  std::string hint;
};

/// Marks an overlap, or a wrong answer.
inline constexpr glm::vec4 kWrongColor{1, 0.3, 0.25, 1};

/// A picture in the making. Its functions take points in the box's frame.
struct Canvas {
  const Frame& frame;
  const Scene& scene;
  const Viewpoint& viewpoint;
  Caches& caches;
  DrawList& list;
  Pending& pending;
  Sphere extent;  ///< of the scene, in the world
  Mat3 to_world;
  Tints tints;
  Inks inks;

  bool is_studio() const { return viewpoint.style.is_studio && !scene.look.handout; }
  /// A small picture has no room for axes and a scale.
  bool shows_scale() const {
    const Vec2 points = list.lens.size() / list.pixels_per_point;
    return scene.look.grid && !scene.look.handout && points.x >= 400 && points.y >= 240;
  }
  Shading shading() const { return scene.look.handout ? Shading::Gouraud : scene.look.shading; }
  bool is_selected(std::string_view part) const { return viewpoint.selected_parts.contains(part); }
  /// A point as the draw list has it.
  Vec3 place(const Vec3& point) const { return to_world * point - list.lens.origin(); }
  Vec3 eye() const { return list.lens.eye() * to_world; }
  Vec3 focus() const { return list.lens.focus() * to_world; }
  Instance instance(const Mat3& axes, const Vec3& origin, const glm::vec4& color) const {
    return {placement(to_world * axes, place(origin)), color};
  }
  /// The width of a point of the screen at a place.
  double point_size(const Vec3& at) const {
    return list.pixels_per_point * list.lens.pixel_at(to_world * at);
  }
  SharedMesh square(int squares = 1) const {
    return caches.meshes.get("square " + std::to_string(squares),
                             [&] { return square_mesh(squares); });
  }
  SharedMesh mesh_for(const Solid& solid) const {
    return caches.meshes.get(solid.name, [&] { return mesh_of(solid.surface); });
  }

  /// Where an object is drawn: at its place, and again beyond each wrapping wall that it crosses.
  std::vector<Vec3> images_of(const Sphere& bound) const;
  /// Its own, or less if it fades with age.
  double opacity_of(const Object& object) const;

  /// Each of these goes among the opaque or the translucent things, by its colour.
  void add(const SharedMesh& mesh, const Material& material, const Instance& copy) const;
  void add(const Impostor& sphere) const;
  void add_line(const Vec3& from, const Vec3& to, const glm::vec4& color, float width) const {
    list.lines.push_back({place(from), place(to), color, width});
  }
  void add_arrow(const Vec3& from, const Vec3& to, const glm::vec4& color, float width) const;
  void add_dot(const Vec3& at, const glm::vec4& color) const {
    const Vec3 side = 3 * point_size(at) * list.lens.basis().right * to_world;
    add_line(at - side, at + side, color, 6);
  }
  /// Text just past the tip of an arrow, clear of the text that is there already.
  void add_label(const Vec3& from, const Vec3& tip, std::string text, const Color& color) const;
  /// Runs `draw`, and makes the lines that it adds show through everything.
  void on_top(const std::function<void()>& draw) const;
  /// The outline of a sphere, grown by some points.
  void add_ring(const Sphere& sphere, const glm::vec4& color, float width, double margin = 0) const;
};

inline constexpr Color kVelocityColor = colors::kGreen;
inline constexpr glm::vec4 kNormalColor{0.3, 0.8, 0.95, 0.9};

// Each of these adds one part of the scene.
void draw_sky(const Canvas& canvas);
void draw_box(const Canvas& canvas);
void draw_planes(const Canvas& canvas);
void draw_platform(const Canvas& canvas);
void draw_open_grid(const Canvas& canvas);
void draw_blots(const Canvas& canvas);
void draw_balls(const Canvas& canvas);
void draw_bodies(const Canvas& canvas);
void draw_soft_bodies(const Canvas& canvas);
void draw_links(const Canvas& canvas);
void draw_joints(const Canvas& canvas);
void draw_skins(const Canvas& canvas);
void draw_mobile(const Canvas& canvas);
void draw_forces(const Canvas& canvas);
void draw_contacts(const Canvas& canvas);
void draw_trails(const Canvas& canvas);
void draw_last_run(const Canvas& canvas);
void draw_instruments(const Canvas& canvas);
void draw_strobe(const Canvas& canvas);
void draw_vectors(const Canvas& canvas);
void draw_ghosts(const Canvas& canvas);
void draw_overlaps(const Canvas& canvas);
void draw_banner(const Canvas& canvas);
void draw_forecast(const Canvas& canvas);
void draw_legend(const Canvas& canvas);
/// The floor of a studio's box.
void draw_floor(const Canvas& canvas);

}  // namespace carom
