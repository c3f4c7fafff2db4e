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

Vec3 at_most(const Vec3& v, double longest) {
  return length(v) > longest ? longest * normalize(v) : v;
}

/// Drags some of a mechanism's bodies, a short step at a time, and mends the joints after each.
class Poser {
 public:
  Poser(Linkage& linkage, const Scene& scene, const Scene& wanted) : linkage_(linkage) {
    double mass = 0;
    for (const RigidBody& body : linkage.bodies)
      mass += body.is_dynamic() ? 1 / body.inverse_mass : 0;
    for (std::uint32_t i = 0; i < linkage.rows.size(); ++i)
      stride_ = std::min(stride_, kPosingStride * linkage.rows[i].size);
    for (std::size_t i = 1; i < linkage.bodies.size(); ++i) {
      const Object& now = object_at(scene, linkage.object_of(i));
      if (const std::optional<std::size_t> twin = object_with(wanted, now.id))
        take_hold(i, now, object_at(wanted, *twin), mass);
    }
  }

  bool has_goals() const { return !goals_.empty(); }

  /// Returns false once nothing more can be done.
  bool step() {
    const std::vector<RigidBody> before = linkage_.bodies;
    for (const Goal& goal : goals_) {
      RigidBody& body = linkage_.bodies[goal.body];
      if (goal.position)
        body.pose.position += at_most(*goal.position - body.pose.position, stride_);
      if (goal.orientation)
        body.set_orientation(
            normalize(from_rotation_vector(at_most(
                          turn_between(body.orientation, *goal.orientation), kPosingStride)) *
                      body.orientation));
    }
    if (linkage_.error_of(linkage_.assemble()) > kNotableError) {
      linkage_.bodies = before;
      linkage_.update_rows();
      return false;
    }
    return std::ranges::any_of(goals_, [&](const Goal& goal) {
      const RigidBody& body = linkage_.bodies[goal.body];
      return distance(body.pose.position, before[goal.body].pose.position) / stride_ +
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
    RigidBody& body = linkage_.bodies[index];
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

  Linkage& linkage_;
  std::vector<Goal> goals_;
  double stride_ = kInfinity;
};

}  // namespace

Assembly::Assembly(Scene& scene) : scene_(scene) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    Joint& joint = scene.joints.edit()[i];
    complete(joint, scene, child_pointer("/joints", i));
    check_placing(joint, scene, child_pointer("/joints", i));
  }
  linkages_ = linkages_of(scene);
}

void Assembly::fit_positions(Warnings& warnings) {
  for (Linkage& linkage : linkages_) {
    linkage.read_from(scene_);
    const std::uint32_t broken = linkage.worst_row();
    const double error = linkage.error_of(broken);
    if (error <= kUnfittedError) continue;
    const std::string pointer = child_pointer("/joints", linkage.joint_of(broken));
    if (!(linkage.error_of(linkage.assemble()) <= kHopelessError))
      throw InputError(at_pointer(pointer), Problem::Conflict,
                       "this joint cannot hold, wherever its objects are put",
                       "change its length or its limits, or remove another that is in its way");
    // A drive, or a slider on a joint's length, is meant to move what the joint holds.
    const bool is_meant =
        linkage.rows[broken].is_driven ||
        std::ranges::any_of(base_of(scene_.joints[linkage.joint_of(broken)]).unknown,
                            &UnknownField::is_formula);
    if (error > kNotableError && !is_meant)
      warnings.push_back(
          {at_pointer(pointer), Problem::Moved,
           std::holds_alternative<HingeJoint>(scene_.joints[linkage.joint_of(broken)])
               ? "was off its point or past its limits, so its objects were moved"
               : fmt::format("was {:.3g} m from holding, so its objects were moved",
                             error * linkage.rows[broken].size)});
    linkage.write_poses_to(scene_);
  }
}

void Assembly::fit_velocities(Warnings& warnings) {
  for (Linkage& linkage : linkages_) {
    linkage.read_from(scene_);
    std::pair<double, std::size_t> worst{0, 0};
    double lag = 0;  // behind a drive, which is meant to set its objects moving
    for (std::uint32_t i = 0; i < linkage.rows.size(); ++i) {
      if (linkage.rows[i].is_driven)
        lag = std::max(lag, std::abs(linkage.rate_of(i)));
      else if (linkage.rows[i].is(Row::Kind::Equality))
        worst = std::max(worst, {std::abs(linkage.rate_of(i)), i});
    }
    if (std::max(worst.first, lag) <= kUnfittedError * linkage.top_speed()) continue;
    if (worst.first > kNotableError * linkage.top_speed())
      warnings.push_back(
          {at_pointer(child_pointer("/joints", linkage.joint_of(worst.second))), Problem::Moved,
           "the velocities of its objects would break it, and were projected onto what it allows"});
    linkage.activate_equalities();
    linkage.project_velocities();
    linkage.write_velocities_to(scene_);
  }
}

Scene posed(Scene scene, const Scene& wanted) {
  for (Linkage& linkage : linkages_of(scene)) {
    Poser poser(linkage, scene, wanted);
    if (!poser.has_goals()) continue;
    for (int step = 0; step < kPosingSteps && poser.step();) ++step;
    linkage.write_poses_to(scene);
  }
  return scene;
}

}  // namespace carom
