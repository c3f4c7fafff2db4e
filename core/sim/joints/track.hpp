#pragma once

#include "core/scene/joint_queries.hpp"
#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// The second end's centre p stays on a curve c(s) that is fixed in the first. With s at the
/// nearest point, d = p − c(s), and n either of two unit vectors across the curve there:
///   g = d·n        ġ = n·ṗ        g̈ = n·(p̈ − c″·ṡ²)        ṡ = ṗ·c′ / |c′|²
/// So each row is a slider's along the tangent, with the curvature's term in its bias. The row
/// along the tangent gives the friction, and the stops at the two ends.
template <>
struct JointLaw<TrackJoint> {
  JointLaw(const TrackJoint& track, const JointState& joint, const JointSource& source)
      : curve(curve_of(track, source.scene, source.pointer)),
        frame{joint.to_local(0, track.origin),
              transpose(joint.ends[0]->pose.axes) * frame_of(track).axes},
        friction(track.friction),
        last_s(track.s.value()),
        side(Vec3(0, 0, 1) * frame_of(track).axes) {
    note_pose(joint);
  }

  CurvePoint place(const JointState& joint) const {
    const Vec3 last = joint.period ? curve->at(last_s).point : Vec3(0);
    const Pose now = joint.ends[0]->pose.to_world(frame);
    return curve->nearest_from(
        last_s, last + joint.nearest(joint.ends[1]->pose.position - now.to_world(last)) * now.axes);
  }

  /// Keeps s on its own branch of the curve, and the rows from turning round it.
  void note_pose(const JointState& joint) {
    constexpr double kLeastSine = 0.1;
    const CurvePoint at = place(joint);
    const Vec3 kept = across(side, at.tangent());
    last_s = at.s;
    side = length(kept) > kLeastSine ? normalize(kept) : perpendicular(at.tangent());
  }

  /// The row along a direction of the curve's own frame.
  JointRow row_along(const JointState& joint, const CurvePoint& at, const Vec3& direction) const {
    return offset_row({joint, {frame.to_world(at.point), {}}},
                      fixed_in(*joint.ends[0], frame.axes * direction));
  }

  JointRow coordinate(const JointState& joint) const {
    const CurvePoint at = place(joint);
    JointRow row = row_along(joint, at, at.first / squared(at.first));
    row.value = at.s;
    return row;
  }

  void add_rows(const JointState& joint, const JointRows& rows) const {
    const CurvePoint at = place(joint);
    const Vec3 tangent = at.tangent();
    const Vec3 normal = unit_or(cross(side, tangent), perpendicular(tangent));
    JointRow along = row_along(joint, at, tangent);
    const double s_rate = rate_of(along, *joint.ends[0], *joint.ends[1]) / length(at.first);
    for (const Vec3& n : {normal, cross(tangent, normal)}) {
      JointRow row = row_along(joint, at, n);
      row.bias -= dot(n, at.second) * squared(s_rate);
      rows.add(row);
    }
    if (friction > 0) rows.add(along, {.kind = Row::Kind::Motor, .friction = friction});
    if (curve->is_closed()) return;
    // The trapezium rule gives the distance to an end, which need be right only near it.
    for (const double sign : {1.0, -1.0}) {
      const CurvePoint& end = sign > 0 ? curve->outline().front() : curve->outline().back();
      along.value = (at.s - end.s) *
                    std::min((length(at.first) + length(end.first)) / 2, 2 * length(at.first));
      rows.add_stop(along.times(sign));
    }
  }

  void write_to(TrackJoint& track, const JointState& joint) const {
    track.s = place(joint).s;
    if (!track.ends[0] || !joint.ends[0]->is_dynamic()) return;
    const Pose now = joint.ends[0]->pose.to_world(frame);
    std::tie(track.origin, track.rotation) =
        std::pair(now.position, to_angles(from_matrix(now.axes)));
  }

  std::shared_ptr<const MadeCurve> curve;
  Pose frame;  ///< the curve's, in the first end
  double friction;
  double last_s;
  Vec3 side;  ///< across the curve at `last_s`, in its frame
};

}  // namespace carom
