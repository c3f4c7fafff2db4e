#pragma once

// What makes a scene a game: keys that it answers, and things that happen in it.

#include "core/base/interval.hpp"
#include "core/scene/objects.hpp"

namespace carom {

/// Names of objects, prototypes, groups or planes, with spaces between them.
using Selector = std::string;

struct Counter {
  std::string name = "counter";
  double value = 0;
  UnknownFields unknown;
};

/// An object that is not in the scene, but that actions make copies of.
template <class Kind>
struct PrototypeOf : Kind {
  std::optional<double> lifetime;
  bool collides = true;
  bool fades = false;
};

using Prototype = std::variant<PrototypeOf<Ball>, PrototypeOf<Body>>;

inline const Object& object_of(const Prototype& prototype) {
  return std::visit([](const Object& object) -> const Object& { return object; }, prototype);
}

struct AddAction {
  std::string prototype;
  FormulaText count{"1"};
  Selector from;
  Interval distance{0, 0};
  Interval speed{0, 0};
  double tumble = 0;
  double clearance = 0;
  UnknownFields unknown;
};

struct RemoveAction {
  Selector target;
  UnknownFields unknown;
};

struct SplitAction {
  Selector target;
  std::string prototype;
  int pieces = 2;
  Interval speed{0, 0};
  double tumble = 0;
  bool keeps_spin = true;
  UnknownFields unknown;
};

struct SetAction {
  std::string counter;
  FormulaText to{"0"};
  UnknownFields unknown;
};

using SceneAction = std::variant<AddAction, RemoveAction, SplitAction, SetAction>;
using ActionList = SharedList<SceneAction>;

struct RuleBase {
  FormulaText condition{"1"};
  ActionList actions;
  UnknownFields unknown;
};

struct CollisionRule : RuleBase {
  Selector first;
  Selector second;
};

struct TimerRule : RuleBase {
  double at = 0;
  std::optional<double> every;
};

struct ConditionRule : RuleBase {
  bool was_true = false;
};

using Rule = std::variant<CollisionRule, TimerRule, ConditionRule>;

inline const RuleBase& base_of(const Rule& rule) {
  return std::visit([](const RuleBase& base) -> const RuleBase& { return base; }, rule);
}
inline RuleBase& base_of(Rule& rule) {
  return std::visit([](RuleBase& base) -> RuleBase& { return base; }, rule);
}

struct Control : RuleBase {
  std::string key = "Space";
  std::string label;
  Selector target;
  ForceList forces;
  Selector nearest;
  double turn = 0;
  std::optional<double> every;

  bool is_held = false;
  bool is_pressed = false;         ///< since the run last looked, however briefly
  std::optional<double> acted_at;  ///< while the run takes it to be held
};

struct Banner {
  FormulaText condition{"1"};
  std::string title;
  std::string text;
  UnknownFields unknown;
};

}  // namespace carom
