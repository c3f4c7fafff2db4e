#include "core/sim/methods/particles/obstacle_contacts.hpp"

#include "core/geometry/closest_points.hpp"
#include "core/sim/methods/particles/constants.hpp"

namespace carom {
namespace {

/// Of a sphere, or of a facet of a mesh or a surface, which is usually far from most of a patch.
/// Any other part is taken to reach everywhere.
[[gnu::flatten]] Sphere bound_of_part(const Convex& part) {
  if (part.is(Part::Kind::Sphere))
    return {part.pose.to_world(part.part.sphere.centre), part.part.sphere.radius};
  if (!part.is(Part::Kind::Facet)) return {{}, kInfinity};
  const Polyhedron& surface = part.part.hull->surface;
  Bounds box;
  for (const std::uint32_t corner : surface.faces[part.part.face])
    box.include(surface.vertices[corner]);
  return {part.pose.to_world(box.enclosing_sphere().centre), box.enclosing_sphere().radius};
}

/// It may be wrong only in saying yes.
bool may_reach(const Sphere& sphere, const Triangle& triangle) {
  if (sphere.radius == kInfinity) return true;
  const auto& [a, b, c] = triangle;
  if (largest(max(min(min(a, b), c) - sphere.centre, sphere.centre - max(max(a, b), c))) >
      sphere.radius)
    return false;
  const Vec3 area = cross(b - a, c - a);
  return squared(dot(sphere.centre - a, area)) <= squared(sphere.radius) * squared(area);
}

}  // namespace

/// For one obstacle and one piece.
class ObstacleContacts::Finder {
 public:
  struct Meeting {
    const Obstacle& obstacle;
    std::uint32_t slot;  ///< among the obstacles
    std::size_t piece;
    PairMaterial material;
    double speed;     ///< the most at which they could close
    double striking;  ///< and at which anything else could knock the piece
  };

  Finder(ObstacleContacts& owner, const SoftState& soft, const PatchTrees& trees,
         const Meeting& meeting, std::vector<SoftContact>& contacts)
      : work_(owner.work_),
        soft_(soft),
        trees_(trees),
        meeting_(meeting),
        place_(meeting.obstacle.place),
        piece_(soft.pieces[meeting.piece]),
        contacts_(contacts),
        reach_(2 * piece_.radius +
               particles::kContactSteps * std::max(meeting.speed, meeting.striking) * soft.horizon),
        notice_(reach_ + (particles::kNoticeSteps - particles::kContactSteps) * meeting.speed *
                             soft.horizon),
        tolerance_(piece_.radius / 2),
        first_key_((std::uint64_t{meeting.obstacle.index} << 40U) +
                   (std::uint64_t{meeting.piece} << 32U)),
        remembered_(std::ranges::lower_bound(std::as_const(owner.loaded_), first_key_, {},
                                             &Remembered::key)),
        last_remembered_(owner.loaded_.cend()) {}

  /// Returns whether they are about to touch.
  bool run() {
    ++work_.asker;
    const PatchNode root = PatchNode::root_of(piece_);
    descend(root);
    key_ = first_key_ + (std::uint64_t{root.count} << kKeyBitsOfPatch);
    for (const std::uint32_t crumb : piece_.crumbs) {
      const double reach =
          reach_ + particles::kContactSteps * length(soft_.after[crumb]) * soft_.horizon;
      for_each_part({soft_.positions[crumb], 0}, reach, [&](const Convex& part) {
        if (const Clearance found = clearance_of(soft_.positions[crumb], part, reach);
            found.gap < reach)
          add({crumb}, {1, 0, 0}, 1, found);
      });
      ++key_;
    }
    return is_near_;
  }

 private:
  static constexpr unsigned kKeyBitsOfPatch = 14;
  static constexpr std::uint64_t kKeysOfPart = 64;

  template <class Visit>
  void for_each_part(const Sphere& bound, double reach, const Visit& visit) {
    if (place_.collider.is_convex()) return visit(place_.whole());
    for_each_near_pair({Collider::ball(bound.radius), {bound.centre}}, place_, reach,
                       [&](const Convex& /*ball*/, const Convex& part) {
                         ++work_.asker;
                         visit(part);
                       });
  }

