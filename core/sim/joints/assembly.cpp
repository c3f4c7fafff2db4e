#include "core/sim/joints/assembly.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

// Errors, as shares of a joint's size or of the top speed: one that is left alone, one that is
// worth a warning, and one that means a joint cannot hold.
constexpr double kUnfittedError = 1e-12;
constexpr double kNotableError = 1e-6;
constexpr double kHopelessError = 1e-4;

/// What is dragged is made this many times as hard to move as all the rest.
constexpr double kDraggedWeight = 1e3;
/// It goes at most this share of the smallest joint, and this many radians, in each of so many
/// steps.
constexpr double kPosingStride = 0.2;
constexpr int kPosingSteps = 100;

void write_poses(const Mechanism& mechanism, Scene& scene) {
  for (const JointedBody& body : std::span(mechanism.bodies).subspan(1)) {
    Object& object = edit_object(scene, *body.object);
    object.position = body.position;
    if (body.orientation != orientation_of(object)) object.rotation = to_angles(body.orientation);
  }
  mechanism.write_joints_to(scene);
}

Vec3 at_most(const Vec3& v, double longest) {
  return length(v) > longest ? longest * normalize(v) : v;
}

/// The rotation vector from one orientation to another.
Vec3 turn_between(const Quat& from, const Quat& to) {
  const Quat turn = to * conjugate(from);
  const Vec3 part = std::copysign(1.0, turn.w) * Vec3(turn.x, turn.y, turn.z);
  return 2 * math::atan2(length(part), std::abs(turn.w)) * unit_or(part, Vec3(0));
}

/// Drags some of a mechanism's bodies, a short step at a time, and mends the joints after each.
class Poser {
 public:
  Poser(Mechanism& mechanism, const Scene& scene, const Scene& wanted) : mechanism_(mechanism) {
    double mass = 0;
    for (const JointedBody& body : mechanism.bodies)
      mass += body.is_dynamic() ? 1 / body.inverse_mass : 0;
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
      stride_ = std::min(stride_, kPosingStride * mechanism.size_of(i));
    for (std::size_t i = 1; i < mechanism.bodies.size(); ++i) {
      const Object& now = object_at(scene, *mechanism.bodies[i].object);
      if (const std::optional<std::size_t> twin = object_with(wanted, now.id))
        take_hold(i, now, object_at(wanted, *twin), mass);
    }
  }

  bool has_goals() const { return !goals_.empty(); }

  /// Returns false once nothing more can be done.
  bool step() {
    const std::vector<JointedBody> before = mechanism_.bodies;
    for (const Goal& goal : goals_) {
      JointedBody& body = mechanism_.bodies[goal.body];
      if (goal.position) body.position += at_most(*goal.position - body.position, stride_);
      if (goal.orientation)
        body.orientation =
            normalize(from_rotation_vector(at_most(
                          turn_between(body.orientation, *goal.orientation), kPosingStride)) *
                      body.orientation);
    }
    if (mechanism_.error_of(mechanism_.assemble()) > kNotableError) {
      mechanism_.bodies = before;
      mechanism_.update_rows();
      return false;
    }
    mechanism_.note_pose();
    return std::ranges::any_of(goals_, [&](const Goal& goal) {
      const JointedBody& body = mechanism_.bodies[goal.body];
      return distance(body.position, before[goal.body].position) / stride_ +
                 length(turn_between(body.orientation, before[goal.body].orientation)) >
             kNotableError;
    });
  }

 private:
  struct Goal {
    std::size_t body = 0;
    std::optional<Vec3> position;
    std::optional<Quat> orientation;
  };

