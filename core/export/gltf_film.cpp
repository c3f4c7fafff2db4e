#include <fmt/format.h>

#include <map>
#include <set>
#include <unordered_map>

#include "core/export/gltf_builder.hpp"
#include "core/export/recording.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/view/framing.hpp"
#include "core/view/joint_figure.hpp"
#include "core/view/meshes.hpp"
#include "core/view/mobile_graph.hpp"
#include "core/view/soft_surface.hpp"
#include "core/view/structures.hpp"
#include "core/view/textures.hpp"

namespace carom {
namespace {

/// Each object, link, piece of a joint, wall, plane and plate is a node under one root, which
/// carries the box's rotation.
class GltfFilm final : public Recording {
 public:
  using Recording::Recording;

  void expect(std::uint64_t samples, const Scene& scene) const override {
    if (soft_count(scene) > 0) GltfMorph::check_sample_count(samples);
  }

  void add(const Frame& frame) override {
    const Scene& scene = frame.scene;
    if (!gltf_) {
      gltf_.emplace(scene.title.empty() ? "Carom scene" : scene.title);
      start_ = scene.time;
    }
    if (!gltf_->begin_sample(scene.time - start_)) return;
    gltf_->place(GltfBuilder::kRoot, {{}, from_angles(scene.box.rotation)});
    period_ = period_of(scene.box);
    place_objects(scene);
    place_soft_bodies(scene);
    place_links(scene);
    place_skins(scene);
    place_walls(scene);
    place_joints(scene);
    place_surfaces(scene);
    for (int plate = 0; scene.mobile && plate < plate_count(scene.mobile->depth); ++plate)
      place_plate(*scene.mobile, plate);
  }

 private:
  using Surface = GltfSurface;

  void end(const Frame& /*last*/) override { gltf_->write(file()); }

  GltfBuilder::Node node_named(const std::string& name, const Surface& surface,
                               GltfBuilder::Node parent = GltfBuilder::kRoot) {
    const auto [known, is_new] = nodes_.try_emplace(name);
    if (is_new) known->second = gltf_->add_node(name, parent, surface);
    return known->second;
  }

  void place(const std::string& name, const Surface& surface, const GltfBuilder::Placing& placing,
             const Vec3& spin = {}) {
    gltf_->place(node_named(name, surface), placing, kDegree * spin, period_);
  }

  GltfBuilder::Node skin_point(ObjectRef ball) {
    return node_named(fmt::format("Skin point {}", ball), {});
  }

  /// Each is bound, as it is in the first sample, to nodes that follow its balls.
  void place_skins(const Scene& scene) {
    const bool is_first = !std::exchange(has_sample_, true);
    for (std::size_t i = 0; is_first && i < scene.skins.size(); ++i)
      skin_points_.insert(scene.skins[i].balls.begin(), scene.skins[i].balls.end());
    for (const ObjectRef ball : skin_points_)
      if (const std::optional<std::size_t> object = object_with(scene, ball))
        gltf_->place(skin_point(ball), {object_at(scene, *object).position});
    if (!is_first) return;
    const std::vector<std::vector<SkinTriangle>> skins = skin_triangles(scene);
    for (std::size_t i = 0; i < skins.size(); ++i)
      bind_skin(fmt::format("Skin {}", i), skins[i], scene.skins[i].color);
  }

  /// In pieces, since joints are counted in 16 bits.
  void bind_skin(const std::string& name, std::span<const SkinTriangle> triangles,
                 const Color& color) {
    constexpr std::size_t kMostTriangles = 20'000;
    for (; !triangles.empty();
         triangles = triangles.subspan(std::min(triangles.size(), kMostTriangles))) {
      std::map<ObjectRef, std::uint16_t> numbers;
      std::vector<GltfBuilder::Node> joints;
      std::vector<std::uint16_t> corners;
      for (const SkinTriangle& triangle :
           triangles.first(std::min(triangles.size(), kMostTriangles)))
        for (const ObjectRef ball : triangle) {
          const auto [known, is_new] = numbers.try_emplace(ball, joints.size());
          if (is_new) joints.push_back(skin_point(ball));
          corners.push_back(known->second);
        }
      gltf_->add_skin(name, joints, corners, with_opacity(color));
    }
  }