  /// No more than the gap. It is only rough for a box that is too far off to be noticed.
  double gap_to(const Bounds& box) const {
    if (place_.collider.is_ball())
      return distance_to_box(place_.pose.position, box) - place_.collider.radius;
    const Sphere bound = box.enclosing_sphere();
    const double rough = rough_gap(bound, place_);
    if (rough >= notice_ || !place_.collider.is_convex()) return rough;
    const Clearance centre = clearance_of(bound.centre, place_.whole(), kInfinity);
    return centre.gap - dot(abs(centre.normal), box.size() / 2.0);
  }

  void descend(const PatchNode& node) {
    const Bounds box = trees_.present(meeting_.piece, node);
    const double gap = box.empty() ? kInfinity : gap_to(box);
    if (gap >= notice_) return;
    if (!node.is_leaf()) {
      descend(node.left());
      return descend(node.right());
    }
    is_near_ = true;
    key_ = first_key_ + (std::uint64_t{node.first} << kKeyBitsOfPatch);
    const std::uint64_t last_key = key_ + (1U << kKeyBitsOfPatch) - kKeysOfPart;
    if (gap < reach_)
      for_each_part(box.enclosing_sphere(), reach_, [&](const Convex& part) {
        const std::uint64_t next = std::min(key_ + kKeysOfPart, last_key);
        meet(node.first, part);
        key_ = next;
      });
  }

  const Clearance& clearance(std::uint32_t vertex, const Convex& part) {
    if (std::exchange(work_.askers[vertex], work_.asker) != work_.asker)
      work_.clearances[vertex] = clearance_of(soft_.positions[vertex], part, reach_);
    return work_.clearances[vertex];
  }

  /// Whether it is so flat that no triangle `may_dip` toward it. Along an edge of length L outside
  /// a sphere, the normal turns by at most L/R.
  bool is_nearest_at_vertices(const Convex& part) const {
    return part.is(Part::Kind::HalfSpace) ||
           (part.is(Part::Kind::Sphere) &&
            squared(piece_.longest_edge) / 3 <= tolerance_ * part.part.sphere.radius);
  }

  void meet(std::uint32_t patch, const Convex& part) {
    const SurfacePatches& patches = piece_.mesh->patches;
    const Sphere bound = bound_of_part(part);
    const Sphere around{bound.centre, bound.radius + reach_};
    for (const std::uint32_t own : patches.own_vertices[patch]) {
      const std::uint32_t vertex = piece_.first + own;
      const Vec3 away = soft_.positions[vertex] - bound.centre;
      if (soft_.is_crumb[vertex] == 0 && squared(away) < squared(around.radius))
        if (const Clearance found = part.is(Part::Kind::Sphere) ? clearance_of(away, bound.radius)
                                                                : clearance(vertex, part);
            found.gap < reach_)
          add({vertex}, {1, 0, 0}, 1, found);
      ++key_;
    }
    if (is_nearest_at_vertices(part)) return;
    bool is_any_nearer = false;
    for (const std::uint32_t triangle : patches.triangles[patch]) {
      if (piece_.is_torn(triangle) ||
          (may_reach(around, triangle_at(piece_.corners_of(triangle), soft_.positions)) &&
           may_dip(piece_.corners_of(triangle), part))) {
        is_any_nearer = true;
        if (!piece_.is_torn(triangle)) meet_face(piece_.corners_of(triangle), part);
      }
      ++key_;
    }
    for (std::size_t i = 0; is_any_nearer && i < patches.own_edges[patch].size(); ++i, ++key_)
      if (const MeshEdge& edge = piece_.mesh->edges[patches.own_edges[patch][i]];
          !piece_.is_gone(edge))
        meet_edge({piece_.first + edge.ends[0], piece_.first + edge.ends[1]}, part, around);
  }

  /// Whether it could come much nearer between its corners than at them. The mean of the corners'
  /// tangent planes bounds how much.
  bool may_dip(const TriangleCorners& corners, const Convex& part) {
    const Clearance& a = clearance(corners[0], part);
    const Clearance& b = clearance(corners[1], part);
    const Clearance& c = clearance(corners[2], part);
    const auto [p, q, r] = triangle_at(corners, soft_.positions);
    const Vec3 turns(dot(a.normal - b.normal, p - q), dot(b.normal - c.normal, q - r),
                     dot(c.normal - a.normal, r - p));
    const double dip = std::min(largest(turns) / 3, dot(max(turns, 0.0), Vec3(0.25)));
    return dip > tolerance_ && std::min({a.gap, b.gap, c.gap}) - dip < reach_;
  }