  /// One that is turned may go where its joints take it, and one that is moved may turn.
  void take_hold(std::size_t index, const Object& now, const Object& wanted, double mass) {
    JointedBody& body = mechanism_.bodies[index];
    const bool turns = wanted.rotation != now.rotation;
    const double weight = body.is_dynamic() ? kDraggedWeight * mass * body.inverse_mass : 1;
    if (turns)
      body.inertia = body.inertia.for_mass(kDraggedWeight * weight);
    else
      body.inverse_mass /= weight;
    goals_.push_back({index,
                      turns && body.is_dynamic() ? std::nullopt : std::optional(wanted.position),
                      turns ? std::optional(orientation_of(wanted)) : std::nullopt});
  }

  Mechanism& mechanism_;
  std::vector<Goal> goals_;
  double stride_ = kInfinity;
};

}  // namespace

Assembly::Assembly(Scene& scene) : scene_(scene) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    Joint& joint = scene.joints.edit()[i];
    complete(joint, scene);
    const auto* rope = std::get_if<RopeJoint>(&joint);
    const auto* rod = std::get_if<RodJoint>(&joint);
    if ((rod != nullptr && length_of(joint, scene) == 0) || (rope != nullptr && *rope->length == 0))
      throw InputError(at_pointer(child_pointer("/joints", i)), Problem::Conflict,
                       "its two points are in one place, so it has no direction",
                       "move them apart, or use a pivot");
  }
  mechanisms_ = mechanisms_of(scene);
}

void Assembly::fit_positions(Warnings& warnings) {
  for (Mechanism& mechanism : mechanisms_) {
    mechanism.read_from(scene_);
    mechanism.update_rows();
    const std::size_t broken = mechanism.worst_row();
    const double error = mechanism.error_of(broken);
    if (error <= kUnfittedError) continue;
    const std::string pointer = child_pointer("/joints", mechanism.joint_of(broken));
    if (!(mechanism.error_of(mechanism.assemble()) <= kHopelessError))
      throw InputError(at_pointer(pointer), Problem::Conflict,
                       "this joint cannot hold, wherever its objects are put",
                       "change its length or its limits, or remove another that is in its way");
    // A slider on a joint's length is meant to move what the joint holds.
    const bool is_meant = std::ranges::any_of(
        base_of(scene_.joints[mechanism.joint_of(broken)]).unknown, &UnknownField::is_formula);
    if (error > kNotableError && !is_meant)
      warnings.push_back(
          {at_pointer(pointer), Problem::Moved,
           std::holds_alternative<HingeJoint>(scene_.joints[mechanism.joint_of(broken)])
               ? "was off its point or past its limits, so its objects were moved"
               : fmt::format("was {:.3g} m from holding, so its objects were moved",
                             error * mechanism.size_of(broken))});
    write_poses(mechanism, scene_);
  }
}

void Assembly::fit_velocities(Warnings& warnings) {
  for (Mechanism& mechanism : mechanisms_) {
    mechanism.read_from(scene_);
    mechanism.update_rows();
    std::pair<double, std::size_t> worst{0, 0};
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
      if (mechanism.states[i].is_held) worst = std::max(worst, {std::abs(mechanism.rate_of(i)), i});
    if (worst.first <= kUnfittedError * mechanism.top_speed()) continue;
    if (worst.first > kNotableError * mechanism.top_speed())
      warnings.push_back(
          {at_pointer(child_pointer("/joints", mechanism.joint_of(worst.second))), Problem::Moved,
           "the velocities of its objects would break it, and were projected onto what it allows"});
    mechanism.project_velocities();
    for (const JointedBody& body : mechanism.bodies) {
      if (!body.is_dynamic()) continue;
      edit_object(scene_, *body.object).velocity = body.velocity;
      if (body.inertia.can_turn()) edit_object(scene_, *body.object).spin = body.spin / kDegree;
    }
  }
}

Scene posed(Scene scene, const Scene& wanted) {
  for (Mechanism& mechanism : mechanisms_of(scene)) {
    Poser poser(mechanism, scene, wanted);
    if (!poser.has_goals()) continue;
    for (int step = 0; step < kPosingSteps && poser.step();) ++step;
    write_poses(mechanism, scene);
  }
  return scene;
}

}  // namespace carom
