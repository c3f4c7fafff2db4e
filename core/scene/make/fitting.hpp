#pragma once

// The place and sizes of a linked structure, where its recipe leaves them out. Other recipes are
// returned as they are.

#include "core/scene/scene.hpp"

namespace carom {

/// The block of space that a structure is fitted into.
struct Room {
  Vec3 size;
  Vec3 centre;
  bool is_planar = false;
};

/// The box; or where there is a platform, the half of it above that.
Room room_of(const Scene& scene);

/// As the handout on springs has them.
Recipe handout_sized(Recipe recipe);

/// In the handout's proportions, centred in the room and small enough to fit it. Balls that are
/// shrunk keep their mass, or links would shake them very fast. Throws InputError, at `pointer`.
Recipe fitted(const Recipe& recipe, const Room& room, const std::string& pointer);

}  // namespace carom
