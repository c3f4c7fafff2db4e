#pragma once

#include "core/io/files.hpp"
#include "core/view/picture.hpp"

namespace carom {

/// Throws RunError.
std::string png_bytes(const Picture& picture);

/// Reads a PNG or JPEG, turned as its EXIF orientation says. Throws InputError.
Picture load_picture(const FilePath& path);
/// The same from its bytes.
Picture read_picture(const std::string& file);
/// Whether the bytes begin as one does.
bool is_picture(std::string_view file);

}  // namespace carom