  /// They face inward, and all but the floor are faint, so that they hide nothing.
  void place_walls(const Scene& scene) {
    constexpr std::array kNames{"−x", "+x", "−y", "+y", "−z", "+z"};
    constexpr int kFloor = 2;
    for (int wall = 0; wall < 6 && shows_box(scene) && scene.box.walls == Walls::Solid; ++wall) {
      const Vec3 outward = axis_vector(wall / 2, wall % 2 * 2 - 1);
      const Mat3 axes = pose_of(Plane{.normal = -outward}).axes;
      place(fmt::format("Wall {}", kNames[wall]),
            {.mesh_name = "square",
             .make_mesh = [] { return square_mesh(1); },
             .color = {0.72, 0.75, 0.8, wall == kFloor ? 1 : 0.12},
             .two_sided = false},
            {outward * scene.box.size / 2.0,
             from_matrix(axes),
             {Vec2(abs(scene.box.size * axes)), 1}});
    }
  }

  void place_objects(const Scene& scene) {
    for (const Ball& ball : scene.balls)
      place(object_name(scene, ball.id),
            {"ball", [] { return sphere_mesh(24, 16); }, with_opacity(ball.color, ball.opacity)},
            {ball.position, from_angles(ball.rotation), Vec3(ball.radius)},
            ball.locked ? Vec3(0) : ball.spin);
    for (const Body& body : scene.bodies)
      if (body.enabled)
        place(object_name(scene, body.id),
              {body.solid->name, [&] { return mesh_of(body.solid->surface); },
               with_opacity(body.color, body.opacity)},
              {body.position, from_angles(body.rotation)}, body.locked ? Vec3(0) : body.spin);
  }

  /// A triangle that can tear has corners of its own, so that it can shrink away.
  void place_soft_bodies(const Scene& scene) {
    for (std::size_t i = 0; i < soft_count(scene); ++i) {
      const SoftBody& soft = soft_at(scene, i);
      const bool has_holes = soft.deformation && !soft.deformation->torn.empty();
      const bool can_tear =
          has_holes || (cloth_at(scene, i) != nullptr && cloth_at(scene, i)->tear);
      std::vector<std::uint32_t> vertices;
      for (const TriangleCorners& corners : soft.mesh->triangles)
        for (const std::uint32_t corner : corners)
          vertices.push_back(can_tear ? static_cast<std::uint32_t>(vertices.size()) : corner);
      const auto [known, is_new] = soft_nodes_.try_emplace(i);
      if (is_new)
        known->second = {
            gltf_->add_node(place_name(scene, soft_pointer(scene, i)), GltfBuilder::kRoot, {}),
            soft.mesh};
      if (known->second.mesh->name != soft.mesh->name || (is_new && scene.time != start_))
        throw InputError(at_pointer(soft_pointer(scene, i)), Problem::Conflict,
                         "this soft body was not there when the film began",
                         "restart, and export again");
      gltf_->place(known->second.node, {soft.position});
      gltf_->shape(known->second.node, surface_mesh_of(soft, soft.position), vertices,
                   {.color = with_opacity(soft.picture.contents ? Color(1) : soft.color),
                    .picture = soft.picture.contents});
    }
    if (soft_nodes_.size() > soft_count(scene))
      throw InputError({}, Problem::Conflict, "a soft body was removed during the film",
                       "restart, and export again");
  }

  void place_links(const Scene& scene) {
    std::map<std::string, int> seen;
    for (const Link& link : scene.links) {
      const Ball& a = scene.balls[index_of(scene, link.ends[0])];
      const Ball& b = scene.balls[index_of(scene, link.ends[1])];
      std::string name = fmt::format("Link {}-{}", a.id, b.id);
      if (const int twins = seen[name]++; twins > 0) name += fmt::format(" ({})", twins + 1);
      if (link.snapped) continue;
      const Vec3 span = span_of(link, scene);
      const Vec3 way = unit_or(span, Vec3(0, 0, 1));
      const Quat turn =
          way.z > -1 + 1e-9 ? normalize(Quat(1 + way.z, -way.y, way.x, 0)) : Quat(0, 1, 0, 0);
      const double radius = kLinkRadius * std::min(a.radius, b.radius);
      place(name, {"tube", [] { return tube_mesh(8); }, with_opacity(link.color)},
            {a.position, turn, {radius, radius, length(span)}});
    }
  }

