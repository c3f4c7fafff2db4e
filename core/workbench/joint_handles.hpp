#pragma once

#include <vector>

#include "core/scene/scene.hpp"

namespace carom {

/// A place where a joint can be taken hold of.
struct JointHandle {
  enum class Kind : std::uint8_t { End, Pulley, Point, Axis, Knot };

  Kind kind = Kind::Point;
  std::size_t index = 0;  ///< of the end, the pulley or the point of a spline
  Vec3 position;
};

/// The tip of an axis is `axis_length` from the joint's point.
std::vector<JointHandle> handles_of(const Joint& joint, const Scene& scene, double axis_length);

/// The points of its spline, if it has one.
std::vector<JointHandle> handles_of(const Surface& surface);

/// The joint with one handle moved. Its length changes to match, so that no object need move. An
/// end within `aim` of its object's centre goes there.
Joint with_handle_moved(Joint joint, const Scene& scene, const JointHandle& handle, const Vec3& to,
                        double aim);

}  // namespace carom
