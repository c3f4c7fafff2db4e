#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

template <class Kind>
void add_enabled(Table<Kind>& table) {
  table.add(&Kind::enabled, {"enabled", "Enabled", "", "Whether this force acts."});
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

}  // namespace carom