  void place_joints(const Scene& scene) {
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
      const Joint& joint = scene.joints[i];
      const std::string name = base_of(joint).name.empty()
                                   ? fmt::format("{} {}", kind_of(joint).label, i)
                                   : printable(base_of(joint).name);
      int number = 0;
      for (const JointPiece& piece : figure_of(joint, scene))
        place(fmt::format("{}, piece {}", name, number++),
              {piece_mesh_name(piece.kind), [&] { return piece_mesh(piece.kind); },
               with_opacity(piece.color)},
              {piece.from, from_matrix(piece.axes()), piece.scale()});
    }
  }

  void place_surfaces(const Scene& scene) {
    for (std::size_t i = 0; i < scene.surfaces.size(); ++i) {
      const auto& surface = scene.surfaces[i];
      place(fmt::format("Surface {}", i),
            {surface.solid->name, [&] { return mesh_of(surface.solid->surface); },
             with_opacity(surface.color, surface.opacity)},
            {surface.position, Quat(1, 0, 0, 0), Vec3(1)});
    }
    for (std::size_t i = 0; i < scene.planes.size(); ++i) {
      const Plane& plane = scene.planes[i];
      if (!plane.size && plane_size_ == 0) plane_size_ = 4 * extent_of(scene).radius;
      place(fmt::format("Plane {}", i),
            {"square", [] { return square_mesh(1); }, with_opacity(plane.color, plane.opacity)},
            {plane.point,
             from_matrix(pose_of(plane).axes),
             {plane.size.value_or(Vec2(plane_size_)), 1}});
    }
    if (const std::optional<Platform>& floor = scene.platform)
      place("Platform",
            {"slab", [] { return mesh_of(box_surface(Vec3(1))); }, {0.56, 0.62, 0.72, 1}},
            {{0, -Platform::kThickness / 2, 0},
             {1, 0, 0, 0},
             {floor->size.x, Platform::kThickness, floor->size.y}});
  }

  void place_plate(const Mobile& mobile, int plate) {
    const std::string name = fmt::format("Plate {}", plate);
    Surface surface{name,
                    [] {
                      Mesh mesh = square_mesh(1);
                      for (Vertex& vertex : mesh) vertex.position *= glm::vec3(2.0 * kPlateHalf, 1);
                      return mesh;
                    },
                    glm::vec4(1), mobile.plates[plate].picture.contents};
    if (!surface.picture && !nodes_.contains(name))
      surface.picture = std::make_shared<const Picture>(plate_picture(plate));
    const Mat4 pose = local_pose(mobile, plate);
    gltf_->place(node_named(name, surface,
                            plate == 0 ? GltfBuilder::kRoot
                                       : nodes_.at(fmt::format("Plate {}", parent_of(plate)))),
                 {pose[3], from_angles({0, mobile.plates[plate].angle, 0}), Vec3(pose[1].y)},
                 {0, kDegree * mobile.plates[plate].spin, 0});
  }

  std::optional<GltfBuilder> gltf_;
  std::unordered_map<std::string, GltfBuilder::Node> nodes_;
  struct SoftNode {
    GltfBuilder::Node node = 0;
    std::shared_ptr<const SoftMesh> mesh;
  };
  std::map<std::size_t, SoftNode> soft_nodes_;
  std::set<ObjectRef> skin_points_;
  std::optional<Vec3> period_;
  bool has_sample_ = false;
  double start_ = 0;
  double plane_size_ = 0;  ///< that stands in for no end
};

}  // namespace

OpenRecording record_gltf(const FilePath& path, const Shot& /*shot*/) {
  return std::make_unique<GltfFilm>(path);
}

}  // namespace carom
