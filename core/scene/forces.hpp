#pragma once

#include <optional>
#include <variant>

#include "core/scene/object_ref.hpp"
#include "core/scene/parts.hpp"

// Force generators. A new kind is a struct here, listed in Force, with its `describe` in
// descriptions/forces.cpp and its `law` in sim/force_laws.hpp.

namespace carom {

struct Generator {
  bool enabled = true;
  UnknownFields unknown;
};

enum class GravityFrame : std::uint8_t { Global, Local };

struct Gravity : Generator {
  double strength = 9.8;
  GravityFrame frame = GravityFrame::Global;
};

struct Drag : Generator {
  double strength = 0.5;
};

/// A softened inverse-square field.
struct CentralField : Generator {
  double strength = 1;
  double softening = 0.1;
  std::optional<double> range;
};

struct Well : CentralField {
  Vec3 position;
};

struct Source : CentralField {
  Vec3 position;
};

struct Planet : CentralField {};

struct Thrust : Generator {
  double strength = 1;
  Vec3 direction{0, 1, 0};
  Vec3 offset;
};

enum class ObjectList : std::uint8_t { Balls, Bodies };

struct Tractor : Generator {
  double strength = 1;
  ObjectList list = ObjectList::Balls;  ///< that a file counts the target in
  std::optional<ObjectRef> target;
};

using Force = std::variant<Gravity, Drag, Well, Source, Planet, Thrust, Tractor>;
using ForceList = SharedList<Force>;

inline bool is_enabled(const Force& force) {
  return std::visit([](const Generator& kind) { return kind.enabled; }, force);
}

/// The index of the first generator of one kind.
template <class Kind>
std::optional<std::size_t> first_of(const ForceList& forces) {
  for (std::size_t i = 0; i < forces.size(); ++i)
    if (std::holds_alternative<Kind>(forces[i])) return i;
  return std::nullopt;
}

}  // namespace carom
