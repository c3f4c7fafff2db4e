#pragma once

#include "core/scene/errors.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// How much a recipe makes, known before any memory is spent on it.
struct Yield {
  std::size_t balls = 0;
  bool is_random = false;
};

Yield yield_of(const Recipe& recipe);

/// The scene with its recipes turned into objects, in the order of their ids. Throws InputError.
Scene expand_recipes(Scene scene);

// Each kind of recipe says what it yields, and adds that to the end of a scene's lists.
// `pointer` names the recipe in errors.
Yield yield_of(const GasRecipe& gas);
void make(const GasRecipe& gas, Scene& scene, const std::string& pointer);

/// One ball of a gas, not yet placed.
Ball draw_ball(const GasRecipe& gas, class Random& random);

}  // namespace carom
