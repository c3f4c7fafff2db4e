#include "core/sim/joints/mechanism.hpp"

#include <cassert>

#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// The longest of its arms and its span, and no less than its smallest object.
double size_of_joint(const Joint& joint, const Scene& scene) {
  const JointEnds ends = ends_of(joint, scene);
  double radius = kInfinity;
  for (const std::size_t object : objects_of(joint, scene))
    radius = std::min(radius, bounding_sphere(scene, object).radius);
  double reach = length_of(joint, scene);
  for (std::size_t end = 0; end < 2; ++end)
    if (ends[end])
      reach =
          std::max(reach, length(wrapped(scene.box, anchors_of(joint, scene)[end] -
                                                        object_at(scene, *ends[end]).position)));
  return std::max(reach, radius);
}

/// The objects that a joint pushes on, and those that its formula reads.
std::vector<std::size_t> objects_reached_by(const Joint& joint, const Scene& scene) {
  std::vector<std::size_t> objects = objects_of(joint, scene);
  if (const auto* own = joint_as<AxisJoint>(joint); own != nullptr && !is_zero(own->load))
    std::ranges::copy(objects_read_by(own->load.text, scene), std::back_inserter(objects));
  return objects;
}

void add_to(std::vector<std::pair<std::size_t, Vec3>>& forces, std::size_t object,
            const Vec3& force) {
  const auto known = std::ranges::find(forces, object, &std::pair<std::size_t, Vec3>::first);
  (known != forces.end() ? *known : forces.emplace_back(object, Vec3(0))).second += force;
}

