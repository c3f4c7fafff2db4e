#include "core/view/picking.hpp"

#include "core/geometry/path.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/soft_queries.hpp"
#include "core/view/framing.hpp"
#include "core/view/joint_figure.hpp"
#include "core/view/plane_outline.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

// Radii, in pixels.
constexpr double kSmallestTarget = 7;
constexpr double kThinnestTarget = 4;
constexpr double kPinTarget = 5;
constexpr double kForceTarget = 16;

/// How far along a ray a triangle is (Möller and Trumbore's test).
double range_to(const Triangle& triangle, const Ray& ray) {
  const auto& [a, b, c] = triangle;
  const Vec3 from = ray.origin - a;
  const Vec3 normal = cross(b - a, c - a);
  const Vec3 found = Vec3(dot(cross(from, ray.direction), c - a),
                          dot(cross(ray.direction, from), b - a), dot(from, normal)) /
                     -dot(ray.direction, normal);
  return found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z > 0 ? found.z
                                                                               : kInfinity;
}

double range_to(const Polyhedron& surface, const Pose& pose, const Ray& ray) {
  double nearest = kInfinity;
  for (const Triangle& triangle : triangles_of(surface))
    nearest = std::min(nearest,
                       range_to(triangle, {pose.to_local(ray.origin), ray.direction * pose.axes}));
  return nearest;
}

/// Keeps the nearest of the things that one ray meets.
class Picker {
 public:
  Picker(const Scene& scene, const Lens& lens, const Vec2& screen)
      : scene_(scene),
        lens_(lens),
        to_world_(matrix_from_angles(scene.box.rotation)),
        ray_{lens.ray_through(screen).origin * to_world_,
             lens.ray_through(screen).direction * to_world_} {}

  Pick objects_only() {
    try_objects();
    return found_;
  }

  Pick run() {
    try_objects();
    try_links();
    try_joints();
    try_instruments();
    try_skins();
    for (std::size_t i = 0; i < soft_count(scene_); ++i) try_soft(i);
    try_surfaces();
    for (std::size_t i = 0; i < scene_.forces.size(); ++i)
      if (const std::optional<Vec3> centre = centre_of(scene_.forces[i]);
          centre && is_enabled(scene_.forces[i]))
        offer(
            time_to_reach(ray_.origin - *centre, ray_.direction, kForceTarget * pixel_at(*centre)),
            {.part = child_pointer("/forces", i)});
    if (nearest_ == kInfinity && shows_box(scene_) &&
        range_to(box_surface(scene_.box.size), {}, ray_) < kInfinity)
      return {kNoObject, "/box", true};
    return found_;
  }

 private:
  double pixel_at(const Vec3& point) const { return lens_.pixel_at(to_world_ * point); }

  void offer(double range, const Pick& thing) {
    if (range >= nearest_) return;
    nearest_ = range;
    found_ = thing;
  }

  /// To its axis, so that an object at its end comes first.
  double range_to_bar(const Vec3& start, const Vec3& span, double radius) const {
    const Vec3 from = start - ray_.origin;
    const Vec3 sideways = across(span, ray_.direction);
    const Vec3 closest =
        from +
        (sideways == Vec3(0) ? 0 : std::clamp(-dot(from, sideways) / squared(sideways), 0.0, 1.0)) *
            span;
    const double range = dot(closest, ray_.direction);
    const double reach = std::max(radius, kThinnestTarget * pixel_at(ray_.origin + closest));
    return range > 0 && length(across(closest, ray_.direction)) < reach ? range : kInfinity;
  }

  void try_objects() {
    for (const Ball& ball : scene_.balls) {
      const double reach = std::max(ball.radius, kSmallestTarget * pixel_at(ball.position));
      offer(time_to_reach(ray_.origin - ball.position, ray_.direction, reach), {ball.id});
    }
    for (const Body& body : scene_.bodies)
      if (body.enabled &&
          time_to_reach(ray_.origin - body.position, ray_.direction, body.solid->radius) < kNever)
        offer(range_to(body.solid->surface, placed(body).pose, ray_), {body.id});
  }

  void try_links() {
    const std::vector<bool> hidden = hidden_balls(scene_);
    for (std::size_t i = 0; i < scene_.links.size(); ++i) {
      const Link& link = scene_.links[i];
      const auto [a, b] = ends_of(link, scene_);
      if (link.snapped || (hidden[a] && hidden[b])) continue;
      const double radius = (scene_.look.coils ? kCoilRadius : 1) * kLinkRadius *
                            std::min(scene_.balls[a].radius, scene_.balls[b].radius);
      if (const double range =
              range_to_bar(scene_.balls[a].position, span_of(link, scene_), radius);
          range < nearest_)
        offer(range, {.part = child_pointer("/links", i)});
    }
  }

  /// A pin is in front of everything, as it is drawn.
  void try_joints() {
    for (std::size_t i = 0; i < scene_.joints.size(); ++i) {
      double range = kInfinity;
      for (const JointPiece& piece : figure_of(scene_.joints[i], scene_))
        range = std::min(range, range_to_bar(piece.from, piece.to - piece.from, piece.radius));
      if (const auto* placed = joint_as<PointJoint>(scene_.joints[i]);
          placed != nullptr && range < kInfinity &&
          range_to_bar(*placed->point, {}, kPinTarget * pixel_at(*placed->point)) < kInfinity)
        range = 0;
      offer(range, {.part = child_pointer("/joints", i)});
    }
  }

