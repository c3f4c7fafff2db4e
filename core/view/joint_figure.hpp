#pragma once

#include <vector>

#include "core/base/color.hpp"
#include "core/scene/scene.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

/// One piece of a joint as it is drawn, picked and exported, in the box's frame.
struct JointPiece {
  enum class Kind : std::uint8_t { Bar, Cord, Coil, Wheel, Block, Knob };

  Kind kind = Kind::Bar;
  Vec3 from;
  Vec3 to;  ///< a knob's is its `from`
  double radius = 0;
  Color color;
  double relaxed = 0;  ///< a coil's length, which sets its number of turns

  /// The lengths along x, y and z that take its kind's mesh to it.
  Vec3 scale() const { return {radius, radius, kind == Kind::Knob ? radius : distance(from, to)}; }
  Mat3 axes() const {
    const Vec3 along = unit_or(to - from, Vec3(0, 0, 1));
    return {perpendicular(along), cross(along, perpendicular(along)), along};
  }
};

/// The same pieces in the same order, however its objects lie. Empty if one of them is not there.
std::vector<JointPiece> figure_of(const Joint& joint, const Scene& scene);

/// The radius of its bars, which all else about it is in proportion to.
double thickness_of(const Joint& joint, const Scene& scene);

/// Of unit radius, from z = 0 to z = 1; a knob's is about the origin.
Mesh piece_mesh(JointPiece::Kind kind);
std::string piece_mesh_name(JointPiece::Kind kind);

}  // namespace carom
