#include "core/scene/make/make.hpp"

#include <fmt/format.h>

#include <span>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/make/fitting.hpp"
#include "core/scene/make/free_space.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

void check_limit(std::size_t count, std::size_t limit, std::string_view things,
                 const std::string& pointer) {
  if (count > limit)
    throw InputError(at_pointer(pointer), Problem::Limit,
                     fmt::format("this brings the scene to {} {}, past the limit of {}",
                                 with_commas(count), things, with_commas(limit)),
                     "make fewer");
}

template <class Kind>
void finish_last(SharedList<Kind>& objects, std::size_t count, const RecipeBase& recipe) {
  if (count == 0) return;
  std::size_t id = id_of(recipe.first_id);
  for (Kind& object : std::span(objects.edit()).last(count))
    std::tie(object.id, object.charge, object.material) =
        std::tuple(with_id(id++), recipe.charge, recipe.material);
}

/// A recipe as a planar scene has it: in z = 0.
template <class Kind>
Kind flattened(Kind recipe) {
  if constexpr (requires { recipe.origin; }) recipe.origin->z = 0;
  if constexpr (requires { recipe.centre; }) recipe.centre.z = 0;
  if constexpr (requires { recipe.step; }) recipe.step->z = 0;
  return recipe;
}

/// Objects added after a recipe follow what it makes. A list in an order of its own keeps that.
template <class Kind>
void merge_by_id(SharedList<Kind>& objects, std::size_t listed) {
  const auto is_sorted = [&](std::size_t count) {
    return std::ranges::is_sorted(std::span(objects.begin(), count), {}, &Kind::id);
  };
  if (is_sorted(listed) && !is_sorted(objects.size()))
    std::ranges::sort(objects.edit(), {}, &Kind::id);
}

}  // namespace

Yield yield_of(const Recipe& recipe) {
  return std::visit([](const auto& kind) { return yield_of(kind); }, recipe);
}

std::size_t total_yield(const Scene& scene, std::size_t Yield::*kind) {
  std::size_t total = 0;
  for (const Recipe& recipe : scene.make) total += yield_of(recipe).*kind;
  return total;
}

void check_limits(const Scene& scene) {
  Yield total{scene.balls.size(), scene.bodies.size(), scene.links.size()};
  for (std::size_t i = 0; i < scene.make.size(); ++i) {
    const Yield yield = yield_of(scene.make[i]);
    const std::string pointer = child_pointer("/make", i);
    const std::string place =
        find_value(view_of(scene), pointer + "/count") ? pointer + "/count" : pointer;
    check_limit(total.balls += yield.balls, kMaxBalls, "balls", place);
    check_limit(total.bodies += yield.bodies, kMaxBodies, "bodies", place);
    check_limit(total.links += yield.links, kMaxLinks, "links", place);
  }
}

Scene expand_recipes(Scene scene) {
  attach_solids(scene);
  assign_ids(scene);
  const Yield listed{scene.balls.size(), scene.bodies.size()};
  const SharedList<Recipe> recipes = std::exchange(scene.make, {});
  std::size_t made_before_last = 0;
  for (std::size_t i = 0; i + 1 < recipes.size(); ++i)
    made_before_last += yield_of(recipes[i]).balls + yield_of(recipes[i]).bodies;
  std::optional<FreeSpace> space;  // kept from one recipe to the next
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    std::visit(
        [&]<class Kind>(const Kind& given) {
          const Kind kind = scene.planar ? flattened(given) : given;
          if constexpr (std::is_same_v<Kind, GasRecipe> || std::is_same_v<Kind, BodiesRecipe>) {
            if (!space) space.emplace(scene, made_before_last);
            space->catch_up(scene);
            make(kind, scene, child_pointer("/make", i), *space);
          } else {
            make(kind, scene, child_pointer("/make", i));
          }
        },
        fitted(recipes[i], room_of(scene), child_pointer("/make", i)));
    const RecipeBase& made = base_of(recipes[i]);
    finish_last(scene.balls, yield_of(recipes[i]).balls, made);
    finish_last(scene.bodies, yield_of(recipes[i]).bodies, made);
    if (!made.name.empty())
      scene.groups.edit().push_back({made.name, made.id_count > 0 ? made.first_id : ObjectRef(),
                                     static_cast<std::int64_t>(made.id_count)});
  }
  merge_by_id(scene.balls, listed.balls);
  merge_by_id(scene.bodies, listed.bodies);
  index_ids(scene);
  return scene;
}

}  // namespace carom
