#pragma once

#include <array>
#include <optional>

#include "core/base/shared_optional.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/object_ref.hpp"

namespace carom {

/// The coefficients that one side of a contact states for itself.
struct SurfaceMaterial {
  std::optional<double> restitution;
  std::optional<double> friction;
  std::optional<double> static_friction;
  std::optional<double> rolling_friction;
  std::optional<double> twisting_friction;
  std::optional<double> temperature;
  UnknownFields unknown;
};

using OwnMaterial = SharedOptional<SurfaceMaterial>;

/// What happens between two objects, planes or groups, whatever their materials.
struct ContactException : SurfaceMaterial {
  std::array<NamedRef, 2> ends;
  bool collide = true;
};

enum class ContactRule : std::uint8_t { Impulse, Mirror };

struct Contact {
  ContactRule rule = ContactRule::Impulse;
  double restitution = 1;
  double friction = 0;
  bool pairs = true;
  bool merge = true;
  double static_friction = 0;
  double rolling_friction = 0;
  double twisting_friction = 0;
  SharedList<ContactException> exceptions;
  UnknownFields unknown;
};

}  // namespace carom
