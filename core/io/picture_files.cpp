#include "core/io/picture_files.hpp"

#include <fmt/format.h>
#include <libexif/exif-data.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/io/picture_codec.hpp"

namespace carom {

namespace {

/// From 1, for rows from the top and columns from the left, to 8.
int exif_orientation(const std::string& file) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(file.data()),
                              static_cast<unsigned>(file.size())),
      exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  return entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
             ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get()))
             : 1;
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