  /// They are drawn over everything, but an object under one comes first.
  void try_instruments() {
    for (std::size_t i = 0; found_.object == kNoObject && i < scene_.instruments.size(); ++i) {
      const std::vector<Vec3> points = points_of(scene_.instruments[i]);
      for (std::size_t end = 1; end < points.size(); ++end)
        if (range_to_bar(points[end - 1], points[end] - points[end - 1],
                         kSmallestTarget * pixel_at(points[end])) < kInfinity)
          offer(0, {.part = child_pointer("/instruments", i)});
    }
  }

  void try_skins() {
    if (scene_.look.structures == StructureView::Skeleton) return;
    const std::vector<Mesh> meshes = skin_meshes(scene_, ray_.origin);
    for (std::size_t skin = 0; skin < meshes.size(); ++skin) {
      const Mesh& mesh = meshes[skin];
      for (std::size_t i = 0; i < mesh.size(); i += 3) {
        const double range = range_to(
            {mesh[i].position, mesh[i + 1].position, mesh[i + 2].position}, {{}, ray_.direction});
        const auto gap = [&](ObjectRef ball) {
          return distance(object_at(scene_, index_of(scene_, ball)).position,
                          ray_.origin + range * ray_.direction);
        };
        if (range < nearest_) offer(range, {std::ranges::min(scene_.skins[skin].balls, {}, gap)});
      }
    }
  }

  /// A pin is larger than its vertex, and so is a vertex on the outline.
  void try_soft(std::size_t index) {
    const SoftBody& soft = soft_at(scene_, index);
    const std::vector<Vec3> positions = positions_of(soft);
    const auto range_to_vertex = [&](std::uint32_t vertex) {
      return time_to_reach(ray_.origin - positions[vertex], ray_.direction,
                           kSmallestTarget * pixel_at(positions[vertex]));
    };
    const auto aside = [&](std::uint32_t vertex) {
      return length(across(positions[vertex] - ray_.origin, ray_.direction));
    };
    std::pair<double, std::uint32_t> hit{kInfinity, 0};
    std::pair<double, std::uint32_t> grazed = hit;
    for (const TriangleCorners& corners : whole_triangles(soft)) {
      const std::uint32_t nearest = std::ranges::min(corners, {}, aside);
      hit = std::min(hit, {range_to(triangle_at(corners, positions), ray_), nearest});
      grazed = std::min(grazed, {aside(nearest), nearest});
    }
    if (hit.first == kInfinity) hit = {range_to_vertex(grazed.second), grazed.second};
    for (const Pin& pin : soft.pins)
      for (const std::uint32_t vertex : vertices_held_by(pin, soft))
        if (range_to_vertex(vertex) < hit.first + soft.mesh->spacing)
          hit = {std::min(hit.first, range_to_vertex(vertex)), vertex};
    offer(hit.first, {.part = soft_pointer(scene_, index), .vertex = hit.second});
  }

  void try_surfaces() {
    const Sphere extent = extent_of(scene_);
    for (std::size_t i = 0; i < scene_.planes.size(); ++i) {
      const Plane& plane = scene_.planes[i];
      const std::vector<Vec3> corners = outline_of(plane, scene_, extent);
      for (std::size_t corner = 0; corner < corners.size() && found_.object == kNoObject &&
                                   is_edge_on(plane, scene_, lens_);
           ++corner)
        offer(range_to_bar(corners[corner],
                           corners[(corner + 1) % corners.size()] - corners[corner], 0),
              {kNoObject, child_pointer("/planes", i)});
      const bool is_seen_through = plane.opacity < 1 && found_.object != kNoObject;
      for (std::size_t corner = 2; corner < corners.size() && !is_seen_through; ++corner)
        offer(range_to({corners[0], corners[corner - 1], corners[corner]}, ray_),
              {kNoObject, child_pointer("/planes", i), !plane.size});
    }
    for (std::size_t i = 0; i < scene_.surfaces.size(); ++i) {
      const Surface& surface = scene_.surfaces[i];
      const Pick pick{kNoObject, child_pointer("/surfaces", i)};
      if (surface.opacity == 1 || found_.object == kNoObject)
        offer(range_to(surface.solid->surface, {surface.position}, ray_), pick);
      const std::span<const CurvePoint> outline = surface.made->outline();
      for (std::size_t j = 1; scene_.planar && found_.object == kNoObject && j < outline.size();
           ++j)
        offer(range_to_bar(surface.position + outline[j].point,
                           outline[j - 1].point - outline[j].point, 0),
              pick);
    }
    if (const std::optional<Platform>& platform = scene_.platform) {
      Pose pose;
      pose.position.y = -Platform::kThickness / 2;
      offer(range_to(box_surface({platform->size.x, Platform::kThickness, platform->size.y}), pose,
                     ray_),
            {kNoObject, "/platform", true});
    }
  }

  const Scene& scene_;
  const Lens& lens_;
  Mat3 to_world_;
  Ray ray_;  ///< in the box's frame
  double nearest_ = kInfinity;
  Pick found_;
};

}  // namespace

Pick pick(const Scene& scene, const Lens& lens, const Vec2& screen) {
  return Picker(scene, lens, screen).run();
}

ObjectRef pick_object(const Scene& scene, const Lens& lens, const Vec2& screen) {
  return Picker(scene, lens, screen).objects_only().object;
}

ObjectRefs objects_within(const Scene& scene, const Lens& lens, const Vec2& corner,
                          const Vec2& opposite) {
  const Mat3 to_world = matrix_from_angles(scene.box.rotation);
  ObjectRefs ids;
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    const std::optional<Vec2> at = lens.project(to_world * object_at(scene, i).position);
    if (at && is_present(scene, i) &&
        *at == clamp(*at, min(corner, opposite), max(corner, opposite)))
      ids.push_back(object_at(scene, i).id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace carom
