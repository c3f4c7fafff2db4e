#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace carom {

/// A file compiled into the program by third_party/embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

inline std::optional<std::string_view> find_file(std::span<const EmbeddedFile> files,
                                                 std::string_view name) {
  for (const EmbeddedFile& file : files)
    if (file.name == name) return file.bytes;
  return std::nullopt;
}

}  // namespace carom
