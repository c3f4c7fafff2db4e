#pragma once

#include "core/reflect/pointer.hpp"
#include "core/workbench/workbench.hpp"

// Commands and actions that several labs share, each under its own keys.

namespace carom {

/// Adds one ball of this gas in a free place.
Command add_ball_command(std::vector<Key> keys, const GasRecipe& kind);
Command remove_ball_command(std::vector<Key> keys);
/// One for each generated shape, with the id "add-" and the shape's name.
std::vector<Command> add_body_commands(bool tumbles);
Command pause_command(std::vector<Key> keys);

/// Moves the way of looking at `pointer` on to its next value, or round to its first.
void cycle(Workbench& bench, const std::string& pointer, const std::string& label);

/// Changes one member of the scene's first generator of a kind, adding the generator if there is
/// none.
template <class Kind, class Member, class Owner, class Update>
void change_force(Workbench& bench, const std::string& label, Member Owner::*member,
                  std::string_view name, Kind added, const Update& update) {
  const std::optional<std::size_t> index = first_of<Kind>(bench.scene().forces);
  if (index)
    return void(
        bench.edit({label,
                    {Edit::set(child_pointer(child_pointer("/forces", *index), name),
                               update(std::get<Kind>(bench.scene().forces[*index]).*member))}}));
  added.*member = update(added.*member);
  bench.edit({label, {Edit::append("/forces", Force(added))}});
}

/// The scene's first generator of a kind, or null.
template <class Kind>
const Kind* first_force(const Scene& scene) {
  const std::optional<std::size_t> index = first_of<Kind>(scene.forces);
  return index ? &std::get<Kind>(scene.forces[*index]) : nullptr;
}

template <class Kind>
Command toggle_force_command(std::string id, const std::string& label, std::string help, Key key,
                             Kind off = {}) {
  off.enabled = false;
  return {std::move(id),
          label,
          std::move(help),
          {key},
          [=](Workbench& bench) {
            change_force(bench, label, &Kind::enabled, "enabled", off, std::logical_not());
          },
          false,
          {},
          [](const Workbench& bench) {
            return first_force<Kind>(bench.scene()) != nullptr &&
                   first_force<Kind>(bench.scene())->enabled;
          }};
}

}  // namespace carom
