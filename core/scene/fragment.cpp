#include "core/scene/fragment.hpp"

#include "core/scene/ids.hpp"
#include "core/scene/references.hpp"

namespace carom {
namespace {

void remove_objects(Scene& scene, const std::function<bool(ObjectRef)>& is_gone) {
  const auto goes = [&](const Object& object) { return is_gone(object.id); };
  if (std::ranges::any_of(scene.balls, goes)) std::erase_if(scene.balls.edit(), goes);
  if (std::ranges::any_of(scene.bodies, goes)) std::erase_if(scene.bodies.edit(), goes);
  index_ids(scene);
  drop_references(scene, is_gone);
}

template <class Item>
void extend(SharedList<Item>& list, const SharedList<Item>& more) {
  if (more.empty()) return;
  std::vector<Item>& items = list.edit();
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Scene fragment_of(const Scene& scene, const ObjectRefs& ids) {
  Scene fragment{.balls = scene.balls,
                 .bodies = scene.bodies,
                 .links = scene.links,
                 .skins = scene.skins,
                 .joints = scene.joints};
  remove_objects(fragment, [&](ObjectRef id) { return !std::ranges::binary_search(ids, id); });
  return fragment;
}

void renumber(Scene& fragment, ObjectRef first) {
  const Scene before = fragment;
  map_references(fragment, [&](ObjectRef id, const Referrer& /*from*/) {
    return with_id(id_of(first) + index_of(before, id));
  });
  for (std::size_t i = 0; i < object_count(fragment); ++i)
    edit_object(fragment, i).id = with_id(id_of(first) + i);
  index_ids(fragment);
}

void merge_fragment(const Scene& fragment, Scene& scene) {
  extend(scene.balls, fragment.balls);
  extend(scene.bodies, fragment.bodies);
  extend(scene.cloths, fragment.cloths);
  extend(scene.solids, fragment.solids);
  extend(scene.links, fragment.links);
  extend(scene.skins, fragment.skins);
  extend(scene.joints, fragment.joints);
  index_ids(scene);
}

void erase_objects(const ObjectRefs& ids, Scene& scene) {
  remove_objects(scene, [&](ObjectRef id) { return std::ranges::binary_search(ids, id); });
}

}  // namespace carom
