#include "core/sim/joints/mechanism.hpp"

#include <map>

#include "core/reflect/pointer.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// Multiplications to a solve, past which a second of motion would take hours.
constexpr double kMaxSolveWork = 1e9;
// In the units of a Budget.
constexpr double kWorkPerRow = 0.1;
constexpr double kWorkPerMultiplication = 0.001;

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

/// One that lies across the plane is left with nothing, or what rounding leaves of it would hold.
void flatten(JointRow& row) {
  constexpr double kAcrossThePlane = 1e-8;
  const auto keep = [](Vec3& whole, const Vec3& part) {
    whole = squared(part) > squared(kAcrossThePlane) * squared(whole) ? part : Vec3(0);
  };
  for (std::size_t end = 0; end < 2; ++end) {
    keep(row.linear[end], in_plane(row.linear[end]));
    keep(row.angular[end], about_z(row.angular[end]));
  }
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
    : bodies(1), period_(period_of(scene.box)), is_planar_(scene.planar) {
  std::vector<std::array<std::uint32_t, 2>> slots;
  for (const std::uint32_t index : joints) {
    const auto [a, b] = ends_of(scene.joints[index], scene);
    slots.push_back({slot_of(a, scene), slot_of(b, scene)});
  }
  read_from(scene);
  update_ends();
  for (std::uint32_t i = 0; i < joints.size(); ++i) {
    const double size = size_of_joint(scene.joints[joints[i]], scene);
    std::visit(
        [&]<class Kind>(const Kind& joint) {
          const JointLaw<Kind> law(joint, state_of(slots[i], size));
          law.add_rows(state_of(slots[i], size), rows_);
          joints_.push_back({joints[i], slots[i], size, law});
        },
        scene.joints[joints[i]]);
    while (states.size() < rows_.size())
      states.push_back({slots[i], i, rows_[states.size()].kind == JointRow::Kind::Equality});
  }
  lay_out();
  update_rows();
}

std::uint32_t Mechanism::slot_of(std::optional<std::size_t> object, const Scene& scene) {
  const auto slot = static_cast<std::uint32_t>(
      std::ranges::find_if(bodies, [&](const JointedBody& body) { return body.object == object; }) -
      bodies.begin());
  if (slot < bodies.size()) return slot;
  bodies.push_back({static_cast<std::uint32_t>(*object)});
  if (is_dynamic(scene, *object))
    std::tie(bodies.back().inverse_mass, bodies.back().inertia) =
        std::pair(1 / object_at(scene, *object).mass, inertia_of(scene, *object));
  return slot;
}

void Mechanism::lay_out() {
  sides_.resize(bodies.size());
  amounts_.resize(rows_.size());
  std::vector<std::uint32_t> firsts;
  for (std::uint32_t row = 0; row < rows_.size(); ++row) {
    std::uint32_t& first = firsts.emplace_back(row);
    for (std::uint32_t end = 0; end < 2 && rows_[row].kind != JointRow::Kind::Spring; ++end) {
      if (!bodies[states[row].bodies[end]].is_dynamic()) continue;
      std::vector<Side>& sides = sides_[states[row].bodies[end]];
      sides.push_back({row, end});
      first = std::min(first, sides[0].row);
    }
  }
  const double work = BandMatrix::work_for(firsts);
  if (work > kMaxSolveWork)
    throw InputError(at_pointer(child_pointer("/joints", joints_[0].index)), Problem::Limit,
                     "the joints connected to this one are too many and too entangled to solve",
                     "use fewer on each object, a compound in place of welds, or links");
  work_per_solve_ = kWorkPerRow * static_cast<double>(rows_.size()) + kWorkPerMultiplication * work;
  matrix_ = BandMatrix(firsts);
}

void Mechanism::read_from(const Scene& scene) {
  for (JointedBody& body : std::span(bodies).subspan(1)) {
    const Object& object = object_at(scene, *body.object);
    body.position = object.position;
    body.orientation = orientation_of(object);
    body.velocity = velocity_of(object);
    body.spin = body.inertia.can_turn() ? object.spin * kDegree : Vec3(0);
  }
}

void Mechanism::update_ends() {
  ends_.resize(bodies.size());
  inverse_inertias_.resize(bodies.size(), Mat3(0));
  for (std::size_t i = 1; i < bodies.size(); ++i) {
    const JointedBody& body = bodies[i];
    ends_[i] = {{body.position, to_matrix(body.orientation)}, body.velocity, body.spin};
    inverse_inertias_[i] = body.inertia.inverse_tensor(body.orientation);
  }
}

[[gnu::flatten]] void Mechanism::update_rows() {
  update_ends();
  rows_.clear();
  for (const PlacedJoint& joint : joints_)
    std::visit([&](const auto& law) { law.add_rows(state_of(joint.bodies, joint.size), rows_); },
               joint.law);
  if (is_planar_) std::ranges::for_each(rows_, flatten);
}

void Mechanism::note_pose() {
  for (PlacedJoint& joint : joints_)
    if (auto* hinge = std::get_if<JointLaw<HingeJoint>>(&joint.law))
      hinge->note_pose(state_of(joint.bodies, joint.size));
}

void Mechanism::write_joints_to(Scene& scene) const {
  for (const PlacedJoint& joint : joints_)
    std::visit(
        [&]<class Kind>(const JointLaw<Kind>& law) {
          law.write_to(std::get<Kind>(scene.joints.edit()[joint.index]),
                       state_of(joint.bodies, joint.size));
        },
        joint.law);
}

void Mechanism::write_loads_to(std::vector<JointLoad>& loads) const {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    JointLoad& load = loads[joint_of(i)];
    for (std::size_t end = 0; end < 2; ++end)
      load.forces[end] += states[i].force * rows_[i].linear[end];
    if (rows_[i].linear[1] == Vec3(0)) load.torque += states[i].force * rows_[i].angular[1];
  }
}

double Mechanism::along(std::size_t row, Vec3 JointedBody::*linear,
                        Vec3 JointedBody::*angular) const {
  double sum = 0;
  for (std::size_t end = 0; end < 2; ++end) {
    const JointedBody& body = bodies[states[row].bodies[end]];
    sum += dot(rows_[row].linear[end], body.*linear) + dot(rows_[row].angular[end], body.*angular);
  }
  return sum;
}

double Mechanism::inverse_effective_mass(std::size_t row) const {
  double sum = 0;
  for (std::size_t end = 0; end < 2; ++end) {
    const std::uint32_t body = states[row].bodies[end];
    sum += bodies[body].inverse_mass * squared(rows_[row].linear[end]) +
           dot(rows_[row].angular[end], inverse_inertias_[body] * rows_[row].angular[end]);
  }
  return sum;
}

double Mechanism::top_speed() const {
  double fastest = 0;
  for (const PlacedJoint& joint : joints_)
    for (const std::uint32_t end : joint.bodies)
      fastest =
          std::max(fastest, squared(bodies[end].velocity) + squared(joint.size * bodies[end].spin));
  return std::sqrt(fastest);
}

}  // namespace carom
