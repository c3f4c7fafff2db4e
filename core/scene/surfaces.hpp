#pragma once

#include "core/base/color.hpp"
#include "core/geometry/solid.hpp"
#include "core/scene/contact.hpp"
#include "core/scene/curves.hpp"

namespace carom {

inline constexpr std::size_t kMaxSurfaces = 200;

enum class SurfaceSweep : std::uint8_t { Extrude, Revolve };

/// A fixed, smooth sheet with two sides.
struct Surface : CurveFields<2> {
  SurfaceSweep sweep = SurfaceSweep::Extrude;
  double width = 1;
  Vec3 position;
  Color color{0.62, 0.7, 0.82};
  double opacity = 1;
  std::string name;
  OwnMaterial material;
  UnknownFields unknown;
  SharedSolid solid;  ///< derived from the rest by attach_solids
};

}  // namespace carom
