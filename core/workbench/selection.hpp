#pragma once

#include "core/scene/fragment.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// The selected objects. Some may since have been removed.
class Selection {
 public:
  Selection() = default;
  explicit Selection(ObjectRefs ids)
      : ids_(std::move(ids)), primary_(ids_.empty() ? kNoObject : ids_.back()) {
    std::ranges::sort(ids_);
  }

  const ObjectRefs& ids() const { return ids_; }
  /// The one chosen last, which the inspector shows.
  ObjectRef primary() const { return primary_; }
  bool contains(ObjectRef id) const { return std::ranges::binary_search(ids_, id); }

  /// This one alone; with no id, nothing.
  void select(ObjectRef id) { *this = id == kNoObject ? Selection() : Selection({id}); }
  void toggle(ObjectRef id) {
    ObjectRefs ids = ids_;
    if (std::erase(ids, id) == 0 && id != kNoObject) ids.push_back(id);
    *this = Selection(std::move(ids));
  }

  /// The numbers of those that the scene has.
  std::vector<std::size_t> objects_in(const Scene& scene) const {
    std::vector<std::size_t> objects;
    for (const ObjectRef id : ids_)
      if (const std::optional<std::size_t> object = object_with(scene, id))
        objects.push_back(*object);
    return objects;
  }

 private:
  ObjectRefs ids_;
  ObjectRef primary_ = kNoObject;
};

}  // namespace carom