/// Joints that share an object that can move are neighbours.
class JointGraph {
 public:
  explicit JointGraph(const Scene& scene)
      : moving_(scene.joints.size()), visits_(scene.joints.size()) {
    for (std::uint32_t i = 0; i < scene.joints.size(); ++i)
      if (is_active(scene.joints[i], scene))
        for (const std::size_t object : objects_reached_by(scene.joints[i], scene))
          if (is_dynamic(scene, object)) joints_at_[moving_[i].emplace_back(object)].push_back(i);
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
std::vector<Mechanism> mechanisms_of(const Scene& scene, Mover mover) {
  JointGraph graph(scene);
  std::vector<Mechanism> mechanisms;
  for (std::uint32_t i = 0; i < scene.joints.size(); ++i) {
    if (!graph.is_unvisited(i)) continue;
    std::vector<std::uint32_t> order = graph.reached_from(graph.reached_from(i).back());
    std::ranges::reverse(order);
    mechanisms.emplace_back(scene, order, mover);
  }
  return mechanisms;
}

class Mechanism::State final : public MechanismState {
 public:
  State(const Mechanism& mechanism, const Ends& ends) : mechanism_(mechanism), ends_(ends) {}

  std::uint32_t slot_of(std::optional<std::size_t> object) const override {
    return ends_.slot_of(mechanism_.layout_->end_of(object));
  }
  const RigidBody& body(std::uint32_t slot) const override { return ends_.bodies[slot]; }
  std::optional<Coordinate> coordinate_of(std::size_t joint) const override {
    const auto place = mechanism_.layout_->place_of_joint.find(joint);
    if (place == mechanism_.layout_->place_of_joint.end()) return std::nullopt;
    const PlacedJoint& own = mechanism_.joints_[place->second];
    return Coordinate{coordinate_row(own.law, of(own.ends, own.size)), slots_of(own.ends)};
  }

  std::array<std::uint32_t, 2> slots_of(const std::array<std::uint32_t, 2>& own) const {
    return {ends_.slot_of(own[0]), ends_.slot_of(own[1])};
  }
  JointState of(const std::array<std::uint32_t, 2>& own, double size) const {
    return {{&body(ends_.slot_of(own[0])), &body(ends_.slot_of(own[1]))},
            mechanism_.period_,
            size,
            ends_.time,
            this};
  }

  static JointRow coordinate_row(const LawsOf<Joint>::Type& law, const JointState& joint) {
    return std::visit(
        [&](const auto& kind) -> JointRow {
          if constexpr (requires { kind.coordinate(joint); }) return kind.coordinate(joint);
          return {};
        },
        law);
  }

 private:
  const Mechanism& mechanism_;
  const Ends& ends_;
};

Mechanism::Mechanism(const Scene& scene, std::span<const std::uint32_t> joints, Mover mover)
    : period_(period_of(scene.box)) {
  const auto layout = std::make_shared<Layout>();
  layout_ = layout;
  for (const std::uint32_t index : joints) {
    layout->place_of_joint.emplace(index, layout->place_of_joint.size());
    for (const std::size_t object : objects_reached_by(scene.joints[index], scene))
      if (layout->end_of_object.emplace(object, layout->objects.size() + 1).second)
        layout->objects.push_back(static_cast<std::uint32_t>(object));
  }
  const std::vector<RigidBody> bodies = ends_in(scene);
  const Ends ends{bodies, {}, scene.time};
  const State state(*this, ends);
  for (const std::uint32_t index : joints) {
    const auto [a, b] = ends_of(scene.joints[index], scene);
    const std::array own{layout->end_of(a), layout->end_of(b)};
    const double size = size_of_joint(scene.joints[index], scene);
    std::visit(
        [&]<class Kind>(const Kind& joint) {
          const JointLaw<Kind> law(joint, state.of(own, size),
                                   {scene, child_pointer("/joints", index), mover});
          if constexpr (requires { law.laws; })
            layout->depends_on_time |= law.laws.depends_on_time();
          joints_.push_back({index, own, size, law});
        },
        scene.joints[index]);
  }
  Rows rows;
  for (const PlacedJoint& joint : joints_) {
    std::visit(
        [&](const auto& law) {
          law.add_rows(state.of(joint.ends, joint.size), {rows, joint.ends, joint.size});
        },
        joint.law);
    layout->joint_of_row.resize(rows.size(), joint.index);
  }
  forces.resize(rows.size());
}

std::optional<Vec2> Mechanism::coordinate_of(std::size_t joint,
                                             const LiveMotion::StateOf& state_of) const {
  const auto place = layout_->place_of_joint.find(joint);
  if (place == layout_->place_of_joint.end()) return std::nullopt;
  const PlacedJoint& own = joints_[place->second];
  std::array<RigidBody, 2> ends;
  for (const std::size_t end : {0, 1}) {
    if (own.ends[end] == 0) continue;
    const auto [position, velocity, orientation, spin] = state_of(objects()[own.ends[end] - 1]);
    ends[end] = {{position, to_matrix(orientation)}, velocity, spin, orientation};
  }
  const JointRow row = State::coordinate_row(own.law, {{ends.data(), &ends[1]}, period_, own.size});
  return Vec2(row.value, rate_of(row, ends[0], ends[1]));
}

bool Mechanism::has_constant_load(std::size_t joint) const {
  const auto place = layout_->place_of_joint.find(joint);
  return place != layout_->place_of_joint.end() && std::visit(
                                                       [](const auto& law) {
                                                         if constexpr (requires { law.laws; })
                                                           return law.laws.has_constant_load();
                                                         return false;
                                                       },
                                                       joints_[place->second].law);
}

void Mechanism::set_load(std::size_t joint, double load) {
  assert(has_constant_load(joint));
  std::visit(
      [load](auto& law) {
        if constexpr (requires { law.laws; }) law.laws.set_load(load);
      },
      joints_[layout_->place_of_joint.at(joint)].law);
}

std::vector<RigidBody> Mechanism::ends_in(const Scene& scene) const {
  std::vector<RigidBody> bodies(1);
  for (const std::uint32_t index : objects()) {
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
  const State state(*this, ends);
  for (const PlacedJoint& joint : joints_)
    std::visit(
        [&](const auto& law) {
          law.add_rows(state.of(joint.ends, joint.size),
                       {rows, state.slots_of(joint.ends), joint.size});
        },
        joint.law);
}

void Mechanism::note_pose(const Ends& ends) {
  const State state(*this, ends);
  for (PlacedJoint& joint : joints_)
    std::visit(
        [&](auto& law) {
          if constexpr (requires { law.note_pose(JointState()); })
            law.note_pose(state.of(joint.ends, joint.size));
        },
        joint.law);
}

void Mechanism::write_joints_to(const Ends& ends, Scene& scene) const {
  const State state(*this, ends);
  for (const PlacedJoint& joint : joints_)
    std::visit(
        [&]<class Kind>(const JointLaw<Kind>& law) {
          law.write_to(std::get<Kind>(scene.joints.edit()[joint.index]),
                       state.of(joint.ends, joint.size));
        },
        joint.law);
}

void Mechanism::write_loads_to(const Ends& ends, Frame& frame) const {
  assert(ends.slots.empty());
  Rows rows;
  rows.clear(frame.scene.planar);
  add_rows(ends, rows);
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    JointLoad& load = frame.joint_loads[joint_of(i)];
    const std::array<std::uint32_t, 2>& own = joints_[layout_->place_of_joint.at(joint_of(i))].ends;
    load.tension = std::max(load.tension, forces[i]);
    for (const auto& [body, linear, angular] : rows.terms_of(i)) {
      if (body == own[1] && linear == Vec3(0)) load.torque += forces[i] * angular;
      if (body == own[0] || body == own[1])
        load.forces[body == own[1] ? 1 : 0] += forces[i] * linear;
      else if (body != 0)
        add_to(load.on_others, objects()[body - 1], forces[i] * linear);
    }
  }
}

}  // namespace carom
