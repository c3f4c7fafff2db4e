#include "core/scene/file_form.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/named_refs.hpp"
#include "core/scene/names.hpp"
#include "core/scene/references.hpp"

namespace carom {
namespace {

/// Calls visit(id, count, place) for each listed object and each recipe, in a file's order.
template <class Visit>
void for_each_id(Scene& scene, const Visit& visit) {
  std::size_t place = 0;
  const auto visit_list = [&](auto& listed, std::size_t Yield::*kind) {
    if (!listed.empty())
      for (Object& object : listed.edit()) visit(object.id, 1, place++);
    for (Recipe& recipe : scene.make.edit())
      if (const std::size_t count = yield_of(recipe).*kind; count > 0)
        visit(base_of(recipe).first_id, count, std::exchange(place, place + count));
  };
  visit_list(scene.balls, &Yield::balls);
  visit_list(scene.bodies, &Yield::bodies);
}

/// The ids that a file spells out.
class StatedIds {
 public:
  /// Throws InputError if two objects state the same one.
  explicit StatedIds(const Scene& scene) {
    for (std::uint32_t i = 0; i < object_count(scene); ++i)
      if (object_at(scene, i).id != kNoObject)
        listed_.emplace_back(id_of(object_at(scene, i).id), i);
    std::ranges::sort(listed_);
    const auto twin = std::ranges::adjacent_find(listed_, {}, &Listed::first);
    if (twin == listed_.end()) return;
    const std::string first = object_pointer(scene, twin->second);
    throw InputError(at_pointer(object_pointer(scene, twin[1].second) + "/id"), Problem::Conflict,
                     fmt::format("{} is already the id of {}", twin->first, first),
                     "give each object its own, or leave them out", {first});
  }

  bool are_free(std::size_t first, std::size_t count) const {
    const auto object = std::ranges::lower_bound(listed_, first, {}, &Listed::first);
    const auto run = runs_.upper_bound(first);
    return (object == listed_.end() || object->first >= first + count) &&
           (run == runs_.end() || run->second >= first + count);
  }

  /// Returns whether they were free. A recipe's count may have been raised since it was saved.
  bool claim_for(const RecipeBase& recipe) {
    const std::size_t first = id_of(recipe.first_id);
    if (first + recipe.id_count > kMaxId + 1 || !are_free(first, recipe.id_count)) return false;
    runs_[first + recipe.id_count] = first;
    return true;
  }

  std::size_t end() const {
    return std::max<std::size_t>(listed_.empty() ? 0 : listed_.back().first + 1,
                                 runs_.empty() ? 0 : runs_.rbegin()->first);
  }

 private:
  using Listed = std::pair<std::uint32_t, std::uint32_t>;  // id and object
  std::vector<Listed> listed_;
  std::map<std::size_t, std::size_t> runs_;  ///< from the id after a recipe's last, to its first
};

void fill_in_ids(Scene& scene) {
  StatedIds stated(scene);
  std::size_t total = object_count(scene);
  // As in assign_ids, once one recipe takes new ids, those after it do too.
  std::vector<RecipeBase*> moved;
  for (Recipe& recipe : scene.make.edit()) {
    RecipeBase& base = base_of(recipe);
    total += base.id_count = yield_of(recipe).balls + yield_of(recipe).bodies;
    if (base.id_count == 0)
      base.first_id = kNoObject;
    else if (!moved.empty() || (base.first_id != kNoObject && !stated.claim_for(base)))
      moved.push_back(&base);
  }
  scene.next_id = static_cast<std::uint32_t>(std::max(total, stated.end()));
  for (RecipeBase* recipe : moved) recipe->first_id = take_ids(scene, recipe->id_count);
  for_each_id(scene, [&](ObjectRef& id, std::size_t count, std::size_t place) {
    if (id == kNoObject)
      id = stated.are_free(place, count) ? with_id(place) : take_ids(scene, count);
  });
  index_ids(scene);
}

}  // namespace

FileOrder::FileOrder(Scene scene)
    : scene_(std::move(scene)), sizes_{scene_.balls.size(), scene_.bodies.size()} {
  for (const Recipe& recipe : scene_.make) {
    const Yield yield = yield_of(recipe);
    if (yield.balls + yield.bodies == 0) continue;
    const ObjectList list = yield.bodies > 0 ? ObjectList::Bodies : ObjectList::Balls;
    const Run run{{list, size(list)}, base_of(recipe).first_id, yield.balls + yield.bodies};
    by_id_[run.first_id] = run;
    by_index_[{list, run.first.index}] = run.first_id;
    sizes_[static_cast<std::size_t>(list)] += run.count;
  }
}

std::optional<FileOrder::Index> FileOrder::find(ObjectRef object) const {
  if (const std::optional<std::size_t> listed = object_with(scene_, object))
    return *listed < scene_.balls.size() ? Index{ObjectList::Balls, *listed}
                                         : Index{ObjectList::Bodies, *listed - scene_.balls.size()};
  const auto after = by_id_.upper_bound(object);
  if (after == by_id_.begin()) return std::nullopt;
  const Run& run = std::prev(after)->second;
  const std::size_t place = id_of(object) - id_of(run.first_id);
  return place < run.count ? std::optional(Index{run.first.list, run.first.index + place})
                           : std::nullopt;
}

ObjectRef FileOrder::at(const Index& index) const {
  assert(index.index < size(index.list));
  if (index.list == ObjectList::Balls && index.index < scene_.balls.size())
    return scene_.balls[index.index].id;
  if (index.list == ObjectList::Bodies && index.index < scene_.bodies.size())
    return scene_.bodies[index.index].id;
  const auto& [first, id] = *std::prev(by_index_.upper_bound({index.list, index.index}));
  return with_id(id_of(id) + index.index - first.second);
}

Scene from_file_form(Scene scene) {
  check_limits(scene);
  fill_in_ids(scene);
  const FileOrder order(scene);
  map_references(scene, [&](ObjectRef index, const Referrer& from) {
    if (id_of(index) < order.size(from.list)) return order.at({from.list, id_of(index)});
    throw InputError(
        at_pointer(from.pointer()), Problem::Unknown,
        fmt::format("there is no {} {}", from.list == ObjectList::Balls ? "ball" : "body", index),
        fmt::format("the scene has {}, counted from 0", order.size(from.list)));
  });
  resolve_names(scene);
  return scene;
}

Scene in_file_form(Scene scene) {
  spell_names(scene);
  const FileOrder order(scene);
  change_beams(scene, [&](Tractor& beam, const Referrer& from) {
    beam.list = order.find(*beam.target).value().list;
    return beam.list != from.list;
  });
  map_references(scene, [&](ObjectRef id, const Referrer& /*from*/) {
    return with_id(order.find(id).value().index);
  });
  for_each_id(scene, [](ObjectRef& id, std::size_t /*count*/, std::size_t place) {
    if (id == with_id(place)) id = kNoObject;
  });
  return scene;
}

}  // namespace carom
