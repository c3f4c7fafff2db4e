#include "core/export/zip.hpp"

#include <zip.h>

#include <new>

namespace carom {
namespace {

/// Where minizip writes, in place of a file.
struct ZipBuffer {
  std::string bytes;
  std::size_t position = 0;

  static ZipBuffer& of(void* stream) { return *static_cast<ZipBuffer*>(stream); }

  zlib_filefunc_def functions() {
    zlib_filefunc_def all{};
    all.opaque = this;
    all.zopen_file = [](void* own, const char* /*name*/, int /*mode*/) { return own; };
    all.zwrite_file = [](void* own, void* /*stream*/, const void* data, uLong size) {
      of(own).bytes.replace(of(own).position, size, static_cast<const char*>(data), size);
      of(own).position += size;
      return size;
    };
    all.ztell_file = [](void* own, void* /*stream*/) {
      return static_cast<long>(of(own).position);
    };
    all.zseek_file = [](void* own, void* /*stream*/, uLong offset, int origin) {
      ZipBuffer& buffer = of(own);
      if (origin != ZLIB_FILEFUNC_SEEK_CUR)
        buffer.position = origin == ZLIB_FILEFUNC_SEEK_END ? buffer.bytes.size() : 0;
      buffer.position += offset;
      return 0L;
    };
    all.zclose_file = all.zerror_file = [](void* /*own*/, void* /*stream*/) { return 0; };
    return all;
  }
};

}  // namespace

std::string zip_bytes(const std::vector<ZipEntry>& entries) {
  ZipBuffer buffer;
  zlib_filefunc_def functions = buffer.functions();
  zipFile archive = zipOpen2("", APPEND_STATUS_CREATE, nullptr, &functions);
  zip_fileinfo info{};
  info.tmz_date.tm_mday = 1;
  info.tmz_date.tm_year = 2000;
  bool is_whole = archive != nullptr;
  for (const auto& [name, bytes] : entries)
    is_whole =
        is_whole &&
        zipOpenNewFileInZip(archive, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                            Z_DEFLATED, Z_DEFAULT_COMPRESSION) == ZIP_OK &&
        zipWriteInFileInZip(archive, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
        zipCloseFileInZip(archive) == ZIP_OK;
  if (zipClose(archive, nullptr) != ZIP_OK || !is_whole) throw std::bad_alloc();
  return std::move(buffer.bytes);
}

}  // namespace carom