  void meet_edge(const std::array<std::uint32_t, 2>& ends, const Convex& part,
                 const Sphere& around) {
    const Vec3& from = soft_.positions[ends[0]];
    const Vec3& to = soft_.positions[ends[1]];
    if (around.radius < kInfinity &&
        squared(mix(from, to, closest_on_segment(around.centre, from, to)) - around.centre) >
            squared(around.radius))
      return;
    const std::array at_ends{clearance(ends[0], part), clearance(ends[1], part)};
    const double reach =
        std::min({reach_, at_ends[0].gap - tolerance_ / 2, at_ends[1].gap - tolerance_ / 2});
    const std::optional<SegmentClearance> found =
        clearance_between({from, to}, at_ends, part, reach, tolerance_ / 2);
    if (found && found->gap < reach_)
      add({ends[0], ends[1]}, {1 - found->share, found->share, 0}, 2, *found);
  }

  /// The points of the part that stick out toward the face. A hull may rest on several.
  void meet_face(const TriangleCorners& corners, const Convex& part) {
    const Triangle triangle = triangle_at(corners, soft_.positions);
    const auto gap_of = [&](const Vec3& arm, const Vec3& normal) {
      return dot(triangle[0] - part.pose.position - arm, normal) - part.part.sphere.radius;
    };
    Vec3 normal = unit_or(area_vector(triangle), Vec3(0));
    if (!piece_.is_cloth() ||
        gap_of(part.support_arm(-normal), -normal) > gap_of(part.support_arm(normal), normal))
      normal = -normal;
    // A point that lies any further behind a cloth is on its other side.
    const double deepest =
        piece_.is_cloth() ? -piece_.radius : -particles::kLongestStride * piece_.mesh->spacing;
    const auto try_point = [&](const Vec3& arm) {
      const double gap = gap_of(arm, normal);
      if (!(gap < reach_ && gap > deepest)) return;
      if (const Vec3 weights = foot_in_plane(part.pose.position + arm, triangle);
          is_within_triangle(weights))
        add(corners, weights, 3, {gap, normal});
    };
    const Vec3 furthest = part.support_arm(normal);
    if (!part.is(Part::Kind::Hull) || !part.part.hull->is_small_hull()) return try_point(furthest);
    if (const double gap = gap_of(furthest, normal);
        gap < reach_ && gap > -particles::kLongestStride * piece_.mesh->spacing)
      for (std::uint32_t i = 0; i < part.part.hull->surface.vertices.size(); ++i)
        try_point(part.arm_to(i));
  }

  glm::vec2 braking_arms(const Vec3& arm, const Vec3& normal) const {
    if (!meeting_.obstacle.can_roll) return {};
    const PairMaterial& material = meeting_.material;
    const double twisting_radius = place_.collider.is_round() ? place_.collider.radius : 0;
    return Vec2(material.rolling_friction * std::abs(dot(arm, normal)),
                material.twisting_friction * material.friction * twisting_radius);
  }

  void add(const TriangleCorners& vertices, const Vec3& weights, std::uint32_t count,
           const Clearance& found) {
    const Obstacle& obstacle = meeting_.obstacle;
    Vec3 point;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (soft_.anchors[vertices[i]] == obstacle.index ||
          (soft_.inverse_masses[vertices[i]] == 0 && obstacle.inverse_mass == 0 &&
           (count == 1 || found.gap < 0)))
        return;
      point += weights[static_cast<int>(i)] * soft_.positions[vertices[i]];
    }
    while (remembered_ != last_remembered_ && remembered_->key < key_) ++remembered_;
    const ContactMemory memory = remembered_ != last_remembered_ && remembered_->key == key_
                                     ? remembered_++->memory
                                     : ContactMemory();
    contacts_.push_back({.vertices = {vertices[0], vertices[1], vertices[2]},
                         .weights = {weights.x, weights.y, weights.z},
                         .count = count,
                         .obstacle = meeting_.slot,
                         .arm = point - place_.pose.position,
                         .normal = found.normal,
                         .least_opening = soft_.least_opening(found.gap, piece_.radius),
                         .friction = memory.is_sliding ? meeting_.material.friction
                                                       : meeting_.material.static_friction,
                         .braking_arms = braking_arms(point - place_.pose.position, found.normal),
                         .key = key_,
                         .memory = memory,
                         .is_of_cloth = piece_.is_cloth()});
  }

