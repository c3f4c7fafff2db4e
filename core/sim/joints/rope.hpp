#pragma once

#include "core/scene/joint_queries.hpp"
#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// A rope cannot slip on a wheel, so each piece of it from one wheel to the next has a length of
/// its own, and a row that keeps what it needs from passing that. They are derived in rope.cpp.
template <>
struct JointLaw<RopeJoint> : SpanAnchors {
  JointLaw(const RopeJoint& rope, const JointState& joint, const JointSource& source);

  void add_rows(const JointState& joint, const JointRows& rows) const;
  void note_pose(const JointState& joint);
  void write_to(RopeJoint& rope, const JointState& joint) const;

 private:
  /// An end or a pulley, in its object's frame.
  struct Station : RopeStation {
    Vec3 spoke;               ///< that its angles are measured from
    double clearance = 0;     ///< the least distance from the station before
    double piece_length = 0;  ///< of the piece that ends here, if one does
    std::array<double, 2>
        angles{};  ///< of the strand that leads here, at its two ends, as last noted
  };

  /// The rope that the strand to a station needs, as a row on the objects at its two ends.
  struct Need {
    JointRow row;
    std::array<double, 2> angles{};
  };

  JointState ends_of_strand(const JointState& joint, std::size_t to) const;
  Need need_of(const JointState& joint, std::size_t to) const;
  bool ends_piece(std::size_t station) const {
    return stations_[station].radius > 0 || station + 1 == stations_.size();
  }

  std::vector<Station> stations_;
};

}  // namespace carom
