#include "core/scene/fragment.hpp"

#include <numeric>

#include "core/scene/ids.hpp"

namespace carom {
namespace {

template <class Kind, class Test>
void keep_if(SharedList<Kind>& objects, ObjectList list, Scene& scene, const Test& is_kept) {
  std::vector<int> moved_to;
  int kept = 0;
  for (const Kind& object : objects) moved_to.push_back(is_kept(object.id) ? kept++ : -1);
  if (static_cast<std::size_t>(kept) == objects.size()) return;
  std::erase_if(objects.edit(), [&](const Kind& object) { return !is_kept(object.id); });
  follow_move(scene, list, moved_to);
}

void filter_objects(Scene& scene, const ObjectIds& ids, bool keeps_them) {
  const auto is_kept = [&](ObjectId id) {
    return std::ranges::binary_search(ids, id) == keeps_them;
  };
  keep_if(scene.balls, ObjectList::Balls, scene, is_kept);
  keep_if(scene.bodies, ObjectList::Bodies, scene, is_kept);
}

void shift_references(Scene& fragment, ObjectList list, std::size_t count, std::size_t by) {
  std::vector<int> moved_to(count);
  std::iota(moved_to.begin(), moved_to.end(), static_cast<int>(by));
  follow_move(fragment, list, moved_to);
}

template <class Item>
void extend(SharedList<Item>& list, const SharedList<Item>& more) {
  if (more.empty()) return;
  std::vector<Item>& items = list.edit();
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Scene fragment_of(const Scene& scene, const ObjectIds& ids) {
  Scene fragment{
      .balls = scene.balls, .bodies = scene.bodies, .links = scene.links, .skins = scene.skins};
  filter_objects(fragment, ids, true);
  return fragment;
}

void merge_fragment(const Scene& fragment, Scene& scene) {
  Scene added = fragment;
  shift_references(added, ObjectList::Balls, added.balls.size(), scene.balls.size());
  shift_references(added, ObjectList::Bodies, added.bodies.size(), scene.bodies.size());
  extend(scene.balls, added.balls);
  extend(scene.bodies, added.bodies);
  extend(scene.links, added.links);
  extend(scene.skins, added.skins);
}

void erase_objects(const ObjectIds& ids, Scene& scene) {
  filter_objects(scene, ids, false);
}

}  // namespace carom
