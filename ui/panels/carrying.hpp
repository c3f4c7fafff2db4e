#pragma once

#include "ui/context.hpp"

namespace carom {

// Holding an object while time passes, so that it pushes and pulls on its way and can be thrown.

/// Sends an object after the mouse. Returns whether it is being carried.
bool carry(Ui& ui, ObjectRef id, const Vec3& to);
/// The same for a vertex of the soft body at `pointer`.
bool pull(Ui& ui, const std::string& pointer, std::uint32_t vertex, const Vec3& to);
/// It goes on at the velocity that it has.
void let_go(Ui& ui);

/// Submits a step of a drag. Being stopped by a wall or a joint needs no remark.
bool submit_quietly(Ui& ui, const Change& change);

}  // namespace carom
