#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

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

/// Their names, less the extensions.
inline std::vector<std::string_view> stems_of(std::span<const EmbeddedFile> files) {
  std::vector<std::string_view> stems;
  stems.reserve(files.size());
  for (const EmbeddedFile& file : files) stems.push_back(file.name.substr(0, file.name.rfind('.')));
  return stems;
}

}  // namespace carom
