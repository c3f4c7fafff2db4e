#pragma once

#include "core/scene/solids.hpp"
#include "core/sim/forces/force_law.hpp"

namespace carom {

/// Of each of a scene's objects.
using States = std::vector<KinematicState>;

inline KinematicState state_of(const Scene& scene, std::size_t object) {
  const Object& found = object_at(scene, object);
  return {found.position, is_dynamic(scene, object) ? found.velocity : Vec3(0),
          orientation_of(found), kDegree * spin_of(scene, object)};
}

States states_of(const Scene& scene);

inline bool is_sane(const KinematicState& state) {
  return squared(state.position) + squared(state.velocity) + squared(state.spin) +
             dot(state.orientation, state.orientation) <
         1e36;
}

/// For each object, whether it is one of these, or exchanges forces with one, directly or not.
std::vector<bool> coupled_with(const Scene& scene, std::span<const std::size_t> objects);

/// The scene with its free objects in those states, or as near to them as its joints allow.
Scene with_states(Scene scene, const States& states);

/// From one place to another, or to its nearest image if space wraps.
inline Vec3 offset_between(const Scene& scene, const Vec3& from, const Vec3& to) {
  return wrapped(scene.box, to - from);
}

/// Whether it is a body whose turning would come to the tolerance within a second.
bool is_turning_body(const Scene& scene, std::size_t object);

}  // namespace carom
