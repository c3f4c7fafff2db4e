#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr Range kInterval{1e-3, 1e18};
constexpr std::size_t kMaxActions = 100;

constexpr FieldInfo rule_field(std::string_view name, std::string_view label, std::string_view help,
                               std::string_view unit = "", Range range = {}) {
  return {name, label, unit, help, Effect::Initial, range, Style::Plain, true};
}

constexpr FieldInfo name_field(std::string_view name, std::string_view label, std::string_view help,
                               Style style) {
  return {name, label, "", help, Effect::Initial, {}, style, true};
}

constexpr FieldInfo state_field(std::string_view name, std::string_view label,
                                std::string_view help) {
  return {name, label, "", help, Effect::Physics, {-1e24, 1e24}, Style::Bookkeeping, true};
}

template <class Kind>
void add_consequences(Table<Kind>& table, std::string_view help) {
  table.add(&Kind::condition, rule_field("if", "If", help));
  FieldInfo actions =
      rule_field("actions", "Actions", "Its actions, which are carried out in order.");
  actions.max_items = kMaxActions;
  table.add(&Kind::actions, actions);
}

template <class Kind>
void add_scatter(Table<Kind>& table) {
  table.add(&Kind::speed,
            rule_field("speed", "Speed",
                       "Each copy gets a random speed in this range, on top of its own velocity.",
                       "m/s", kStrength));
  table.add(&Kind::tumble,
            rule_field("tumble", "Tumble",
                       "Above 0, each gets a random rotation, and a spin of up to this.", "°/s",
                       kStrength));
}

}  // namespace

void describe(Table<Counter>& table) {
  table.add(&Counter::name,
            {"name", "Name", "", "What formulas call it: letters, digits and _.", Effect::Initial});
  table.add(&Counter::value, {"value",
                              "Value",
                              "",
                              "Its present value, which actions change as the run goes on.",
                              Effect::Initial,
                              {-1e60, 1e60}});
}

Choice describe(Table<AddAction>& table) {
  table.add(&AddAction::prototype, name_field("prototype", "Prototype",
                                              "The name of what is copied.", Style::PrototypeName));
  table.add(&AddAction::count,
            rule_field("count", "Count", "A formula for the number of copies. It is rounded."));
  table.add(&AddAction::from,
            rule_field("from", "From",
                       "The names of objects that each get that many copies, in their own frames. "
                       "Without any, the box's frame is used."));
  table.add(&AddAction::distance,
            rule_field("distance", "Distance",
                       "Each copy is moved in a random direction, by a distance in this range.",
                       "m", kAnySize));
  add_scatter(table);
  table.add(
      &AddAction::clearance,
      rule_field("clearance", "Clearance",
                 "Its place is drawn again until other objects are this far off, if they can be.",
                 "m", kAnySize));
  return {"add", "Add", "Makes copies of a prototype."};
}

Choice describe(Table<RemoveAction>& table) {
  table.add(&RemoveAction::target,
            rule_field("target", "Target", "The names of what goes, with spaces between them."));
  return {"remove", "Remove", "Takes objects away, with their links and joints."};
}

Choice describe(Table<SplitAction>& table) {
  table.add(
      &SplitAction::target,
      rule_field("target", "Target", "The names of what is split, with spaces between them."));
  table.add(&SplitAction::prototype,
            name_field("prototype", "Prototype", "The name of what the pieces are copies of.",
                       Style::PrototypeName));
  table.add(&SplitAction::pieces,
            rule_field("pieces", "Pieces", "How many pieces there are.", "", {1, 100}));
  add_scatter(table);
  table.add(&SplitAction::keeps_spin,
            added_field({"keeps_spin", "Keeps spin", "",
                         "The pieces together have the angular momentum that the whole had."},
                        3));
  return {"split", "Split",
          "Puts pieces in an object's place, which share its mass and its momentum."};
}

Choice describe(Table<SetAction>& table) {
  table.add(&SetAction::counter,
            name_field("counter", "Counter", "The name of the counter.", Style::CounterName));
  table.add(&SetAction::to, rule_field("to", "To", "A formula, such as score + 10."));
  return {"set", "Set", "Changes a counter."};
}

Choice describe(Table<CollisionRule>& table) {
  table.add(&CollisionRule::first, rule_field("first", "First",
                                              "Names of objects, prototypes, groups or planes, "
                                              "with spaces between them. Without any, anything."));
  table.add(
      &CollisionRule::second,
      rule_field("second", "Second",
                 "The names of what it strikes, with spaces between them. Without any, anything."));
  add_consequences(
      table,
      "A formula that must be above 0. In it and in the actions, impact is the speed of closing.");
  return {
      "collision", "Collision",
      "At the instant of an impact. In its actions, a name of one of the two means only that one."};
}

Choice describe(Table<TimerRule>& table) {
  table.add(&TimerRule::at, rule_field("at", "At", "The first time.", "s", {0, 1e24}));
  table.add(&TimerRule::every,
            rule_field("every", "Every", "With this it repeats.", "s", kInterval));
  add_consequences(table, "A formula that must be above 0 then.");
  return {"timer", "Timer", "At a time, or at even intervals."};
}

Choice describe(Table<ConditionRule>& table) {
  add_consequences(table, "A formula of the parameters and the motion, such as bob.y - 2.");
  table.add(&ConditionRule::was_true,
            state_field("was_true", "Was true",
                        "Whether the formula was above 0 when it was last checked."));
  return {"condition", "Condition", "Each time that a formula turns from 0 or less to above 0."};
}

void describe(Table<Control>& table) {
  table.add(&Control::key, {"key", "Key", "",
                            "A letter, a digit, Space, Enter, Left, Right, Up, Down or the like.",
                            Effect::Initial});
  table.add(&Control::label, rule_field("label", "Label", "What its button says."));
  table.add(&Control::target,
            rule_field("target", "Target", "The names of what its forces and its turn act on."));
  table.add(
      &Control::turn,
      rule_field(
          "turn", "Turn",
          "The targets spin about z at this rate while the key is held. Letting go stops them.",
          "°/s"));
  table.add(&Control::forces, rule_field("forces", "Forces",
                                         "The targets carry these forces while the key is held."));
  table.add(
      &Control::nearest,
      rule_field("nearest", "Nearest",
                 "A tractor beam among those forces takes the nearest object of these names."));
  table.add(
      &Control::every,
      rule_field("every", "Every",
                 "Its actions happen when it is pressed, and with this again while it is held.",
                 "s", kInterval));
  add_consequences(table, "A formula. The control does nothing while it is 0 or less.");
  table.add(&Control::is_held, state_field("held", "Held", "Whether its key is down."));
  table.add(&Control::is_pressed,
            state_field("pressed", "Pressed", "Whether its key has just gone down."));
  table.add(&Control::acted_at, state_field("acted_at", "Acted at",
                                            "When its actions last happened, while it is held."));
}

void describe(Table<Banner>& table) {
  table.add(&Banner::condition,
            {"if", "If", "", "A formula. It is shown while that is above 0.", Effect::Look});
  table.add(&Banner::title,
            {"title", "Title", "", "The words that are shown in large letters.", Effect::Look});
  table.add(&Banner::text,
            {"text", "Text", "", "The words that are shown under the title.", Effect::Look});
}

template const Type& type_of<SceneAction>();
template const Type& type_of<Rule>();

}  // namespace carom
