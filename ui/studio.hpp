#pragma once

#include "core/view/artist.hpp"

namespace carom {

/// What panels need of the renderer. Both are empty when nothing is drawn.
struct Studio {
  Painter paint;
  /// Makes a picture into a texture that lasts as long as the shell, and returns its name.
  std::function<unsigned(const Picture&)> keep;
};

}  // namespace carom
