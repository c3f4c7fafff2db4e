#include "core/scene/descriptions/descriptions.hpp"

namespace carom {

std::vector<Choice> choices_of(Logged /*tag*/) {
  return {{"position", "Position", "In m."},
          {"velocity", "Velocity", "In m/s."},
          {"rotation", "Rotation", "In degrees."},
          {"spin", "Spin", "In °/s."},
          {"force", "Force", "Of the object's push, or along a slider, in N."},
          {"torque", "Torque", "Of the object's push, or about a hinge, in N·m."}};
}

void describe(Table<LogEntry>& table) {
  table.add(&LogEntry::time,
            {"time", "Time", "s", "The scene's time at which it is set.", Effect::Physics, kPlace});
  table.add(&LogEntry::target,
            {"target", "Target", "", "A joint's name, or # and an object's id."});
  table.add(&LogEntry::quantity, {"set", "Set", "", "What is set."});
  table.add(&LogEntry::value, {"value", "Value", "", "A joint takes only the first number.",
                               Effect::Physics, kPlace});
}

}  // namespace carom
