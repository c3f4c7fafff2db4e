#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/random.hpp"
#include "core/scene/queries.hpp"

namespace carom {

class FreeSpace;

/// How much a recipe makes, known before any memory is spent on it.
struct Yield {
  std::size_t balls = 0;
  std::size_t bodies = 0;
  std::size_t links = 0;
  bool is_random = false;
};

Yield yield_of(const Recipe& recipe);

/// The sum of one kind of yield over a scene's recipes.
std::size_t total_yield(const Scene& scene, std::size_t Yield::*kind);

/// Throws InputError if the recipes would take the scene past a limit.
void check_limits(const Scene& scene);

/// The scene with its recipes turned into objects, in the order of their ids. Throws InputError.
Scene expand_recipes(Scene scene);

// Each kind of recipe says what it yields, and adds that to the end of a scene's lists.
// `pointer` names the recipe in errors, and `space` is what the scene leaves free.
Yield yield_of(const GasRecipe& gas);
Yield yield_of(const BodiesRecipe& bodies);
Yield yield_of(const BeadsRecipe& beads);
Yield yield_of(const TrussRecipe& truss);
Yield yield_of(const TopRecipe& top);
Yield yield_of(const ClothRecipe& cloth);
Yield yield_of(const LatticeRecipe& lattice);
Yield yield_of(const BridgeRecipe& bridge);
void make(const GasRecipe& gas, Scene& scene, const std::string& pointer, const FreeSpace& space);
void make(const BodiesRecipe& bodies, Scene& scene, const std::string& pointer,
          const FreeSpace& space);
void make(const BeadsRecipe& beads, Scene& scene, const std::string& pointer);
void make(const TrussRecipe& truss, Scene& scene, const std::string& pointer);
void make(const TopRecipe& top, Scene& scene, const std::string& pointer);
void make(const ClothRecipe& cloth, Scene& scene, const std::string& pointer);
void make(const LatticeRecipe& lattice, Scene& scene, const std::string& pointer);
void make(const BridgeRecipe& bridge, Scene& scene, const std::string& pointer);

/// One ball of a gas, not yet placed.
Ball draw_ball(const GasRecipe& gas, bool is_planar, Random& random);

}  // namespace carom
