#pragma once

#include "core/view/picture.hpp"

namespace carom {

/// A picture as indices into at most 255 colours of its own.
struct IndexedPicture {
  std::vector<std::uint8_t> colors;  ///< red, green and blue of each
  std::vector<std::uint8_t> indices;
};

/// By median cut, with a light ordered dither, which does not shimmer from frame to frame.
IndexedPicture with_palette(const Picture& picture);

}  // namespace carom
