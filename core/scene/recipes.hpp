#pragma once

#include <optional>
#include <variant>

#include "core/scene/contact.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/object_ref.hpp"

namespace carom {

/// What every recipe has. It keeps the ids of its objects, so that they are the same at each
/// restart.
struct RecipeBase {
  ObjectRef first_id = kNoObject;
  std::size_t id_count = 0;
  std::string name;
  double charge = 0;
  OwnMaterial material;
  UnknownFields unknown;

  bool makes(ObjectRef object) const {
    return object >= first_id && id_of(object) - id_of(first_id) < id_count;
  }
};

/// What a named recipe has made, so that its name still stands for them.
struct ObjectGroup {
  std::string name;
  ObjectRef first_id{};
  std::int64_t count = 0;
  UnknownFields unknown;
};

struct GasRecipe : RecipeBase {
  int count = 1;
  Interval radius{0.05, 0.05};
  double mass = 1;
  std::optional<double> density;
  Interval speed{0.5, 2.5};
  std::optional<Color> color;
  std::optional<Vec3> size;
  Vec3 centre;
};

struct BodiesRecipe : RecipeBase {
  int count = 20;
  double size = 0.3;
  double mass = 1;
  Interval speed{0.5, 2.5};
  bool tumbles = true;
};

/// What recipes of linked balls have in common. Their places and sizes are worked out, where a file
/// leaves them out, by make/fitting.hpp.
struct StructureRecipe : RecipeBase {
  std::optional<Vec3> origin;
  std::optional<double> radius;
  std::optional<double> density;
};

struct BeadsRecipe : StructureRecipe {
  int count = 14;
  std::optional<Vec3> step;
};

struct TrussRecipe : StructureRecipe {
  int rings = 14;
  int sides = 4;
  std::optional<Vec3> step;
  std::optional<double> ring_radius;
};

struct TopRecipe : TrussRecipe {
  int arm_rings = 7;
};

struct ClothRecipe : StructureRecipe {
  std::array<int, 2> counts{12, 12};
  std::optional<double> spacing;
};

struct LatticeRecipe : StructureRecipe {
  std::array<int, 3> counts{5, 5, 5};
  std::optional<double> spacing;
};

struct BridgeRecipe : StructureRecipe {
  int rings = 17;
  std::optional<double> spacing;
  double load = 150;
  std::optional<double> load_radius;
  std::optional<double> drop;
};

using Recipe = std::variant<GasRecipe, BodiesRecipe, BeadsRecipe, TrussRecipe, TopRecipe,
                            ClothRecipe, LatticeRecipe, BridgeRecipe>;

inline const RecipeBase& base_of(const Recipe& recipe) {
  return std::visit([](const RecipeBase& base) -> const RecipeBase& { return base; }, recipe);
}
inline RecipeBase& base_of(Recipe& recipe) {
  return std::visit([](RecipeBase& base) -> RecipeBase& { return base; }, recipe);
}

}  // namespace carom
