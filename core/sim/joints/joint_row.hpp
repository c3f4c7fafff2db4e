#pragma once

#include <array>
#include <vector>

#include "core/geometry/convex.hpp"
#include "core/scene/joints.hpp"

namespace carom {

// A joint is a few scalar functions g of its two ends' poses, each a row with g's Jacobian. All are
// in metres: an angle is multiplied by the joint's size.
//   r  the arm from an end's centre to its anchor      d  from the first anchor to the second

/// Where one end is and how it moves. The world's stands at the origin.
struct EndState {
  Pose pose;
  Vec3 velocity;
  Vec3 spin;
};

struct JointState {
  std::array<const EndState*, 2> ends;
  std::optional<Vec3> period;  ///< of a box that wraps
  double size = 1;

  Vec3 nearest(const Vec3& offset) const {
    return period ? nearest_image(offset, *period) : offset;
  }
  /// A point of the world in an end's own frame, and back.
  Vec3 to_local(std::size_t end, const Vec3& point) const {
    return nearest(point - ends[end]->pose.position) * ends[end]->pose.axes;
  }
  Vec3 to_world(std::size_t end, const Vec3& local) const {
    return ends[end]->pose.to_world(local);
  }
};

struct JointRow {
  enum class Kind : std::uint8_t {
    Equality,  ///< g = 0
    Stop,      ///< g ≥ 0, and it only pushes
    Motor,     ///< ġ = speed, while that takes no more than its effort
    Spring,    ///< the force is −stiffness·g − damping·ġ
  };

  std::array<Vec3, 2> linear;  ///< ġ = Σ linear·v + angular·ω, over the two ends
  std::array<Vec3, 2> angular;
  double value = 0;  ///< g
  double bias = 0;   ///< g̈ while neither end accelerates
  Kind kind = Kind::Equality;
  double speed = 0;
  double effort = 0;
  double stiffness = 0;
  double damping = 0;

  JointRow negated() const {
    return {{-linear[0], -linear[1]}, {-angular[0], -angular[1]}, -value, -bias, kind};
  }
};

using JointRows = std::vector<JointRow>;

/// A vector with its first two derivatives, while neither end accelerates.
struct MovingVector {
  Vec3 value;
  Vec3 rate;
  Vec3 bend;
};

inline MovingVector fixed_in(const EndState& end, const Vec3& local) {
  const Vec3 value = end.pose.axes * local;
  const Vec3 rate = cross(end.spin, value);
  return {value, rate, cross(end.spin, rate)};
}

/// d, with the arms that it runs between.
struct AnchorSpan : MovingVector {
  AnchorSpan(const JointState& joint, const std::array<Vec3, 2>& anchors) {
    const auto& [a, b] = joint.ends;
    const MovingVector from = fixed_in(*a, anchors[0]);
    const MovingVector to = fixed_in(*b, anchors[1]);
    arms = {from.value, to.value};
    value = joint.nearest(b->pose.position - a->pose.position + (to.value - from.value));
    rate = b->velocity - a->velocity + to.rate - from.rate;
    bend = to.bend - from.bend;
  }

