#pragma once

#include <cstdint>
#include <vector>

namespace carom {

inline constexpr int kMaxPictureSide = 16'384;

/// Rows of sRGB red, green, blue and alpha bytes, from the top.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;

  Picture() = default;
  Picture(int columns, int rows)
      : width(columns), height(rows), bytes(std::size_t{4} * columns * rows) {}

  std::uint8_t* pixel(int x, int y) {
    return &bytes[4 * (static_cast<std::size_t>(y) * width + x)];
  }
  const std::uint8_t* pixel(int x, int y) const {
    return &bytes[4 * (static_cast<std::size_t>(y) * width + x)];
  }
};

}  // namespace carom
