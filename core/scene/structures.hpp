#pragma once

#include <optional>

#include "core/scene/limits.hpp"
#include "core/scene/object_ref.hpp"

// What ties balls together.

namespace carom {

struct Link {
  std::array<ObjectRef, 2> ends{with_id(0), with_id(1)};
  std::optional<double> relaxed;  ///< filled in at load
  bool snapped = false;
  std::optional<double> stiffness;
  std::optional<double> stressed;
  std::optional<double> snap;
  Color color{0.92, 0.93, 0.95};
  std::optional<double> snapped_at;
  UnknownFields unknown;
};

/// The snap threshold of a link that is not to snap.
inline constexpr double kNeverSnaps = 1e9;

struct Springs {
  double stiffness = 15000;
  double return_factor = 1;
  double stressed = 1.005;
  double snap = kNeverSnaps;
  UnknownFields unknown;
};

/// Links as the handout on springs has them: they lose energy, and they snap.
inline Springs handout_springs() {
  return {.return_factor = 0.7, .snap = 1.05};
}

/// A link relaxed at this length or less never stresses or snaps.
inline constexpr double kShortestBreakable = 0.001;

/// From 0 at the stress threshold or below, to 1 at the snap threshold.
inline double stress_of(const Link& link, double length, const Springs& springs) {
  if (link.snapped || *link.relaxed <= kShortestBreakable) return 0;
  const double stressed = link.stressed.value_or(springs.stressed);
  return std::clamp(
      (length / *link.relaxed - stressed) / (link.snap.value_or(springs.snap) - stressed), 0.0,
      1.0);
}

enum class SkinKind : std::uint8_t { Strip, Fan };

struct Skin {
  SkinKind kind = SkinKind::Strip;
  SharedList<ObjectRef> balls;
  Color color{0.62, 0.36, 0.18};
  UnknownFields unknown;
};

struct Platform {
  static constexpr double kThickness = 1;

  Vec2 size{80, 80};
  double stiffness = 100000;
  double friction = 0.1;
  UnknownFields unknown;
};

/// A ball being carried in a straight line, as if it were locked.
struct Glide {
  ObjectRef ball{};
  Vec3 to;
  double seconds = 0.25;
  bool holds = false;
  UnknownFields unknown;
};

}  // namespace carom
