#pragma once

#include "core/view/draw_list.hpp"
#include "core/view/picture.hpp"

namespace carom {

/// A ListPainter with an OpenGL context of its own, for one thread at a time. Throws RunError.
std::vector<Picture> paint_headless(const std::vector<DrawList>& lists);

}  // namespace carom
