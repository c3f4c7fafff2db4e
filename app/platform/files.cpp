#include "core/io/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "app/platform/system.hpp"
#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/platform.hpp"
#include "core/scene/limits.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

void check_size(std::uint64_t bytes) {
  if (bytes > kMaxFileBytes)
    throw InputError({}, Problem::Limit, "the file is past the limit of 4 GiB",
                     "split the scene or use a recipe");
}

[[noreturn]] void refuse_to_read() {
  throw InputError({}, Problem::System, fmt::format("cannot be read ({})", std::strerror(errno)),
                   is_in_browser() ? "choose or drop it together with the scene"
                                   : "check the name and its permissions");
}

std::string read_all(std::FILE* stream, std::uint64_t expected) {
  check_size(expected);
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(expected));
  std::array<char, 1U << 16U> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), stream)) {
    check_size(bytes.size() + count);
    bytes.append(piece.data(), count);
  }
  if (std::ferror(stream) != 0) refuse_to_read();
  return bytes;
}

}  // namespace

std::string read_file(const FilePath& path) {
  if (path == "-") return read_all(stdin, 0);
  const OpenFile stream = open_stream(path, Opening::Read);
  if (!stream) refuse_to_read();
  std::error_code unknown;
  const std::uint64_t size = fs::file_size(path, unknown);
  return read_all(stream.get(), unknown ? 0 : size);
}

AtomicFile::AtomicFile(FilePath path) : name_(std::move(path)), destination_(resolved_path(name_)) {
  std::error_code error;
  const fs::file_status old = fs::status(destination_, error);
  if (fs::exists(old) && !is_writable(destination_)) fail();
  if (fs::exists(old) && !fs::is_regular_file(old))
    stream_ = open_stream(destination_, Opening::Overwrite);
  for (int attempt = 0; !stream_ && (!fs::exists(old) || fs::is_regular_file(old)); ++attempt) {
    temporary_ =
        destination_.parent_path() / fmt::format(".carom-{}-{}.tmp", process_number(), attempt);
    stream_ = open_stream(temporary_, Opening::Create);
    if (!stream_ && errno != EEXIST) break;
  }
  if (!stream_) fail();
  if (fs::is_regular_file(old)) fs::permissions(temporary_, old.permissions(), error);
}

AtomicFile::~AtomicFile() {
  stream_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail();
}

void AtomicFile::commit() {
  if (std::fflush(stream_.get()) != 0) fail();
  if (temporary_.empty()) return;
  if (!sync_to_disk(stream_.get()) || std::fclose(stream_.release()) != 0) fail();
  std::error_code error;
  fs::rename(temporary_, destination_, error);
  errno = error.default_error_condition().value();
  if (error) fail();
  temporary_.clear();
  sync_folder(destination_.parent_path());
  report_change(destination_);
}

void AtomicFile::fail() const {
  throw RunError(at_source(name_.string()), Problem::System,
                 fmt::format("cannot be written ({})", std::strerror(errno)),
                 "check that the folder exists, is writable and has room");
}

void write_file(const FilePath& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

std::string extension_of(const FilePath& path) {
  return lower_case(path.extension().string());
}

FileStamp stamp_of(const FilePath& path) {
  std::error_code error;
  const FileStamp stamp{fs::last_write_time(path, error), fs::file_size(path, error)};
  return error ? FileStamp() : stamp;
}

}  // namespace carom
