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
  if (const auto* track = std::get_if<TrackJoint>(&joint)) {
    std::vector<JointGrip> grips;
    for (std::size_t i = 0; !track->formulas && i < track->through.size(); ++i)
      grips.push_back({JointGrip::Kind::Knot, i, frame_of(*track).to_world(track->through[i])});
    return grips;
  }
  if (joint_as<SpanJoint>(joint) == nullptr) return {};
  std::vector<JointGrip> grips{{JointGrip::Kind::End, 0, anchors[0]},
                               {JointGrip::Kind::End, 1, anchors[1]}};
  if (const auto* rope = std::get_if<RopeJoint>(&joint))
    for (std::size_t i = 0; i < rope->over.size(); ++i)
      if (!rope->over[i].object) grips.push_back({JointGrip::Kind::Pulley, i, rope->over[i].point});
  return grips;
}

std::vector<JointGrip> grips_of(const Surface& surface) {
  std::vector<JointGrip> grips;
  for (std::size_t i = 0; !surface.formulas && i < surface.through.size(); ++i)
    grips.push_back({JointGrip::Kind::Knot, i, surface.position + Vec3(surface.through[i], 0)});
  return grips;
}

Joint regripped(Joint joint, const Scene& scene, const JointGrip& grip, const Vec3& to,
                double aim) {
  const double before = length_of(joint, scene);
  const Vec3 way = unit_or(to - anchors_of(joint, scene)[0], Vec3(0, 0, 1));
  if (grip.kind == JointGrip::Kind::End) move_end(joint, scene, grip.index, to, aim);
  if (grip.kind == JointGrip::Kind::Pulley)
    std::get<RopeJoint>(joint).over.edit()[grip.index].point = to;
  if (auto* track = std::get_if<TrackJoint>(&joint))
    track->through.edit()[grip.index] = frame_of(*track).to_local(to);
  if (grip.kind == JointGrip::Kind::Point) joint_as<PointJoint>(joint)->point = to;
  const double growth = length_of(joint, scene) - before;
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (requires { kind.length; }) kind.length = *kind.length + growth;
        if constexpr (std::is_same_v<Kind, SpringJoint>)
          kind.relaxed = std::max(*kind.relaxed + growth, 0.0);
        if constexpr (requires { kind.axis; })
          if (grip.kind == JointGrip::Kind::Axis)
            kind.axis = largest(abs(way)) > kMeantCosine ? round(way) + 0.0 : way;
      },
      joint);
  return joint;
}

}  // namespace carom
