#pragma once

#include "core/base/vec.hpp"

namespace carom {

/// The segment's ends may coincide.
inline double distance_to_segment(const Vec2& point, const Vec2& from, const Vec2& to) {
  const Vec2 span = to - from;
  const double share = dot(span, span) > 0 ? dot(point - from, span) / dot(span, span) : 0;
  return distance(point, mix(from, to, std::clamp(share, 0.0, 1.0)));
}

}  // namespace carom
