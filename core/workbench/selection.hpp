#pragma once

#include "core/scene/fragment.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// The scene's lists whose items can be selected, in the order of the outline.
inline constexpr std::array kPartLists{
    "/cloths",   "/solids", "/planes",     "/surfaces", "/joints", "/links",
    "/skins",    "/forces", "/parameters", "/measures", "/graphs", "/instruments",
    "/controls", "/rules",  "/prototypes", "/counters", "/banners"};

using Pointers = std::vector<std::string>;

/// The selected objects, and the other selected parts of a scene: planes, links, forces, the light
/// and so on. Some may since have been removed.
class Selection {
 public:
  Selection() = default;
  explicit Selection(ObjectRefs ids, Pointers parts = {})
      : ids_(std::move(ids)),
        primary_(ids_.empty() ? kNoObject : ids_.back()),
        parts_(std::move(parts)) {
    std::ranges::sort(ids_);
  }

  static Selection of_parts(Pointers parts) { return Selection({}, std::move(parts)); }
  /// All that one of the start's recipes made.
  static Selection of_group(std::string recipe, ObjectRefs ids) {
    Selection selection(std::move(ids));
    selection.group_ = std::move(recipe);
    return selection;
  }

  const ObjectRefs& ids() const { return ids_; }
  /// In the order that they were chosen.
  const Pointers& parts() const { return parts_; }
  /// The recipe's pointer, if the objects were selected as a group.
  const std::string& group() const { return group_; }
  bool empty() const { return ids_.empty() && parts_.empty() && group_.empty(); }
  bool contains(const std::string& part) const { return std::ranges::count(parts_, part) > 0; }
  /// The one chosen last, which the inspector shows.
  ObjectRef primary() const { return primary_; }
  bool contains(ObjectRef id) const { return std::ranges::binary_search(ids_, id); }

  /// This one alone; with no id, nothing.
  void select(ObjectRef id) { *this = id == kNoObject ? Selection() : Selection(ObjectRefs{id}); }
  void toggle(ObjectRef id) {
    ObjectRefs ids = ids_;
    if (std::erase(ids, id) == 0 && id != kNoObject) ids.push_back(id);
    *this = Selection(std::move(ids), parts_);
  }
  void toggle(const std::string& part) {
    if (std::erase(parts_, part) == 0) parts_.push_back(part);
    group_.clear();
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
  Pointers parts_;
  std::string group_;
};

}  // namespace carom
