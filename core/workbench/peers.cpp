#include "core/workbench/peers.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

/// The pointers of the same field of the others.
Pointers peers_of(const Document& document, const std::string& pointer, std::size_t most) {
  const Scene& scene = document.scene();
  const Selection& selection = document.selection;
  const std::vector<std::string_view> steps = split_pointer(pointer);
  if (steps.size() < 3 || steps.back() == "name" || steps.back() == "ends") return {};
  const std::string list = child_pointer("", steps[0]);
  const std::string owner = child_pointer(list, steps[1]);
  const std::optional<ObjectRef> id = id_at(scene, pointer);
  Pointers peers;
  const auto consider = [&](const std::string& other) {
    const std::string place = other + pointer.substr(owner.size());
    const std::optional<View> theirs = document.editable(place);
    if (other != owner && theirs && theirs->type == document.editable(pointer)->type)
      peers.push_back(place);
  };
  if (id && selection.contains(*id))
    for (const ObjectRef other :
         std::span(selection.ids()).first(std::min(most, selection.ids().size())))
      if (const std::optional<std::string> place = pointer_to(scene, other)) consider(*place);
  if (selection.contains(owner))
    for (const std::string& part :
         std::span(selection.parts()).first(std::min(most, selection.parts().size())))
      if (part.starts_with(list + "/")) consider(part);
  return peers;
}

/// A peer's vector, changed as `before` was changed to `after`.
std::any changed_alike(View theirs, View before, View after) {
  const bool is_a_place = before.field->name == "position" || before.field->name == "point";
  std::any result = theirs.copy();
  const Ref vector{theirs.type, theirs.type->held_by(result), theirs.field};
  for (std::size_t i = 0; i < theirs.size(); ++i)
    if (const double change = after.item(i).number() - before.item(i).number(); change != 0)
      vector.item(i).set_number(is_a_place ? theirs.item(i).number() + change
                                           : after.item(i).number());
  return result;
}

}  // namespace

bool is_mixed(const Document& document, const std::string& pointer) {
  constexpr std::size_t kMostCompared = 200;
  return std::ranges::any_of(
      peers_of(document, pointer, kMostCompared), [&](const std::string& peer) {
        const View ours = *document.editable(pointer);
        const View theirs = *document.editable(peer);
        return ours.kind() == Kind::Variant ? ours.choice() != theirs.choice()
                                            : !same_value(ours, theirs);
      });
}

std::vector<Edit> edits_throughout(const Document& document, const std::string& pointer,
                                   View value) {
  std::vector<Edit> edits{Edit::set(pointer, value.copy())};
  const bool is_a_vector = value.kind() == Kind::Tuple && value.field->style != Style::Swatch;
  for (const std::string& peer : peers_of(document, pointer, kMaxBalls + kMaxBodies))
    edits.push_back(Edit::set(peer, is_a_vector ? changed_alike(*document.editable(peer),
                                                                *document.editable(pointer), value)
                                                : value.copy()));
  return edits;
}

}  // namespace carom