  Workspace& work_;
  const SoftState& soft_;
  const PatchTrees& trees_;
  const Meeting& meeting_;
  const Placed& place_;
  const SoftPiece& piece_;
  std::vector<SoftContact>& contacts_;
  double reach_;
  double notice_;
  double tolerance_;
  /// Keys grow with the obstacle, the piece, the patch, the part and the feature, in that order.
  std::uint64_t first_key_;
  std::uint64_t key_ = 0;
  std::vector<Remembered>::const_iterator remembered_;
  std::vector<Remembered>::const_iterator last_remembered_;
  bool is_near_ = false;
};

ObstacleContacts::ObstacleContacts(const SoftState& soft, const World& world) {
  for (std::uint32_t i = 0; i < soft.anchors.size(); ++i) {
    if (soft.anchors[i] == SoftState::kNoAnchor || soft.inverse_masses[i] == 0) continue;
    const Motion& motion = world.bodies[soft.anchors[i]].motion;
    pins_.push_back(
        {soft.anchors[i], i,
         Pose{motion.path.position, to_matrix(motion.orientation)}.to_local(soft.positions[i])});
  }
  std::ranges::stable_sort(pins_, {}, &Anchor::body);
}

void ObstacleContacts::add_pins(const SoftState& soft, std::span<const Obstacle> obstacles,
                                std::vector<SoftContact>& contacts) const {
  for (std::size_t i = 0; i < pins_.size(); ++i) {
    const Anchor& pin = pins_[i];
    const auto obstacle = std::ranges::lower_bound(obstacles, pin.body, {}, &Obstacle::index);
    const Vec3 arm = soft.positions[pin.vertex] - obstacle->place.pose.position;
    const Vec3 miss = obstacle->place.pose.axes * pin.place - arm;
    contacts.push_back(
        {.vertices = {pin.vertex},
         .weights = {1},
         .count = 1,
         .obstacle = static_cast<std::uint32_t>(obstacle - obstacles.begin()),
         .arm = arm,
         .normal = particles::kPushOutShare / soft.stable_seconds * soft.freedom * miss,
         .key = i,
         .memory = pin.memory,
         .is_pin = true});
  }
}

void ObstacleContacts::add_contacts(const SoftState& soft, const PatchTrees& trees,
                                    const World& world, std::span<Obstacle> obstacles,
                                    std::vector<SoftContact>& contacts) {
  work_.clearances.resize(soft.positions.size());
  work_.askers.resize(soft.positions.size());
  add_pins(soft, obstacles, contacts);
  const double striking = std::exchange(striking_speed_, 0);
  top_speed_ = 0;
  for (std::uint32_t slot = 0; slot < obstacles.size(); ++slot) {
    Obstacle& obstacle = obstacles[slot];
    const StaticCollider* fixed = world.static_collider_at(obstacle.index);
    if (fixed != nullptr ? fixed->kinds == Stops::Balls : !world.objects_collide) continue;
    const double speed = distance(obstacle.last.linear, soft.mean_velocity) + obstacle.rim_speed;
    for (std::size_t piece = 0; piece < soft.pieces.size(); ++piece) {
      const Finder::Meeting meeting{obstacle,
                                    slot,
                                    piece,
                                    fixed != nullptr
                                        ? world.materials.on_soft(piece, fixed->surface)
                                        : world.materials.on_soft(piece, obstacle.index),
                                    soft.spread + speed,
                                    striking};
      if (!meeting.material.collides || !Finder(*this, soft, trees, meeting, contacts).run() ||
          obstacle.place.collider.is_half_space())
        continue;
      obstacle.is_near = true;
      top_speed_ = std::max(top_speed_, speed);
      striking_speed_ =
          std::max(striking_speed_,
                   fixed != nullptr ? 0 : length(obstacle.last.linear) + obstacle.rim_speed);
    }
  }
}

void ObstacleContacts::remember(std::span<const SoftContact> contacts) {
  loaded_.clear();
  for (const SoftContact& contact : contacts) {
    if (contact.is_pin)
      pins_[static_cast<std::size_t>(contact.key)].memory = contact.memory;
    else if (contact.memory.is_loaded())
      loaded_.push_back({contact.key, contact.memory});
  }
}

}  // namespace carom
