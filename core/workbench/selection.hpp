#pragma once

#include "core/scene/fragment.hpp"
#include "core/scene/ids.hpp"

namespace carom {

/// The selected objects. Some may since have been removed.
class Selection {
 public:
  Selection() = default;
  explicit Selection(ObjectIds ids)
      : ids_(std::move(ids)), primary_(ids_.empty() ? kNoId : ids_.back()) {
    std::ranges::sort(ids_);
  }

  const ObjectIds& ids() const { return ids_; }
  /// The one chosen last, which the inspector shows.
  ObjectId primary() const { return primary_; }
  bool contains(ObjectId id) const { return std::ranges::binary_search(ids_, id); }

  /// This one alone; with no id, nothing.
  void select(ObjectId id) { *this = id == kNoId ? Selection() : Selection({id}); }
  void toggle(ObjectId id) {
    ObjectIds ids = ids_;
    if (std::erase(ids, id) == 0 && id != kNoId) ids.push_back(id);
    *this = Selection(std::move(ids));
  }

  /// The numbers of those that the scene has.
  std::vector<std::size_t> objects_in(const Scene& scene) const {
    std::vector<std::size_t> objects;
    for (const ObjectId id : ids_)
      if (const std::optional<std::size_t> object = object_with(scene, id))
        objects.push_back(*object);
    return objects;
  }

 private:
  ObjectIds ids_;
  ObjectId primary_ = kNoId;
};

}  // namespace carom
