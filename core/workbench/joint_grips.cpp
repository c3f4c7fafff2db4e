#include "core/workbench/joint_grips.hpp"

#include "core/scene/joint_queries.hpp"
#include "core/scene/queries.hpp"

namespace carom {
namespace {

/// An axis whose cosine with one of the box's is above this is taken to mean that one.
constexpr double kMeantCosine = 0.998;

void move_end(Joint& joint, const Scene& scene, std::size_t end, const Vec3& to, double aim) {
  const std::optional<std::size_t> object = ends_of(joint, scene)[end];
  const bool is_central = object && distance(to, object_at(scene, *object).position) < aim;
  joint_as<SpanJoint>(joint)->points[end] = is_central ? std::nullopt : std::optional(to);
}

}  // namespace

std::vector<JointGrip> grips_of(const Joint& joint, const Scene& scene, double axis_length) {
  const std::array anchors = anchors_of(joint, scene);
  if (joint_as<PointJoint>(joint) != nullptr) {
    std::vector<JointGrip> grips{{JointGrip::Kind::Point, 0, anchors[0]}};
    if (const std::optional<Vec3> axis = axis_of(joint))
      grips.push_back({JointGrip::Kind::Axis, 0, anchors[0] + axis_length * *axis});
    return grips;
  }
  std::vector<JointGrip> grips{{JointGrip::Kind::End, 0, anchors[0]},
                               {JointGrip::Kind::End, 1, anchors[1]}};
  if (const auto* rope = std::get_if<RopeJoint>(&joint))
    for (const Vec3& pulley : rope->over)
      grips.push_back({JointGrip::Kind::Pulley, grips.size() - 2, pulley});
  return grips;
}

Joint regripped(Joint joint, const Scene& scene, const JointGrip& grip, const Vec3& to,
                double aim) {
  const double before = length_of(joint, scene);
  const Vec3 way = unit_or(to - anchors_of(joint, scene)[0], Vec3(0, 0, 1));
  if (grip.kind == JointGrip::Kind::End) move_end(joint, scene, grip.index, to, aim);
  if (grip.kind == JointGrip::Kind::Pulley) std::get<RopeJoint>(joint).over.edit()[grip.index] = to;
  if (grip.kind == JointGrip::Kind::Point) joint_as<PointJoint>(joint)->point = to;
  const double growth = length_of(joint, scene) - before;
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.length; }) kind.length = *kind.length + growth;
        if constexpr (requires { kind.relaxed; })
          kind.relaxed = std::max(*kind.relaxed + growth, 0.0);
        if constexpr (requires { kind.axis; })
          if (grip.kind == JointGrip::Kind::Axis)
            kind.axis = largest(abs(way)) > kMeantCosine ? round(way) + 0.0 : way;
      },
      joint);
  return joint;
}

}  // namespace carom
