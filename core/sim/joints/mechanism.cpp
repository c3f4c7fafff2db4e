#include "core/sim/joints/mechanism.hpp"

#include <map>

#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// The longest of its arms and its span, and no less than its smaller object.
double size_of_joint(const Joint& joint, const Scene& scene) {
  const JointEnds ends = ends_of(joint, scene);
  double radius = kInfinity;
  double reach = length_of(joint, scene);
  for (std::size_t end = 0; end < 2; ++end) {
    if (!ends[end]) continue;
    const Sphere bound = bounding_sphere(scene, *ends[end]);
    radius = std::min(radius, bound.radius);
    reach =
        std::max(reach, length(wrapped(scene.box, anchors_of(joint, scene)[end] - bound.centre)));
  }
  return std::max(reach, radius);
}

/// Joints that share an object that can move are neighbours.
class JointGraph {
 public:
  explicit JointGraph(const Scene& scene)
      : moving_(scene.joints.size()), visits_(scene.joints.size()) {
    for (std::uint32_t i = 0; i < scene.joints.size(); ++i)
      for (const std::optional<std::size_t>& end : ends_of(scene.joints[i], scene))
        if (end && is_dynamic(scene, *end) && is_active(scene.joints[i], scene))
          joints_at_[moving_[i].emplace_back(*end)].push_back(i);
  }

  bool is_unvisited(std::uint32_t joint) const {
    return !moving_[joint].empty() && visits_[joint] == 0;
  }

  /// Breadth first.
  std::vector<std::uint32_t> reached_from(std::uint32_t first) {
    std::vector<std::uint32_t> order{first};
    visits_[first] = ++visit_;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
    for (std::size_t next = 0; next < order.size(); ++next)
      for (const std::size_t object : moving_[order[next]])
        for (const std::uint32_t other : joints_at_[object])
          if (std::exchange(visits_[other], visit_) != visit_) order.push_back(other);
    return order;
  }

 private:
  std::vector<std::vector<std::size_t>> moving_;  ///< each joint's ends that can
  std::map<std::size_t, std::vector<std::uint32_t>> joints_at_;
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
};

}  // namespace

// Cuthill and McKee's order, reversed and from a far end, keeps the matrix near its diagonal.
std::vector<Mechanism> mechanisms_of(const Scene& scene) {
  JointGraph graph(scene);
  std::vector<Mechanism> mechanisms;
  for (std::uint32_t i = 0; i < scene.joints.size(); ++i) {
    if (!graph.is_unvisited(i)) continue;
    std::vector<std::uint32_t> order = graph.reached_from(graph.reached_from(i).back());
    std::ranges::reverse(order);
    mechanisms.emplace_back(scene, order);
  }
  return mechanisms;
}

Mechanism::Mechanism(const Scene& scene, std::span<const std::uint32_t> joints)
    : period_(period_of(scene.box)) {
  std::vector<std::array<std::uint32_t, 2>> own_ends;
  for (const std::uint32_t index : joints) {
    const auto [a, b] = ends_of(scene.joints[index], scene);
    own_ends.push_back({end_for(a), end_for(b)});
  }
  const std::vector<RigidBody> bodies = ends_in(scene);
  Rows rows;
  for (std::uint32_t i = 0; i < joints.size(); ++i) {
    const double size = size_of_joint(scene.joints[joints[i]], scene);
    const JointState state = state_of({bodies, {}, scene.time}, own_ends[i], size);
    std::visit(
        [&]<class Kind>(const Kind& joint) {
          const JointLaw<Kind> law(joint, state);
          law.add_rows(state, {rows, own_ends[i], size});
          joints_.push_back({joints[i], own_ends[i], size, law});
        },
        scene.joints[joints[i]]);
    joint_of_.resize(rows.size(), joints[i]);
  }
  forces.resize(rows.size());
}

std::uint32_t Mechanism::end_for(std::optional<std::size_t> object) {
  if (!object) return 0;
  const auto place = std::ranges::find(objects_, *object) - objects_.begin();
  if (place == std::ssize(objects_)) objects_.push_back(static_cast<std::uint32_t>(*object));
  return static_cast<std::uint32_t>(place + 1);
}

std::vector<RigidBody> Mechanism::ends_in(const Scene& scene) const {
  std::vector<RigidBody> bodies(1);
  for (const std::uint32_t index : objects_) {
    const Object& object = object_at(scene, index);
    RigidBody& body = bodies.emplace_back(RigidBody{{object.position}, velocity_of(object)});
    if (is_dynamic(scene, index))
      std::tie(body.inverse_mass, body.inertia) =
          std::pair(1 / object.mass, inertia_of(scene, index));
    if (body.inertia.can_turn()) body.spin = object.spin * kDegree;
    body.set_orientation(orientation_of(object));
  }
  return bodies;
}

[[gnu::flatten]] void Mechanism::add_rows(const Ends& ends, Rows& rows) const {
  for (const PlacedJoint& joint : joints_)
    std::visit(
        [&](const auto& law) {
          law.add_rows(
              state_of(ends, joint.ends, joint.size),
              {rows, {ends.slot_of(joint.ends[0]), ends.slot_of(joint.ends[1])}, joint.size});
        },
        joint.law);
}

void Mechanism::note_pose(const Ends& ends) {
  for (PlacedJoint& joint : joints_)
    if (auto* hinge = std::get_if<JointLaw<HingeJoint>>(&joint.law))
      hinge->note_pose(state_of(ends, joint.ends, joint.size));
}

void Mechanism::write_joints_to(const Ends& ends, Scene& scene) const {
  for (const PlacedJoint& joint : joints_)
    std::visit(
        [&]<class Kind>(const JointLaw<Kind>& law) {
          law.write_to(std::get<Kind>(scene.joints.edit()[joint.index]),
                       state_of(ends, joint.ends, joint.size));
        },
        joint.law);
}

void Mechanism::write_loads_to(const Ends& ends, Frame& frame) const {
  Rows rows;
  rows.clear(frame.scene.planar);
  add_rows(ends, rows);
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    JointLoad& load = frame.joint_loads[joint_of(i)];
    const std::span<const RowTerm> terms = rows.terms_of(i);
    for (std::size_t end = 0; end < 2; ++end) load.forces[end] += forces[i] * terms[end].linear;
    if (terms[1].linear == Vec3(0)) load.torque += forces[i] * terms[1].angular;
  }
}

}  // namespace carom
