#include "core/io/picture_codec.hpp"

#include <png.h>
#include <turbojpeg.h>

#include <memory>

namespace carom {

namespace {

const unsigned char* bytes_in(const std::string& file) {
  return reinterpret_cast<const unsigned char*>(file.data());
}

using Decompressor = std::unique_ptr<void, int (*)(tjhandle)>;

/// TurboJPEG's sizes have 32 bits on Windows. No file that is read is that large.
std::uint32_t size_in(const std::string& file) {
  return static_cast<std::uint32_t>(file.size());
}

}  // namespace

std::pair<int, int> picture_size(const std::string& file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  std::pair size(0, 0);
  int unused = 0;
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) != 0)
    size = {png.width, png.height};
  else
    tjDecompressHeader3(Decompressor(tjInitDecompress(), tjDestroy).get(), bytes_in(file),
                        size_in(file), &size.first, &size.second, &unused, &unused);
  png_image_free(&png);
  return size;
}

std::string decode_picture(const std::string& file, Picture& picture) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) != 0) {
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // or 16 bits would be taken for linear light
    return png_image_finish_read(&png, nullptr, picture.bytes.data(), 0, nullptr) != 0
               ? ""
               : png.message;
  }
  const Decompressor jpeg(tjInitDecompress(), tjDestroy);
  int unused = 0;
  int space = 0;
  tjDecompressHeader3(jpeg.get(), bytes_in(file), size_in(file), &unused, &unused, &unused, &space);
  const bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
  if (tjDecompress2(jpeg.get(), bytes_in(file), size_in(file), picture.bytes.data(), picture.width,
                    0, picture.height, has_inks ? TJPF_CMYK : TJPF_RGBA, 0) != 0)
    return tjGetErrorStr2(jpeg.get());
  // JPEG stores each ink as the light that it lets through.
  for (std::size_t i = 0; has_inks && i < picture.bytes.size(); ++i)
    picture.bytes[i] =
        i % 4 == 3 ? 255
                   : static_cast<std::uint8_t>(picture.bytes[i] * picture.bytes[i | 3U] / 255);
  return "";
}

std::string encode_png(const Picture& picture) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(picture.width),
                .height = static_cast<png_uint_32>(picture.height),
                .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  bytes.resize(
      png_image_write_to_memory(&png, bytes.data(), &size, 0, picture.bytes.data(), 0, nullptr) != 0
          ? size
          : 0);
  return bytes;
}

}  // namespace carom