  std::array<Vec3, 2> arms;
};

/// g = d·n, for a unit vector that does not turn.
inline JointRow offset_row(const AnchorSpan& d, const Vec3& n) {
  return {{-n, n}, {-cross(d.arms[0], n), cross(d.arms[1], n)}, dot(d.value, n), dot(d.bend, n)};
}

/// The same for one that is fixed in the first end.
inline JointRow offset_row(const AnchorSpan& d, const MovingVector& n) {
  JointRow row = offset_row(d, n.value);
  row.angular[0] += cross(n.value, d.value);
  row.bias += 2 * dot(d.rate, n.rate) + dot(d.value, n.bend);
  return row;
}

/// g = |d| − length
inline JointRow distance_row(const AnchorSpan& d, double length) {
  const Vec3 n = unit_or(d.value, Vec3(0));
  JointRow row = offset_row(d, n);
  if (row.value > 0) row.bias += squared(across(d.rate, n)) / row.value;
  row.value -= length;
  return row;
}

/// g = u·v, for unit vectors fixed in the first end and in the second.
inline JointRow right_angle_row(const MovingVector& u, const MovingVector& v, double size) {
  const Vec3 about = size * cross(u.value, v.value);
  return {{},
          {about, -about},
          size * dot(u.value, v.value),
          size * (dot(u.bend, v.value) + 2 * dot(u.rate, v.rate) + dot(u.value, v.bend))};
}

/// Three axes that are the same in the world for both ends when the joint is made.
struct SharedBasis {
  SharedBasis(const JointState& joint, const Vec3& first) {
    const Vec3 second = perpendicular(first);
    for (std::size_t end = 0; end < 2; ++end)
      local[end] =
          transpose(joint.ends[end]->pose.axes) * Mat3(first, second, cross(first, second));
  }

  MovingVector axis(const JointState& joint, std::size_t end, int which) const {
    return fixed_in(*joint.ends[end], local[end][which]);
  }

  /// Holds the ends from turning at all.
  void hold_turning(const JointState& joint, JointRows& rows) const {
    for (int about = 0; about < 3; ++about)
      rows.push_back(right_angle_row(axis(joint, 0, (about + 1) % 3),
                                     axis(joint, 1, (about + 2) % 3), joint.size));
  }

  std::array<Mat3, 2> local;
};

/// The motor and the two limits of a coordinate, whose row has its value times `scale`.
struct Drive {
  std::optional<Interval> limits;
  std::optional<Vec2> motor;  ///< its speed and its effort

  void add_rows(const JointRow& coordinate, double scale, JointRows& rows) const {
    if (motor) {
      JointRow& row = rows.emplace_back(coordinate);
      std::tie(row.kind, row.value, row.speed, row.effort) =
          std::tuple(JointRow::Kind::Motor, 0, scale * motor->x, motor->y / scale);
    }
    if (!limits) return;
    JointRow stop = coordinate;
    stop.kind = JointRow::Kind::Stop;
    rows.emplace_back(stop).value -= scale * limits->low;
    rows.emplace_back(stop.negated()).value += scale * limits->high;
  }
};

/// What one kind of joint does. Each is made from the joint and its ends' state, has `add_rows`,
/// which gives the same rows in the same order every time, and `write_to`, which renews the joint's
/// points and axes.
template <class Kind>
struct JointLaw;

/// The anchors of a rod, a rope or a spring.
struct SpanAnchors {
  SpanAnchors(const SpanJoint& span, const JointState& joint) {
    for (std::size_t end = 0; end < 2; ++end)
      if (span.points[end]) anchors[end] = joint.to_local(end, *span.points[end]);
  }

  void write_to(SpanJoint& span, const JointState& joint) const {
    for (std::size_t end = 0; end < 2; ++end)
      if (span.points[end]) span.points[end] = joint.to_world(end, anchors[end]);
  }

  std::array<Vec3, 2> anchors;
};

/// The anchors of a joint whose ends have a point in common.
struct CommonPoint {
  CommonPoint(const PointJoint& placed, const JointState& joint)
      : anchors{joint.to_local(0, *placed.point), joint.to_local(1, *placed.point)} {}

  void add_rows(const JointState& joint, JointRows& rows) const {
    const AnchorSpan d(joint, anchors);
    for (int axis = 0; axis < 3; ++axis) rows.push_back(offset_row(d, axis_vector(axis)));
  }

  /// The end whose idea of the joint is written: the world, if that is one.
  static std::size_t holder_of(const PointJoint& placed) { return placed.ends[1] ? 0 : 1; }

  void write_to(PointJoint& placed, const JointState& joint) const {
    placed.point = joint.to_world(holder_of(placed), anchors[holder_of(placed)]);
  }

  std::array<Vec3, 2> anchors;
};

}  // namespace carom
