#pragma once

// What the stages of a step of cloths and soft solids share.

#include "core/sim/elements/soft_elements.hpp"
#include "core/sim/world/world.hpp"

namespace carom {

/// One cloth or solid. Its vertices follow those of the one before it.
struct SoftPiece {
  SoftPiece(const Scene& scene, std::size_t soft, std::uint32_t first_vertex);

  bool is_cloth() const { return mesh->cells.empty(); }
  bool is_torn(std::uint32_t triangle) const {
    return has_torn && std::get<ClothElements>(elements).is_torn(triangle);
  }
  bool is_gone(const MeshEdge& edge) const {
    return is_torn(edge.sides[0]) && is_torn(edge.sides[1]);
  }
  std::uint32_t end() const { return first + static_cast<std::uint32_t>(mesh->vertices.size()); }
  /// Its own part of a list for all vertices.
  std::span<const Vec3> part_of(std::span<const Vec3> all) const {
    return all.subspan(first, mesh->vertices.size());
  }
  TriangleCorners corners_of(std::uint32_t triangle) const {
    const TriangleCorners& own = mesh->triangles[triangle];
    return {first + own[0], first + own[1], first + own[2]};
  }
  /// Outward, for a solid. The vertex and the positions are among those of all pieces.
  Vec3 normal_at(std::uint32_t vertex, std::span<const Vec3> positions) const;

  std::shared_ptr<const SoftMesh> mesh;
  std::uint32_t first;
  SoftElements elements;
  double radius;                    ///< how far other things keep from its triangles
  double longest_edge = kInfinity;  ///< none is longer in this step
  bool touches_itself;
  bool is_tangled = false;
  bool has_torn = false;
  std::vector<std::uint32_t> crumbs;  ///< vertices whose triangles have all torn away
};

/// A ball, a body or a fixed surface, as one step of the soft bodies meets it.
struct Obstacle {
  BodyIndex index = 0;
  Placed place;  ///< halfway through the step
  Twist first;   ///< its velocity as the step begins
  Twist last;    ///< and as it ends, with what the soft bodies have done to it so far
  double inverse_mass = 0;
  // How it gives way to an impulse. What holds it up leaves it fewer ways, and may couple them.
  Mat3 mobility{0};
  Mat3 inverse_inertia{0};
  Mat3 coupling{0};         ///< from a moment to its centre's velocity
  bool may_let_go = false;  ///< those count on a contact or a stop, and so are only a guess
  double rim_speed = 0;
  bool can_roll = false;  ///< rolling friction acts on it

  bool is_near = false;  ///< it touches them, or is about to
  Twist impulse;         ///< that it has had from them
  // The part of that which came by contact and by pins.
  Vec3 contact_impulse;
  Vec3 normal_impulse;
  Vec3 contact_arm;

  Twist response_to(const Vec3& linear, const Vec3& moment) const {
    return {mobility * linear + coupling * moment, linear * coupling + inverse_inertia * moment};
  }
  double inverse_mass_along(const Vec3& arm, const Vec3& direction) const {
    return dot(response_to(direction, cross(arm, direction)).at(arm), direction);
  }
  /// Changes its `last` velocity by an impulse.
  void push(const Vec3& arm, const Vec3& more) {
    const Twist change = response_to(more, cross(arm, more));
    last = {last.linear + change.linear, last.angular + change.angular};
  }
  void turn(const Vec3& moment) {
    last = {last.linear + coupling * moment, last.angular + inverse_inertia * moment};
  }
  /// Adds a contact's impulse to those that it has had, with the part that is `pressing`. Returns
  /// the work that it does against that, if it is being carried.
  double book(const Vec3& arm, const Vec3& more, const Vec3& pressing) {
    impulse.linear += more;
    impulse.angular += cross(arm, more);
    contact_impulse += more;
    normal_impulse += pressing;
    contact_arm = arm;
    return inverse_mass == 0 ? -dot(more, first.linear) : 0;
  }
};

/// What a step's contacts do to the ledger.
struct SoftWork {
  double dissipated = 0;
  double input = 0;  ///< by a ball that is being carried
};

/// What a contact passes to the next step.
struct ContactMemory {
  Vec3 force;
  double bridged_force = 0;  ///< see SoftBridges
  bool is_sliding = false;

  bool is_loaded() const { return force != Vec3(0) || bridged_force > 0; }
};

/// A pin, or a point where a soft body may touch something. Its velocity is the weighted sum of its
/// vertices', less the obstacle's.
struct SoftContact {
  static constexpr std::uint32_t kNone = ~0U;

  std::array<std::uint32_t, 4> vertices{};
  std::array<double, 4> weights{};
  std::uint32_t count = 0;
  std::uint32_t obstacle = kNone;
  Vec3 arm;
  Vec3 normal;               ///< for a pin, the velocity that it is to have
  double least_opening = 0;  ///< m/s
  double friction = 0;
  /// The most torque against the obstacle's rolling and its twisting, over the normal force.
  glm::vec2 braking_arms{};
  std::uint64_t key = 0;  ///< by which its maker knows it again
  ContactMemory memory;
  bool is_pin = false;
  bool is_of_cloth = false;

  // The solver's.
  bool is_bridged = false;
  std::uint32_t visited = 0;
  double load = 0;  ///< the impulse that bridges pass through it
  Vec3 impulse;
  double normal_mass = 0;
  double tangent_mass = 0;
  double obstacle_share = 0;  ///< of the inverse mass, in the directions that it can hold
};

/// A step drifts for half of its length, finds the forces there, and drifts on at the new velocity.
struct SoftState {
  static constexpr BodyIndex kNoAnchor = ~BodyIndex{0};

  explicit SoftState(const Scene& scene);

  /// After a piece has torn.
  void find_crumbs(SoftPiece& piece);
  /// Of `after`, leaving crumbs aside.
  void measure_velocities();
  /// The speed at which a contact with some gap may open, at the least. `wanted` is the gap at
  /// rest.
  double least_opening(double gap, double wanted) const;

  std::vector<SoftPiece> pieces;
  std::vector<Vec3> positions;  ///< halfway through the step
  std::vector<Vec3> before;     ///< the velocities at its two ends
  std::vector<Vec3> after;
  std::vector<double> masses;
  std::vector<double> inverse_masses;  ///< 0 if it is pinned to something fixed
  std::vector<BodyIndex> anchors;      ///< the objects that they are pinned to
  std::vector<std::uint8_t> is_crumb;
  Vec3 freedom;  ///< 1 along each axis that they can move
  double mass = 0;
  double spacing = kInfinity;  ///< the least of the meshes'

  double seconds = 0;         ///< the length of the step
  double horizon = 0;         ///< from its middle to the next one's, for which `after` holds
  double stable_seconds = 0;  ///< the longest that the elements allow
  double jolt = 0;            ///< the speed by which an obstacle may be misjudged
  Vec3 mean_velocity;
  double spread = 0;  ///< none differs from that by more
};

}  // namespace carom
