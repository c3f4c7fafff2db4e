#pragma once

#include "core/scene/joint_queries.hpp"
#include "core/sim/joints/coordinate_laws.hpp"

namespace carom {

/// No turning, and d along the axis. The rail is the first end's, and the point is the second's.
template <>
struct JointLaw<SliderJoint> {
  JointLaw(const SliderJoint& slider, const JointState& joint, const JointSource& source)
      : anchors{joint.to_local(0, *slider.point - slider.travel * *axis_of(slider)),
                joint.to_local(1, *slider.point)},
        basis(joint, *axis_of(slider), source),
        laws(slider, 1,
             slider.motor ? std::optional(Vec2(slider.motor->speed, slider.motor->force))
                          : std::nullopt,
             source, "force") {}

  JointRow coordinate(const JointState& joint) const {
    return offset_row({joint, anchors}, basis.axis(joint, 0, 0));
  }

  void add_rows(const JointState& joint, const JointRows& rows) const {
    const AnchorSpan d(joint, anchors);
    for (const int side : {1, 2})
      if (basis.may_move_along[side]) rows.add(offset_row(d, basis.axis(joint, 0, side)));
    basis.hold_turning(joint, rows);
    if (laws.has_rows())
      laws.add_rows(offset_row(d, basis.axis(joint, 0, 0)), 1,
                    joint.ends[0]->inverse_mass + joint.ends[1]->inverse_mass, joint, rows);
  }

  void write_to(SliderJoint& slider, const JointState& joint) const {
    const Vec3 axis = basis.axis(joint, 0, 0).value;
    slider.point = joint.to_world(1, anchors[1]);
    slider.travel = dot(AnchorSpan(joint, anchors).value, axis);
    if (slider.ends[0] && slider.ends[1]) slider.axis = axis;
  }

  std::array<Vec3, 2> anchors;
  SharedBasis basis;
  CoordinateLaws laws;
};

}  // namespace carom
