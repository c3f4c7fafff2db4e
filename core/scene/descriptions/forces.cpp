#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

template <class Kind>
void add_enabled(Table<Kind>& table) {
  table.add(&Kind::enabled, {"enabled", "Enabled", "", "Whether this force acts."});
}

template <class Kind>
void add_central_field(Table<Kind>& table) {
  add_enabled(table);
  table.add(&Kind::strength,
            {"strength", "Strength", "m³/s²", "The acceleration a metre away, but for softening.",
             Effect::Physics, kStrength});
  if constexpr (!std::is_same_v<Kind, Planet>)
    table.add(&Kind::position, {"position", "Position", "m", "Its centre."});
  table.add(&Kind::softening,
            {"softening", "Softening", "m",
             "Keeps the centre finite: the field is strength · r / (r² + softening²)^1.5.",
             Effect::Physics, kStrength});
  table.add(&Kind::range, {"range", "Range", "m",
                           "Beyond this it does nothing. Without it, it reaches everywhere.",
                           Effect::Physics, kStrength});
}

}  // namespace

std::vector<Choice> choices_of(GravityFrame /*tag*/) {
  return {{"global", "Global", "Toward the world's −y, however the box is turned."},
          {"local", "Local", "Toward the box's own floor."}};
}

Choice describe(Table<Gravity>& table) {
  add_enabled(table);
  table.add(&Gravity::strength, {"strength", "Strength", "m/s²", "The acceleration of a free fall.",
                                 Effect::Physics, kStrength});
  table.add(&Gravity::frame, {"frame", "Frame", "", "Which way is down."});
  return {"gravity", "Gravity", "The same acceleration everywhere."};
}

Choice describe(Table<Drag>& table) {
  add_enabled(table);
  table.add(&Drag::strength,
            {"strength", "Strength", "1/s", "The acceleration is −strength · velocity.",
             Effect::Physics, kStrength});
  return {"drag", "Drag", "Air resistance, in proportion to speed."};
}

Choice describe(Table<Well>& table) {
  add_central_field(table);
  return {"well", "Well", "Pulls toward a point."};
}

Choice describe(Table<Source>& table) {
  add_central_field(table);
  return {"source", "Source", "Pushes away from a point."};
}

Choice describe(Table<Planet>& table) {
  add_central_field(table);
  return {"planet", "Planet",
          "A well that its object carries. It pulls every other object, and is pulled back."};
}

Choice describe(Table<Thrust>& table) {
  add_enabled(table);
  table.add(&Thrust::strength,
            {"strength", "Strength", "m/s²", "The acceleration that it gives the centre of mass.",
             Effect::Physics, kStrength});
  table.add(&Thrust::direction,
            {"direction", "Direction", "", "In the object's own frame, so it turns with it."});
  table.add(&Thrust::offset,
            {"offset", "Offset", "m",
             "Where it pushes, from the centre of mass, in the object's own frame."});
  return {"thrust", "Thrust",
          "An engine fixed to its object. Off centre, it spins a ball or tumbling body too."};
}

std::vector<Choice> choices_of(ObjectList /*tag*/) {
  return {{"balls", "Ball", "The target is one of the balls."},
          {"bodies", "Body", "The target is one of the bodies."}};
}

Choice describe(Table<Tractor>& table) {
  add_enabled(table);
  table.add(&Tractor::strength, {"strength", "Strength", "m/s²",
                                 "The acceleration that it gives its target, at any distance.",
                                 Effect::Physics, kStrength});
  table.add(&Tractor::list, {"list",
                             "Aimed at a",
                             "",
                             "The list that the target is in.",
                             Effect::Physics,
                             {},
                             Style::Bookkeeping});
  table.add(
      &Tractor::target,
      {"target", "Target", "",
       "The object that it pulls: in a file, its index in that list. Without one the beam is idle.",
       Effect::Physics, kId});
  return {"tractor", "Tractor beam",
          "Pulls one other object toward its own, which is pulled back."};
}

template const Type& type_of<Force>();

}  // namespace carom
