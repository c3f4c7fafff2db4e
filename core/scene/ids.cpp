#include "core/scene/ids.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/make/make.hpp"

namespace carom {
namespace {

/// Numbers those of the first `count` objects that have no id.
template <class Kind>
void number(SharedList<Kind>& objects, std::size_t count, ObjectId& next_id) {
  for (std::size_t i = 0; i < count; ++i)
    if (objects[i].id == kNoId) objects.edit()[i].id = next_id++;
}

void reserve_for_recipes(Scene& scene, std::size_t Yield::*kind) {
  for (std::size_t i = 0; i < scene.make.size(); ++i) {
    const std::size_t count = yield_of(scene.make[i]).*kind;
    if (count == 0 || ids_of(scene.make[i]).count == count) continue;
    std::visit([&](auto& recipe) { recipe.ids = {scene.next_id, count}; }, scene.make.edit()[i]);
    scene.next_id += static_cast<ObjectId>(count);
  }
}

/// Listed objects come before those of recipes, unless they were added later. Edits keep twins
/// alike in mass and colour, which tells the two groups apart.
template <class Kind>
void number_like(SharedList<Kind>& listed, const SharedList<Kind>& now, Scene& start,
                 std::size_t Yield::*kind) {
  if (now.empty() || listed.size() + total_yield(start, kind) != now.size()) return;
  const auto alike = [](const Kind& a, const Kind& b) {
    return a.mass == b.mass && a.color == b.color;
  };
  const std::size_t earlier = std::ranges::mismatch(listed, now, alike).in1 - listed.begin();
  start.next_id = now[0].id;
  number(listed, earlier, start.next_id);
  reserve_for_recipes(start, kind);
  number(listed, listed.size(), start.next_id);
}

template <class Kind>
void sort(SharedList<Kind>& objects, Scene& scene, ObjectList list) {
  if (std::ranges::is_sorted(objects, {}, &Kind::id)) return;
  const SharedList<Kind> before = objects;
  std::ranges::sort(objects.edit(), {}, &Kind::id);
  std::vector<int> moved_to;
  for (const Kind& object : before)
    moved_to.push_back(static_cast<int>(index_of(objects, object.id).value()));
  follow_move(scene, list, moved_to);
}

}  // namespace

void assign_ids(Scene& scene) {
  number(scene.balls, scene.balls.size(), scene.next_id);
  reserve_for_recipes(scene, &Yield::balls);
  number(scene.bodies, scene.bodies.size(), scene.next_id);
  reserve_for_recipes(scene, &Yield::bodies);
}

void assign_twin_ids(Scene& start, const Scene& now) {
  number_like(start.balls, now.balls, start, &Yield::balls);
  number_like(start.bodies, now.bodies, start, &Yield::bodies);
  start.next_id = now.next_id;
  assign_ids(start);
}

void sort_by_id(Scene& scene) {
  sort(scene.balls, scene, ObjectList::Balls);
  sort(scene.bodies, scene, ObjectList::Bodies);
}

const IdRange& ids_of(const Recipe& recipe) {
  return std::visit([](const auto& kind) -> const IdRange& { return kind.ids; }, recipe);
}

std::string place_name(const Scene& scene, std::string_view pointer) {
  const std::optional<View> value = find_value(view_of(scene), pointer);
  if (!value || pointer.empty()) return "";
  const std::size_t slash = pointer.rfind('/');
  const std::optional<std::size_t> index = parse_index(pointer.substr(slash + 1));
  std::string outer = place_name(scene, pointer.substr(0, slash));
  if (!index) return (outer.empty() ? "" : outer + " › ") + std::string(value->field->label);
  if (const std::optional<ObjectId> id = id_at(scene, pointer);
      id && pointer_to(scene, *id) == pointer)
    return object_name(scene, *id);
  if (value->kind() == Kind::Variant)
    return fmt::format("{} › {}", outer, value->type->choices[value->choice()].label);
  return value->kind() == Kind::Record ? fmt::format("{} › {}", outer, *index) : outer;
}

std::optional<ObjectId> id_at(const Scene& scene, std::string_view pointer) {
  const std::vector<std::string_view> steps = split_pointer(pointer);
  const std::optional<std::size_t> index = steps.size() > 1 ? parse_index(steps[1]) : std::nullopt;
  if (!index) return std::nullopt;
  if (steps[0] == "balls" && *index < scene.balls.size()) return scene.balls[*index].id;
  if (steps[0] == "bodies" && *index < scene.bodies.size()) return scene.bodies[*index].id;
  return std::nullopt;
}

std::optional<std::string> pointer_to(const Scene& scene, ObjectId id) {
  if (const std::optional<std::size_t> index = index_of(scene.balls, id))
    return child_pointer("/balls", *index);
  if (const std::optional<std::size_t> index = index_of(scene.bodies, id))
    return child_pointer("/bodies", *index);
  return std::nullopt;
}

std::string object_name(const Scene& scene, ObjectId id) {
  if (id == kNoId) return "a wall";
  const std::optional<std::size_t> body = index_of(scene.bodies, id);
  if (!body) return fmt::format("Ball {}", id);
  const View shape = view_of(scene.bodies[*body].shape);
  return fmt::format("{} {}", shape.type->choices[shape.choice()].label, id);
}

std::string labelled_message(const Scene& scene, Diagnostic diagnostic) {
  // With a source it is about some other text, whose pointers mean nothing here.
  if (!diagnostic.place.source.empty()) return message_of(diagnostic);
  const auto label = [&](const std::string& pointer) {
    const std::string name = place_name(scene, pointer);
    return name.empty() ? pointer : name;
  };
  diagnostic.place.pointer = label(diagnostic.place.pointer);
  for (const std::string& pointer : diagnostic.mentions)
    for (std::string* text : {&diagnostic.cause, &diagnostic.remedy})
      if (const std::size_t at = text->find(pointer); at != std::string::npos)
        text->replace(at, pointer.size(), label(pointer));
  return message_of(diagnostic);
}

}  // namespace carom
