#pragma once

#include <cstdint>
#include <string>

#include "core/base/color.hpp"
#include "core/base/interval.hpp"
#include "core/base/shared_list.hpp"
#include "core/base/vec.hpp"
#include "core/reflect/values.hpp"
#include "core/scene/object_ref.hpp"

namespace carom {

inline constexpr std::size_t kMaxBalls = 4'000'000;

inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{4} << 30U;

inline constexpr std::size_t kMaxLinks = 4'000'000;
inline constexpr std::size_t kMaxBodies = 50'000;
inline constexpr int kMaxTessellation = 1024;

}  // namespace carom
