#include "core/sim/joints/advice.hpp"

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/queries.hpp"
#include "core/sim/joints/linkage.hpp"

namespace carom {
namespace {

// As shares of a rope's length: what it is shortened by to see if it can be, and what it is then
// let out by.
constexpr double kTrialPull = 1e-7;
constexpr double kEasing = 1e-6;

/// A body that could move, but keeps its rotation.
bool is_kept_from_turning(const Scene& scene, std::optional<std::size_t> object) {
  const Body* body = object ? body_at(scene, *object) : nullptr;
  return body != nullptr && !body->tumbles && is_dynamic(scene, *object);
}

void warn_if_it_cannot_turn(const Joint& joint, const Scene& scene, const Place& place,
                            Warnings& warnings) {
  const auto* hinge = std::get_if<HingeJoint>(&joint);
  if (hinge == nullptr && !std::holds_alternative<PivotJoint>(joint)) return;
  for (const std::optional<std::size_t> end : ends_of(joint, scene))
    if (is_kept_from_turning(scene, end)) {
      const std::string body = object_pointer(scene, *end);
      warnings.push_back({place,
                          Problem::Conflict,
                          body + " does not tumble, so it cannot turn on this joint",
                          "let it tumble",
                          {body}});
    }
  if (hinge != nullptr && hinge->motor && scene.planar && hinge->axis.z == 0)
    warnings.push_back({place, Problem::Conflict,
                        "a planar scene turns only about z, so this motor does nothing",
                        "use the axis z"});
}

/// The strands on either side of a wheel meet at r·|tan(wrap/2)| from it, once they wrap past a
/// half turn.
void warn_if_it_crosses_itself(const RopeJoint& rope, const Scene& scene,
                               const std::string& pointer, Warnings& warnings) {
  const std::vector<RopeStation> stations = stations_of(rope, scene);
  for (std::size_t i = 1; i + 1 < stations.size(); ++i) {
    const RopeStation& wheel = stations[i];
    if (wheel.radius == 0) continue;
    const Strand arriving(stations[i - 1], wheel);
    const Strand leaving(wheel, stations[i + 1]);
    const double wrap = wrap_angle(wheel, arriving.spokes[1], leaving.spokes[0]);
    const double shorter = std::min(length(across(arriving.span, wheel.axis)),
                                    length(across(leaving.span, wheel.axis)));
    if (wrap > kPi && wheel.radius * std::abs(math::tan(wrap / 2)) < shorter)
      warnings.push_back(
          {at_pointer(child_pointer(pointer + "/over", i - 1) + "/axis"), Problem::Conflict,
           "going anticlockwise about this axis, the rope crosses itself",
           fmt::format("to lead it the other way round the wheel, give the axis [{:g}, {:g}, {:g}]",
                       0 - wheel.axis.x, 0 - wheel.axis.y, 0 - wheel.axis.z)});
  }
}

/// How far apart it may take two points that it must tell from their images.
double reach_of(const Joint& joint) {
  if (const auto* slider = std::get_if<SliderJoint>(&joint))
    return slider->limits ? std::max(-slider->limits->low, slider->limits->high) : 0;
  if (const auto* rope = std::get_if<RopeJoint>(&joint)) return *rope->length;
  const auto* rod = std::get_if<RodJoint>(&joint);
  return rod != nullptr ? *rod->length : 0;
}

double longest_arm(const Joint& joint, const Scene& scene) {
  const std::array ends = ends_of(joint, scene);
  double longest = 0;
  for (std::size_t end = 0; end < ends.size(); ++end)
    if (ends[end])
      longest =
          std::max(longest, length(wrapped(scene.box, anchors_of(joint, scene)[end] -
                                                          object_at(scene, *ends[end]).position)));
  return longest;
}

}  // namespace

void ease_straight_ropes(Scene& scene, Warnings& warnings) {
  Scene pulled = scene;
  std::vector<std::uint32_t> ropes;
  for (std::uint32_t i = 0; i < scene.joints.size(); ++i)
    if (std::holds_alternative<RopeJoint>(scene.joints[i])) {
      *std::get<RopeJoint>(pulled.joints.edit()[i]).length *= 1 - kTrialPull;
      ropes.push_back(i);
    }
  if (ropes.size() < 2) return;
  for (Linkage& linkage : linkages_of(pulled)) {
    const std::uint32_t worst = linkage.assemble();
    if (linkage.error_of(worst) < kTrialPull / 10) continue;
    for (std::size_t row = 0; row < linkage.rows.size(); ++row)
      if (const std::uint32_t joint = linkage.joint_of(row); std::erase(ropes, joint) > 0)
        *std::get<RopeJoint>(scene.joints.edit()[joint]).length *= 1 + kEasing;
    warnings.push_back({at_pointer(child_pointer("/joints", linkage.joint_of(worst))),
                        Problem::Moved,
                        "pulled straight, it could bear no sideways load, so its ropes were let "
                        "out by a millionth"});
  }
}

void warn_of_joints(const Scene& scene, Warnings& warnings) {
  const Vec3& size = scene.box.size;
  const double half_period = std::min({size.x, size.y, scene.planar ? kInfinity : size.z}) / 2;
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const Place place = at_pointer(child_pointer("/joints", i));
    warn_if_it_cannot_turn(scene.joints[i], scene, place, warnings);
    if (const auto* rope = std::get_if<RopeJoint>(&scene.joints[i]))
      warn_if_it_crosses_itself(*rope, scene, child_pointer("/joints", i), warnings);
    if (scene.box.walls == Walls::Wrap &&
        std::max(reach_of(scene.joints[i]), longest_arm(scene.joints[i], scene)) >= half_period)
      warnings.push_back(
          {place, Problem::Conflict,
           "it reaches over half of a box that wraps, and will jump to the nearer image of its end",
           "make the box larger, or its walls solid"});
  }
}

}  // namespace carom
