#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace carom {

/// Names a ball or a body by its id, which outlasts edits and saves. Links, skins, beams, impacts
/// and the selection all hold these.
enum class ObjectRef : std::uint32_t {};
inline constexpr ObjectRef kNoObject{~std::uint32_t{0}};
inline constexpr std::uint32_t kMaxId = 2'000'000'000;

using ObjectRefs = std::vector<ObjectRef>;  ///< in rising order

constexpr std::uint32_t id_of(ObjectRef object) {
  return static_cast<std::uint32_t>(object);
}
constexpr ObjectRef with_id(std::size_t id) {
  return static_cast<ObjectRef>(id);
}
/// So that fmt prints the id.
constexpr std::uint32_t format_as(ObjectRef object) {
  return id_of(object);
}

/// A reference that a file writes as a name. In memory it holds an object's id and no name, or the
/// name of a plane or a group. The name comes first, so that the whole is read and written as text.
struct NamedRef {
  std::string name;
  ObjectRef id = kNoObject;
};

}  // namespace carom
