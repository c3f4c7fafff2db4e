#pragma once

#include <algorithm>
#include <optional>
#include <variant>

#include "core/reflect/formula.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/object_ref.hpp"

// Force generators, as a file holds them. What each does is its law, in sim/forces.

/// What a generator in an object's list acts on. In the scene's list it acts on everything.
enum class Reach : std::uint8_t {
  Mutual,   ///< every pair of objects, so it can only be the scene's
  Field,    ///< that object, though it is usually the scene's
  Carrier,  ///< that object
  Others,   ///< every other object, so it cannot be the scene's
  Target,   ///< one other object, so the same holds
};

namespace carom {

struct Generator {
  static constexpr Reach kReach = Reach::Field;

  bool enabled = true;
  UnknownFields unknown;
  std::optional<int> control;  ///< the one that put it on its object, and will take it off
};

enum class GravityFrame : std::uint8_t { Global, Local };

struct Gravity : Generator {
  double strength = 9.8;
  GravityFrame frame = GravityFrame::Global;
};

struct Drag : Generator {
  double strength = 0.5;
  double quadratic = 0;
};

/// A softened inverse-square field.
struct CentralField : Generator {
  double strength = 1;
  double softening = 0;
  std::optional<double> range;
};

struct Well : CentralField {
  Vec3 position;
};

struct Source : CentralField {
  Vec3 position;
};

struct Planet : CentralField {
  static constexpr Reach kReach = Reach::Others;

  bool adds = false;  ///< to the pull of a planet that it pulls, instead of sharing one with it
};

struct Thrust : Generator {
  static constexpr Reach kReach = Reach::Carrier;

  double strength = 1;
  Vec3 direction{0, 1, 0};
  Vec3 offset;
};

enum class ObjectList : std::uint8_t { Balls, Bodies };

struct Tractor : Generator {
  static constexpr Reach kReach = Reach::Target;

  double strength = 1;
  ObjectList list = ObjectList::Balls;  ///< that a file counts the target in
  std::optional<ObjectRef> target;
};

struct Gravitation : Generator {
  static constexpr Reach kReach = Reach::Mutual;
  double strength = 1;
  double softening = 0;
};

struct FormulaForce : Generator {
  static constexpr std::array<std::string_view, 9> kVariables{"t",  "x",  "y", "z", "vx",
                                                              "vy", "vz", "m", "q"};
  std::array<FormulaText, 3> force;
  std::array<FormulaText, 3> torque;
};

struct Liquid : Generator {
  double level = 0;
  double density = 1000;
  double drag = 0;
};

struct Rocket : Generator {
  static constexpr Reach kReach = Reach::Carrier;

  Vec3 exhaust{0, -100, 0};
  double rate = 0.2;
  double fuel = 0.5;

  double burnt_in(double seconds) const { return std::min(rate * seconds, fuel); }
};

struct Push : Generator {
  static constexpr Reach kReach = Reach::Carrier;

  Vec3 force;
  Vec3 torque;
};

struct Wind : Generator {
  Vec3 velocity{5, 0, 0};
  double gusts = 0;
  double density = 1.2;
};

struct PairPotential : Generator {
  static constexpr Reach kReach = Reach::Mutual;
  static constexpr std::array<std::string_view, 5> kVariables{"r", "m1", "m2", "q1", "q2"};
  FormulaText potential{"q1*q2/r"};
  std::optional<double> range;
};

using Force = std::variant<Gravity, Drag, Well, Source, Planet, Thrust, Tractor, Gravitation,
                           FormulaForce, PairPotential, Liquid, Rocket, Push, Wind>;
using ForceList = SharedList<Force>;

inline const Generator& base_of(const Force& force) {
  return std::visit([](const Generator& base) -> const Generator& { return base; }, force);
}
inline Generator& base_of(Force& force) {
  return std::visit([](Generator& base) -> Generator& { return base; }, force);
}

inline bool is_enabled(const Force& force) {
  return base_of(force).enabled;
}

inline Reach reach_of(const Force& force) {
  return std::visit([](const auto& kind) { return kind.kReach; }, force);
}
inline bool acts_on_others(const Force& force) {
  return reach_of(force) >= Reach::Others;
}

inline std::optional<ObjectRef> target_of(const Force& force) {
  const auto* beam = std::get_if<Tractor>(&force);
  return beam != nullptr ? beam->target : std::nullopt;
}

/// Of a generator that stands at a point.
inline std::optional<Vec3> centre_of(const Force& force) {
  return std::visit(
      [](const auto& kind) -> std::optional<Vec3> {
        if constexpr (requires { kind.position; }) return kind.position;
        return std::nullopt;
      },
      force);
}

/// Whether a second one among the scene's forces could only be a slip, which would double it.
inline bool is_one_to_a_scene(const Force& force) {
  return std::holds_alternative<Gravity>(force) || std::holds_alternative<Drag>(force) ||
         std::holds_alternative<Gravitation>(force) || std::holds_alternative<Liquid>(force) ||
         std::holds_alternative<Wind>(force);
}

/// The index of the first generator of the same kind.
inline std::optional<std::size_t> first_like(const Force& force, const ForceList& forces) {
  const Force* found = std::ranges::find(forces, force.index(), &Force::index);
  return found != forces.end() ? std::optional<std::size_t>(found - forces.begin()) : std::nullopt;
}

/// The first that is at work, or null.
inline const Planet* planet_among(const ForceList& forces) {
  for (const Force& force : forces)
    if (const auto* planet = std::get_if<Planet>(&force); planet != nullptr && planet->enabled)
      return planet;
  return nullptr;
}

/// Whether two planets' fields describe the same force between them, and not one each.
inline bool share_a_force(const Planet& a, const Planet& b) {
  return !a.adds && !b.adds && a.softening == b.softening && a.range == b.range;
}

/// The index of the first generator of one kind.
template <class Kind>
std::optional<std::size_t> first_of(const ForceList& forces) {
  return first_like(Kind(), forces);
}

}  // namespace carom
