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

/// The length of a link in the structures that the handout on springs builds.
inline constexpr double kUnitLength = 15.0 / 14;

/// What recipes of linked balls have in common.
struct StructureRecipe : RecipeBase {
  Vec3 origin{13.4, 17.8, -9.2};
  double density = 1;
};

struct BeadsRecipe : StructureRecipe {
  int count = 14;
  Vec3 step{kUnitLength, 0, 0};
  double radius = 0.3;
};

struct TrussRecipe : StructureRecipe {
  int rings = 14;
  int sides = 4;
  Vec3 step{0.05 * kUnitLength, -kUnitLength, 0};
  double ring_radius = kUnitLength / 2;
  double radius = 0.15;
};

struct TopRecipe : TrussRecipe {
  int arm_rings = 7;
};

struct ClothRecipe : StructureRecipe {
  std::array<int, 2> counts{12, 12};
  double spacing = kUnitLength;
  double radius = 0.15;
};

struct LatticeRecipe : StructureRecipe {
  std::array<int, 3> counts{5, 5, 5};
  double spacing = kUnitLength;
  double radius = 0.2;
};

struct BridgeRecipe : StructureRecipe {
  int rings = 17;
  double spacing = kUnitLength;
  double radius = 0.2;
  double load = 150;
  double load_radius = 1.1;
  double drop = 0.5;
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
