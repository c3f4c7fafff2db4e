#include "core/io/picture_files.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <climits>

#include "core/scene/errors.hpp"

namespace carom {

std::string png_bytes(const Picture& picture) {
  std::string png;
  const auto collect = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(collect, &png, picture.width, picture.height, 4, picture.bytes.data(),
                             4 * picture.width) == 0)
    throw RunError("the picture is too large to encode; use a smaller --size");
  return png;
}

Picture load_picture(const FilePath& path) {
  const std::string file = read_file(path);
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const int size = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
  int width = 0;
  int height = 0;
  const bool is_known = file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8");
  if (!is_known || stbi_info_from_memory(bytes, size, &width, &height, nullptr) == 0)
    throw InputError("", "is not a PNG or JPEG that can be read; save it again as one");
  if (std::max(width, height) > kMostPictureSide)
    throw InputError(
        "", fmt::format("is {}×{} pixels, past the limit of 16,384 a side; scale it down", width,
                        height));
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels)
    throw InputError("", fmt::format("is damaged ({}); save it again", stbi_failure_reason()));
  Picture picture(width, height);
  std::copy_n(pixels.get(), picture.bytes.size(), picture.bytes.begin());
  return picture;
}

}  // namespace carom
