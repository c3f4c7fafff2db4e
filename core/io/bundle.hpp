#pragma once

#include <map>

#include "core/base/diagnostic.hpp"
#include "core/scene/queries.hpp"

// A scene with its meshes and pictures, as the text that a link or a shared page carries. Each part
// is compressed by zlib and written in unpadded base64url, with dots between: the scene's JSON, and
// then each asset's name and its bytes. Everything here throws InputError.

namespace carom {

/// In one page.
inline constexpr std::size_t kMaxSharedScenes = 50;

struct Bundle {
  SceneFile file;  ///< whose paths are the names of the assets
  std::map<std::string, std::string> assets;
};

/// Reads the files that the scene names.
Bundle bundle_of(SceneFile file);
/// CRC-32, and base64 with padding.
std::uint32_t checksum_of(std::string_view bytes);
std::string base64_of(std::string_view bytes);
std::string encode_part(const std::string& bytes);
std::string pack(const Bundle& bundle);
/// Trusts nothing: the scene is within the limits of sharing, and names all its assets and no
/// others.
Bundle unpack(std::string_view text, Warnings& warnings);

}  // namespace carom
