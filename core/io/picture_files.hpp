#pragma once

#include "core/io/files.hpp"
#include "core/view/picture.hpp"

namespace carom {

/// Throws RunError.
std::string png_bytes(const Picture& picture);

/// Reads a PNG or JPEG. Throws InputError.
Picture load_picture(const FilePath& path);

}  // namespace carom
