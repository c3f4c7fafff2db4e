#include "core/scene/make/fitting.hpp"

#include "core/scene/make/make.hpp"

namespace carom {
namespace {

// The handout's length of a link, and the place of its structures.
constexpr double kUnitLength = 15.0 / 14;
constexpr Vec3 kHandoutOrigin{13.4, 17.8, -9.2};

/// A structure spans at most this share of its room, which leaves it space to move.
constexpr double kShareOfRoom = 0.8;
/// A step of nothing must still leave its balls a size.
constexpr double kLeastScale = 1e-5;

template <class Kind>
concept Structure = std::is_base_of_v<StructureRecipe, Kind>;

template <class Value>
void unless_stated(std::optional<Value>& field, const Value& value) {
  if (!field) field = value;
}

// Each gives the lengths that are left out the handout's values, times a scale.

void complete_lengths(BeadsRecipe& beads, double scale) {
  unless_stated(beads.step, scale * Vec3(kUnitLength, 0, 0));
  unless_stated(beads.radius, scale * 0.3);
}

void complete_lengths(TrussRecipe& truss, double scale) {
  unless_stated(truss.step, scale * Vec3(0.05 * kUnitLength, -kUnitLength, 0));
  unless_stated(truss.ring_radius, scale * kUnitLength / 2);
  unless_stated(truss.radius, scale * 0.15);
}

void complete_lengths(ClothRecipe& cloth, double scale) {
  unless_stated(cloth.spacing, scale * kUnitLength);
  unless_stated(cloth.radius, scale * 0.15);
}

void complete_lengths(LatticeRecipe& lattice, double scale) {
  unless_stated(lattice.spacing, scale * kUnitLength);
  unless_stated(lattice.radius, scale * 0.2);
}

void complete_lengths(BridgeRecipe& bridge, double scale) {
  unless_stated(bridge.spacing, scale * kUnitLength);
  unless_stated(bridge.radius, scale * 0.2);
  unless_stated(bridge.load_radius, scale * 1.1);
  unless_stated(bridge.drop, scale * 0.5);
}

template <Structure Kind>
Kind at_scale(Kind kind, double scale) {
  unless_stated(kind.density, kind.radius || scale >= 1 ? 1 : 1 / (scale * scale * scale));
  complete_lengths(kind, scale);
  return kind;
}

/// That of a recipe which says how far apart its balls are.
template <Structure Kind>
std::optional<double> stated_scale(const Kind& kind) {
  if constexpr (requires { kind.step; })
    return kind.step ? std::optional(length(*kind.step) / kUnitLength) : std::nullopt;
  else
    return kind.spacing ? std::optional(*kind.spacing / kUnitLength) : std::nullopt;
}

/// Of what it makes with its origin at 0.
template <Structure Kind>
Bounds bounds_about_origin(Kind kind, bool is_planar, const std::string& pointer) {
  kind.origin = Vec3(0);
  kind.first_id = with_id(0);
  Scene trial{.planar = is_planar};
  make(kind, trial, pointer);
  Bounds bounds;
  for (const Ball& ball : trial.balls) bounds.include(ball.position, ball.radius);
  return bounds;
}

template <Structure Kind>
Kind fitted_structure(const Kind& given, const Room& room, const std::string& pointer) {
  std::optional<double> scale = stated_scale(given);
  if (!scale) {
    const Vec3 full = bounds_about_origin(at_scale(given, 1), room.is_planar, pointer).size();
    scale = std::min(1.0, kShareOfRoom * smallest(room.size / full));
  }
  Kind kind = at_scale(given, std::max(*scale, kLeastScale));
  if (!kind.origin)
    kind.origin =
        room.centre - bounds_about_origin(kind, room.is_planar, pointer).enclosing_sphere().centre;
  return kind;
}

}  // namespace

Room room_of(const Scene& scene) {
  const Vec3 below(0, scene.platform ? scene.box.size.y / 2 : 0, 0);
  return {scene.box.size - below, below / 2.0, scene.planar};
}

Recipe handout_sized(Recipe recipe) {
  std::visit(
      []<class Kind>(Kind& kind) {
        if constexpr (Structure<Kind>) {
          kind = at_scale(kind, 1);
          unless_stated(kind.origin, kHandoutOrigin);
        }
      },
      recipe);
  return recipe;
}

Recipe fitted(const Recipe& recipe, const Room& room, const std::string& pointer) {
  return std::visit(
      [&]<class Kind>(const Kind& kind) -> Recipe {
        if constexpr (Structure<Kind>) return fitted_structure(kind, room, pointer);
        return kind;
      },
      recipe);
}

}  // namespace carom
