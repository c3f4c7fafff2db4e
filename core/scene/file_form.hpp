#pragma once

#include <map>

#include "core/scene/queries.hpp"

namespace carom {

// A file differs from a scene in memory in two ways. It refers to an object by its index among the
// balls or the bodies, counting those that recipes will make after the listed ones. And it leaves
// out an id that is the object's place in that order, balls first.

/// Gives every object its id, and turns indices into references. Throws InputError.
Scene from_file_form(Scene scene);
Scene in_file_form(Scene scene);

/// Relates the ids of a scene's objects, made or not yet, to their indices in a file.
class FileOrder {
 public:
  struct Index {
    ObjectList list = ObjectList::Balls;
    std::size_t index = 0;
  };

  explicit FileOrder(Scene scene);

  std::size_t size(ObjectList list) const { return sizes_[static_cast<std::size_t>(list)]; }
  std::optional<Index> find(ObjectRef object) const;
  ObjectRef at(const Index& index) const;

 private:
  /// One recipe's objects.
  struct Run {
    Index first;
    ObjectRef first_id = kNoObject;
    std::size_t count = 0;
  };

  Scene scene_;
  std::array<std::size_t, 2> sizes_;
  std::map<ObjectRef, Run> by_id_;
  std::map<std::pair<ObjectList, std::size_t>, ObjectRef> by_index_;
};

}  // namespace carom
