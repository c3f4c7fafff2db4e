#pragma once

#include "core/scene/limits.hpp"

namespace carom {

struct Picture;

struct Plate {
  double angle = 0;
  double spin = 0;
  Asset<Picture> picture;
  UnknownFields unknown;
};

/// The heights of the curve's control points, 10 apart.
using BumpCurve = std::array<double, 9>;

/// A balanced binary tree of plates, breadth first: plate i hangs 2i + 1 and 2i + 2.
struct Mobile {
  static constexpr int kMaxDepth = 4;
  static constexpr double kMaxBump = 20;

  int depth = 2;
  int selected = 0;
  SharedList<Plate> plates;
  BumpCurve bump{};
  UnknownFields unknown;
};

inline int plate_count(int depth) {
  return (1 << depth) - 1;
}
inline int parent_of(int plate) {
  return (plate - 1) / 2;
}

/// The plate itself, or its nearest ancestor that a mobile of this depth has.
inline int within_depth(int plate, int depth) {
  return plate < plate_count(depth) ? plate : within_depth(parent_of(plate), depth);
}

}  // namespace carom
