#pragma once

#include "core/geometry/picture.hpp"
#include "core/io/files.hpp"

namespace carom {

/// Throws RunError.
void write_png(const Picture& picture, AtomicFile& out);

/// Reads a PNG or JPEG. Throws InputError.
Picture load_picture(const FilePath& path);

}  // namespace carom
