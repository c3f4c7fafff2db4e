#pragma once

#include <string>
#include <utility>

#include "core/view/picture.hpp"

namespace carom {

// What Carom needs of libpng and libjpeg-turbo.

/// Of a PNG or JPEG, from its header; zero if that cannot be read.
std::pair<int, int> picture_size(const std::string& file);
/// Fills a picture of that size. Returns what is wrong, if anything is.
std::string decode_picture(const std::string& file, Picture& picture);
/// Empty if it fails.
std::string encode_png(const Picture& picture);

}  // namespace carom
