#include "core/workbench/joint_handles.hpp"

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

std::vector<JointHandle> handles_of(const Joint& joint, const Scene& scene, double axis_length) {
  const std::array anchors = anchors_of(joint, scene);
  if (joint_as<PointJoint>(joint) != nullptr) {
    std::vector<JointHandle> handles{{JointHandle::Kind::Point, 0, anchors[0]}};
    if (const std::optional<Vec3> axis = axis_of(joint))
      handles.push_back({JointHandle::Kind::Axis, 0, anchors[0] + axis_length * *axis});
    return handles;
  }
  if (const auto* track = std::get_if<TrackJoint>(&joint)) {
    std::vector<JointHandle> handles;
    for (std::size_t i = 0; !track->formulas && i < track->through.size(); ++i)
      handles.push_back({JointHandle::Kind::Knot, i, frame_of(*track).to_world(track->through[i])});
    return handles;
  }
  if (joint_as<SpanJoint>(joint) == nullptr) return {};
  std::vector<JointHandle> handles{{JointHandle::Kind::End, 0, anchors[0]},
                                   {JointHandle::Kind::End, 1, anchors[1]}};
  if (const auto* rope = std::get_if<RopeJoint>(&joint))
    for (std::size_t i = 0; i < rope->over.size(); ++i)
      if (!rope->over[i].object)
        handles.push_back({JointHandle::Kind::Pulley, i, rope->over[i].point});
  return handles;
}

std::vector<JointHandle> handles_of(const Surface& surface) {
  std::vector<JointHandle> handles;
  for (std::size_t i = 0; !surface.formulas && i < surface.through.size(); ++i)
    handles.push_back({JointHandle::Kind::Knot, i, surface.position + Vec3(surface.through[i], 0)});
  return handles;
}

Joint with_handle_moved(Joint joint, const Scene& scene, const JointHandle& handle, const Vec3& to,
                        double aim) {
  const double before = length_of(joint, scene);
  const Vec3 way = unit_or(to - anchors_of(joint, scene)[0], Vec3(0, 0, 1));
  if (handle.kind == JointHandle::Kind::End) move_end(joint, scene, handle.index, to, aim);
  if (handle.kind == JointHandle::Kind::Pulley)
    std::get<RopeJoint>(joint).over.edit()[handle.index].point = to;
  if (auto* track = std::get_if<TrackJoint>(&joint))
    track->through.edit()[handle.index] = frame_of(*track).to_local(to);
  if (handle.kind == JointHandle::Kind::Point) joint_as<PointJoint>(joint)->point = to;
  const double growth = length_of(joint, scene) - before;
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (requires { kind.length; }) kind.length = *kind.length + growth;
        if constexpr (std::is_same_v<Kind, SpringJoint>)
          kind.relaxed = std::max(*kind.relaxed + growth, 0.0);
        if constexpr (requires { kind.axis; })
          if (handle.kind == JointHandle::Kind::Axis)
            kind.axis = largest(abs(way)) > kMeantCosine ? round(way) + 0.0 : way;
      },
      joint);
  return joint;
}

}  // namespace carom
