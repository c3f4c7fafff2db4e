#include "core/io/picture_files.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/io/picture_codec.hpp"

namespace carom {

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
  return picture;
}

std::string png_bytes(const Picture& picture) {
  std::string png = encode_png(picture);
  if (png.empty())
    throw RunError({}, Problem::System, "the picture is too large to encode",
                   "use a smaller --size");
  return png;
}

}  // namespace carom
