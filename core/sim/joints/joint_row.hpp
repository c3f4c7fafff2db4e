#pragma once

#include <array>
#include <vector>

#include "core/scene/scene.hpp"
#include "core/sim/dynamics/rows.hpp"

namespace carom {

// A joint is a few rows, each a scalar function g of its ends' poses and of time.
//   r  the arm from an end's centre to its anchor      d  from the first anchor to the second

/// A row on a joint's two ends.
struct JointRow {
  std::array<Vec3, 2> linear;
  std::array<Vec3, 2> angular;
  double value = 0;
  double bias = 0;

  JointRow times(double factor) const {
    return {{factor * linear[0], factor * linear[1]},
            {factor * angular[0], factor * angular[1]},
            factor * value,
            factor * bias};
  }
};

/// A row's rate, while its two ends move as they do.
inline double rate_of(const JointRow& row, const RigidBody& first, const RigidBody& second) {
  return dot(row.linear[0], first.velocity) + dot(row.angular[0], first.spin) +
         dot(row.linear[1], second.velocity) + dot(row.angular[1], second.spin);
}

/// The whole of a mechanism at one instant, for the joints that reach beyond their two ends.
class MechanismState {
 public:
  /// A joint's coordinate in radians or metres, and the bodies that it is a row on.
  struct Coordinate {
    JointRow row;
    std::array<std::uint32_t, 2> bodies{};
  };

  /// An object's number among the rows' bodies. Nothing stands for the world.
  virtual std::uint32_t slot_of(std::optional<std::size_t> object) const = 0;
  virtual const RigidBody& body(std::uint32_t slot) const = 0;
  /// Nothing if that joint cannot move.
  virtual std::optional<Coordinate> coordinate_of(std::size_t joint) const = 0;

 protected:
  ~MechanismState() = default;
};

struct JointState {
  std::array<const RigidBody*, 2> ends;  ///< the world stands at the origin
  std::optional<Vec3> period;            ///< of a box that wraps
  double size = 1;
  double time = 0;  ///< the scene's
  const MechanismState* whole = nullptr;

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

/// Where a joint puts its rows.
struct JointRows {
  Rows& rows;
  std::array<std::uint32_t, 2> bodies;  ///< its ends, as the rows number them
  double size;

  /// `law` gives the row's kind, and the numbers that go with that.
  void add(const JointRow& row, Row law = {}) const {
    std::tie(law.value, law.bias, law.size) = std::tie(row.value, row.bias, size);
    rows.add(law, {bodies[0], row.linear[0], row.angular[0]},
             {bodies[1], row.linear[1], row.angular[1]});
  }
  void add_stop(JointRow row, double at = 0) const {
    row.value -= at;
    add(row, {.kind = Row::Kind::Stop});
  }
};

/// A vector with its first two derivatives, while neither end accelerates.
struct MovingVector {
  Vec3 value;
  Vec3 rate;
  Vec3 bias;
};

inline MovingVector fixed_in(const RigidBody& end, const Vec3& local) {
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
    bias = to.bias - from.bias;
  }

  std::array<Vec3, 2> arms;
};

/// g = d·n, for a unit vector that does not turn.
inline JointRow offset_row(const AnchorSpan& d, const Vec3& n) {
  return {{-n, n}, {-cross(d.arms[0], n), cross(d.arms[1], n)}, dot(d.value, n), dot(d.bias, n)};
}

/// The same for one that is fixed in the first end.
inline JointRow offset_row(const AnchorSpan& d, const MovingVector& n) {
  JointRow row = offset_row(d, n.value);
  row.angular[0] += cross(n.value, d.value);
  row.bias += 2 * dot(d.rate, n.rate) + dot(d.value, n.bias);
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
          size * (dot(u.bias, v.value) + 2 * dot(u.rate, v.rate) + dot(u.value, v.bias))};
}

/// What can move a mechanism's bodies. A run keeps those of a planar scene in their planes, so its
/// joints need no rows for that. An edit can move them in any way.
enum class Mover : std::uint8_t { Run, Edit };

/// Where a joint stands in its scene.
struct JointSource {
  const Scene& scene;
  std::string pointer;
  Mover mover = Mover::Edit;

  bool is_planar() const { return mover == Mover::Run && scene.planar; }
};

/// Three axes that are the same in the world for both ends when the joint is made.
struct SharedBasis {
  SharedBasis(const JointState& joint, const Vec3& first, const JointSource& source) {
    const Vec3 second = perpendicular(first);
    const Mat3 world(first, second, cross(first, second));
    for (std::size_t end = 0; end < 2; ++end)
      local[end] = transpose(joint.ends[end]->pose.axes) * world;
    for (int i = 0; i < 3; ++i) {
      may_move_along[i] = !source.is_planar() || in_plane(world[i]) != Vec3(0);
      may_turn_about[i] = !source.is_planar() || world[i].z != 0;
    }
  }

  MovingVector axis(const JointState& joint, std::size_t end, int which) const {
    return fixed_in(*joint.ends[end], local[end][which]);
  }

  /// Holds the ends from turning at all.
  void hold_turning(const JointState& joint, const JointRows& rows) const {
#pragma GCC unroll 3
    for (int about = 0; about < 3; ++about)
      if (may_turn_about[about])
        rows.add(right_angle_row(axis(joint, 0, (about + 1) % 3), axis(joint, 1, (about + 2) % 3),
                                 joint.size));
  }

  std::array<Mat3, 2> local;
  std::array<bool, 3> may_move_along{};
  std::array<bool, 3> may_turn_about{};
};

/// What one kind of joint does. Each is made from the joint, its ends' state and its source. It has
/// `add_rows`, which gives the same rows in the same order every time, and `write_to`, which renews
/// the joint's points and axes. One may have a `coordinate`, and a `note_pose` to count turns by.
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
  CommonPoint(const PointJoint& placed, const JointState& joint, const JointSource& source)
      : anchors{joint.to_local(0, *placed.point), joint.to_local(1, *placed.point)},
        is_planar(source.is_planar()) {}

  void add_rows(const JointState& joint, const JointRows& rows) const {
    const AnchorSpan d(joint, anchors);
    const auto& [from, to] = d.arms;
    // These are offset_row for each axis, without the products with 0.
    rows.add({{Vec3(-1, 0, 0), Vec3(1, 0, 0)},
              {Vec3(0, -from.z, from.y), Vec3(0, to.z, -to.y)},
              d.value.x,
              d.bias.x});
    rows.add({{Vec3(0, -1, 0), Vec3(0, 1, 0)},
              {Vec3(from.z, 0, -from.x), Vec3(-to.z, 0, to.x)},
              d.value.y,
              d.bias.y});
    if (is_planar) return;
    rows.add({{Vec3(0, 0, -1), Vec3(0, 0, 1)},
              {Vec3(-from.y, from.x, 0), Vec3(to.y, -to.x, 0)},
              d.value.z,
              d.bias.z});
  }

  /// The end whose idea of the joint is written: the world, if that is one.
  static std::size_t holder_of(const PointJoint& placed) { return placed.ends[1] ? 0 : 1; }

  void write_to(PointJoint& placed, const JointState& joint) const {
    placed.point = joint.to_world(holder_of(placed), anchors[holder_of(placed)]);
  }

  std::array<Vec3, 2> anchors;
  bool is_planar;
};

}  // namespace carom
