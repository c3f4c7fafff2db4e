#pragma once

#include <algorithm>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/scene/scene.hpp"

// Ids tie an object on screen to its twin in the start. A scene without recipes lists its objects
// in the order of their ids, which is the order of their creation.

namespace carom {

/// Gives the next unused numbers to the balls, then the bodies, that have none, including those
/// that recipes will make.
void assign_ids(Scene& scene);

/// Numbers a start that was loaded beside `now`, so that twins share an id.
void assign_twin_ids(Scene& start, const Scene& now);

void sort_by_id(Scene& scene);

/// Whether anything in the scene names a ball or body by its index.
bool has_references(const Scene& scene);

/// Mends those indices after a list was rearranged. `moved_to` gives each old index's new one, or
/// −1 if it is gone; links and skins on a ball that is gone go with it.
void follow_move(Scene& scene, ObjectList list, const std::vector<int>& moved_to);

const IdRange& ids_of(const Recipe& recipe);

template <class Kind>
std::optional<std::size_t> index_of(const SharedList<Kind>& objects, ObjectId id) {
  const Kind* found = std::ranges::lower_bound(objects, id, {}, &Kind::id);
  if (found == objects.end() || found->id != id) return std::nullopt;
  return found - objects.begin();
}

/// An object's number, counting through the balls and on through the bodies.
inline std::optional<std::size_t> object_with(const Scene& scene, ObjectId id) {
  if (const std::optional<std::size_t> ball = index_of(scene.balls, id)) return ball;
  const std::optional<std::size_t> body = index_of(scene.bodies, id);
  return body ? std::optional(scene.balls.size() + *body) : std::nullopt;
}

/// "Ball 3" or "Cone 7"; "a wall" for no id.
std::string object_name(const Scene& scene, ObjectId id);

/// What `pointer` names, in the panels' words: "Cone 7 › Shape › Radius". Empty if nothing.
std::string place_name(const Scene& scene, std::string_view pointer);

/// A diagnostic about this scene, with those names in place of its pointers.
std::string labelled_message(const Scene& scene, Diagnostic diagnostic);
/// The id of the object that `pointer` names or lies in.
std::optional<ObjectId> id_at(const Scene& scene, std::string_view pointer);

/// The pointer of the object with this id.
std::optional<std::string> pointer_to(const Scene& scene, ObjectId id);

}  // namespace carom
