#pragma once

#include <cstdint>
#include <string>

#include "core/geometry/vec.hpp"
#include "core/scene/shared_list.hpp"

namespace carom {

/// Red, green and blue in 0–1, as a screen shows them (sRGB).
using Color = Vec3;

/// Names a ball or body for as long as its document is open. Files hold indices instead.
using ObjectId = std::uint32_t;
inline constexpr ObjectId kNoId = ~ObjectId{0};

/// A range of values. Files may give one number for both ends.
struct Interval {
  double low = 0;
  double high = 0;
};

/// A member of a file that this version does not know, kept so that saving loses nothing.
struct UnknownField {
  std::string name;
  std::string json;
};
using UnknownFields = SharedList<UnknownField>;

inline constexpr std::size_t kMostBalls = 4'000'000;
inline constexpr std::size_t kMostNesting = 64;
inline constexpr std::uint64_t kMostFileBytes = std::uint64_t{4} << 30U;

inline constexpr std::size_t kMostLinks = 4'000'000;
inline constexpr std::size_t kMostBodies = 50'000;
inline constexpr int kMostTessellation = 1024;

/// A file that a scene refers to. Only `path` is described and saved; it comes first, so that the
/// whole can be edited as text. io/assets.cpp fills in the rest.
template <class Contents>
struct Asset {
  std::string path;
  std::string loaded_path;
  std::shared_ptr<const Contents> contents;  ///< null if `loaded_path` could not be read
};

}  // namespace carom
