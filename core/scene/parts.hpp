#pragma once

#include <cstdint>
#include <string>

#include "core/base/color.hpp"
#include "core/base/interval.hpp"
#include "core/base/shared_list.hpp"
#include "core/base/vec.hpp"
#include "core/reflect/values.hpp"

namespace carom {

/// Names a ball or body for as long as its document is open. Files hold indices instead.
using ObjectId = std::uint32_t;
inline constexpr ObjectId kNoId = ~ObjectId{0};

inline constexpr std::size_t kMostBalls = 4'000'000;

inline constexpr std::uint64_t kMostFileBytes = std::uint64_t{4} << 30U;

inline constexpr std::size_t kMostLinks = 4'000'000;
inline constexpr std::size_t kMostBodies = 50'000;
inline constexpr int kMostTessellation = 1024;

}  // namespace carom
