#pragma once

#include "core/view/artist.hpp"

namespace carom {

/// What panels need of the renderer. Both are empty when nothing is drawn.
struct Studio {
  Painter paint;
  /// Makes a picture into a texture that lasts as long as the shell, and returns its name. It
  /// reuses one whose name is given.
  std::function<unsigned(const Picture&, unsigned reused)> keep;
};

}  // namespace carom
