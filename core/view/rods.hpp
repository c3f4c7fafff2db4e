#pragma once

#include "core/view/canvas.hpp"

namespace carom {

/// Where a link, or a bar or a spring of a joint, is drawn.
struct Rod {
  Vec3 start;
  Vec3 span;
  double radius = 0;
  double relaxed = 0;
};

/// A helix between two straight ends, which are long enough to leave balls of these radii.
void draw_coil(const Rod& rod, const Vec2& ball_radii, const Color& color, const Canvas& canvas);

void draw_rod_outline(const Rod& rod, const glm::vec4& color, float width, const Canvas& canvas);

}  // namespace carom
