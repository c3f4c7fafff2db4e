#pragma once

#include <optional>
#include <variant>

#include "core/scene/parts.hpp"

namespace carom {

/// The ids that a recipe's objects take, so that they are the same at every restart.
struct IdRange {
  ObjectId first = kNoId;
  std::size_t count = 0;

  bool contains(ObjectId id) const { return id >= first && id - first < count; }
};

struct GasRecipe {
  int count = 1;
  Interval radius{0.05, 0.05};
  double mass = 1;
  std::optional<double> density;
  Interval speed{0.5, 2.5};
  std::optional<Color> color;
  UnknownFields unknown;
  IdRange ids;
};

using Recipe = std::variant<GasRecipe>;

}  // namespace carom
