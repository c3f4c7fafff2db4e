#include "core/scene/ids.hpp"

#include <numeric>

#include "core/base/diagnostic.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/references.hpp"

namespace carom {
namespace {

/// Numbers those of the first `count` objects that have no id.
template <class Kind>
void number(SharedList<Kind>& objects, std::size_t count, Scene& scene) {
  for (std::size_t i = 0; i < count; ++i)
    if (objects[i].id == kNoObject) objects.edit()[i].id = take_ids(scene, 1);
}

/// Whether a recipe that has ids could make so many objects without taking another's.
bool has_room(const Scene& scene, std::size_t recipe, std::size_t count) {
  const RecipeBase& old = base_of(scene.make[recipe]);
  if (old.id_count == 0 || id_of(old.first_id) + count > kMaxId) return false;
  if (count <= old.id_count) return true;
  const auto is_in_the_way = [&](ObjectRef id) {
    return id > old.first_id && id_of(id) < id_of(old.first_id) + count;
  };
  return std::ranges::none_of(scene.balls, is_in_the_way, &Object::id) &&
         std::ranges::none_of(scene.bodies, is_in_the_way, &Object::id) &&
         std::ranges::none_of(scene.make, is_in_the_way,
                              [](const Recipe& each) { return base_of(each).first_id; });
}

/// Objects are kept in the order of their ids, and that order reaches the rounding. So once a
/// recipe has had to take new ids, those after it do too.
void reserve_for_recipes(Scene& scene, std::size_t Yield::*kind) {
  bool has_moved_one = false;
  for (std::size_t i = 0; i < scene.make.size(); ++i) {
    const std::size_t count = yield_of(scene.make[i]).*kind;
    const RecipeBase old = base_of(scene.make[i]);
    if (count == 0 || (old.id_count == count && !has_moved_one)) continue;
    const bool stays = !has_moved_one && has_room(scene, i, count);
    const ObjectRef first = stays ? old.first_id : take_ids(scene, count);
    scene.next_id = std::max(scene.next_id, static_cast<std::uint32_t>(id_of(first) + count));
    RecipeBase& recipe = base_of(scene.make.edit()[i]);
    recipe.first_id = first;
    recipe.id_count = count;
    if (stays || old.id_count == 0) continue;
    has_moved_one = true;
    map_references(scene, [&](ObjectRef id, const Referrer& /*from*/) {
      const std::size_t place = id_of(id) - id_of(old.first_id);
      return old.makes(id) && place < count ? with_id(id_of(first) + place) : id;
    });
  }
}

/// Listed objects come before those of recipes, unless they were added later. Edits keep twins
/// alike in mass and colour, which tells the two groups apart.
template <class Kind>
void number_like(SharedList<Kind>& listed, const SharedList<Kind>& now, Scene& start,
                 std::size_t Yield::*kind) {
  if (now.empty() || listed.size() + total_yield(start, kind) != now.size()) return;
  const auto alike = [](const Kind& a, const Kind& b) {
    return a.mass == b.mass && a.color == b.color;
  };
  const std::size_t earlier = std::ranges::mismatch(listed, now, alike).in1 - listed.begin();
  start.next_id = id_of(now[0].id);
  number(listed, earlier, start);
  reserve_for_recipes(start, kind);
  number(listed, listed.size(), start);
}

template <class List, class Key>
std::optional<std::size_t> binary_find(const List& list, ObjectRef id, const Key& key) {
  const auto* found = std::ranges::lower_bound(list, id, {}, key);
  if (found == list.end() || std::invoke(key, *found) != id) return std::nullopt;
  return found - list.begin();
}

}  // namespace

ObjectRef take_ids(Scene& scene, std::size_t count) {
  if (scene.next_id + count > kMaxId + std::size_t{1})
    throw InputError({}, Problem::Limit, "the ids have reached their limit of 2,000,000,000",
                     "give the objects lower ones, or leave them out");
  return with_id(std::exchange(scene.next_id, static_cast<std::uint32_t>(scene.next_id + count)));
}

void assign_ids(Scene& scene) {
  check_limits(scene);
  number(scene.balls, scene.balls.size(), scene);
  reserve_for_recipes(scene, &Yield::balls);
  number(scene.bodies, scene.bodies.size(), scene);
  reserve_for_recipes(scene, &Yield::bodies);
  index_ids(scene);
}

void guess_twin_ids(Scene& start, const Scene& now) {
  check_limits(start);
  number_like(start.balls, now.balls, start, &Yield::balls);
  number_like(start.bodies, now.bodies, start, &Yield::bodies);
  start.next_id = now.next_id;
  assign_ids(start);
}

void index_ids(Scene& scene) {
  scene.id_order = {};
  if (std::ranges::is_sorted(scene.balls, {}, &Object::id) &&
      std::ranges::is_sorted(scene.bodies, {}, &Object::id))
    return;
  std::vector<std::uint32_t>& order = scene.id_order.edit();
  order.resize(object_count(scene));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return object_at(scene, i).id; });
}

std::optional<std::size_t> search_for_object(const Scene& scene, ObjectRef id) {
  if (!scene.id_order.empty()) {
    assert(scene.id_order.size() == object_count(scene));
    const std::optional<std::size_t> place =
        binary_find(scene.id_order, id, [&](std::uint32_t i) { return object_at(scene, i).id; });
    return place ? std::optional<std::size_t>(scene.id_order[*place]) : std::nullopt;
  }
  if (const std::optional<std::size_t> ball = binary_find(scene.balls, id, &Object::id))
    return ball;
  const std::optional<std::size_t> body = binary_find(scene.bodies, id, &Object::id);
  return body ? std::optional(scene.balls.size() + *body) : std::nullopt;
}

}  // namespace carom
