#include "core/io/picture_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/io/picture_codec.hpp"

namespace carom {

namespace {

/// The TIFF data in a JPEG's Exif segment, or nothing.
std::string_view exif_segment(std::string_view file) {
  constexpr std::string_view kExif("Exif\0\0", 6);
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(file[i]); };
  // Each segment before the picture itself is 0xFF, a marker, and a length that counts itself.
  for (std::size_t at = 2; at + 4 <= file.size() && byte(at) == 0xFF && byte(at + 1) != 0xDA;) {
    const std::size_t length = 256U * byte(at + 2) + byte(at + 3);
    const std::string_view segment = file.substr(at + 4, length - 2);
    if (byte(at + 1) == 0xE1 && segment.starts_with(kExif)) return segment.substr(kExif.size());
    at += byte(at + 1) == 0xFF ? 1 : 2 + length;  // 0xFF may be repeated as padding
  }
  return {};
}

/// From 1, for rows from the top and columns from the left, to 8. It is read here because libexif
/// is under the LGPL, whose terms a teacher who shares a page could not meet.
int exif_orientation(std::string_view file) {
  constexpr std::size_t kOrientationTag = 0x0112;
  constexpr std::size_t kEntryBytes = 12;
  const std::string_view tiff = exif_segment(file);
  const auto number = [&](std::size_t at, std::size_t bytes) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < bytes && at < tiff.size() && bytes <= tiff.size() - at; ++i)
      value =
          256 * value + static_cast<std::uint8_t>(tiff[at + (tiff[0] == 'I' ? bytes - 1 - i : i)]);
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i)
    if (const std::size_t entry = directory + 2 + i * kEntryBytes;
        number(entry, 2) == kOrientationTag)
      return static_cast<int>(number(entry + 8, 2));
  return 1;
}

Picture upright(Picture stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool is_transposed = orientation >= 5;
  const bool runs_leftward = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool runs_upward =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture picture =
      is_transposed ? Picture(stored.height, stored.width) : Picture(stored.width, stored.height);
  for (int y = 0; y < stored.height; ++y)
    for (int x = 0; x < stored.width; ++x)
      std::copy_n(stored.pixel(runs_leftward ? stored.width - 1 - x : x,
                               runs_upward ? stored.height - 1 - y : y),
                  4, is_transposed ? picture.pixel(y, x) : picture.pixel(x, y));
  return picture;
}

}  // namespace

bool is_picture(std::string_view file) {
  return file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8");
}

Picture load_picture(const FilePath& path) {
  return read_picture(read_file(path));
}

Picture read_picture(const std::string& file) {
  const auto [width, height] =
      is_picture(file) && file.size() < (1U << 31U) ? picture_size(file) : std::pair(0, 0);
  if (width <= 0 || height <= 0)
    throw InputError({}, Problem::Value, "is not a PNG or JPEG that can be read",
                     "save it again as one");
  if (std::max(width, height) > kMaxPictureSide)
    throw InputError({}, Problem::Limit,
                     fmt::format("is {}×{} pixels, past the limit of 16,384 a side", width, height),
                     "scale it down");
  Picture picture(width, height);
  if (const std::string problem = decode_picture(file, picture); !problem.empty())
    throw InputError({}, Problem::Value, fmt::format("is damaged ({})", problem), "save it again");
  return upright(std::move(picture), exif_orientation(file));
}

std::string png_bytes(const Picture& picture) {
  std::string png = encode_png(picture);
  if (png.empty())
    throw RunError({}, Problem::System, "the picture is too large to encode",
                   "use a smaller --size");
  return png;
}

}  // namespace carom
