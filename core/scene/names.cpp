#include "core/scene/names.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {

namespace {

/// Of an item in a list: its own name, its kind, or the list's noun and its place.
std::string item_name(View item, std::size_t index) {
  const std::optional<View> name = find_value(item, "/name");
  if (name && !name->text().empty()) return printable(name->text());
  if (const std::optional<View> title = find_value(item, "/title"); title && !title->text().empty())
    return printable(title->text());
  if (const std::optional<View> key = find_value(item, "/key"))
    return "Key " + printable(key->text());
  if (item.field->name == "joints" || item.field->name == "rules" || item.field->name == "graphs" ||
      item.field->name == "instruments")
    return fmt::format("{} {}", item.type->choices[item.choice()].label, index);
  if (item.kind() == Kind::Variant) return std::string(item.type->choices[item.choice()].label);
  const bool counts_from_one =
      item.field->name == "questions" || item.field->name == "hints";  // as students see them
  return fmt::format("{} {}", item.field->label.substr(0, item.field->label.size() - 1),
                     index + (counts_from_one ? 1 : 0));
}

}  // namespace

void for_each_name(
    const Scene& scene,
    const std::function<void(const std::string& name, const std::string& pointer)>& visit) {
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (!object_at(scene, i).name.empty())
      visit(object_at(scene, i).name, object_pointer(scene, i));
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    if (!soft_at(scene, i).name.empty()) visit(soft_at(scene, i).name, soft_pointer(scene, i));
  for (std::size_t i = 0; i < scene.planes.size(); ++i)
    if (!scene.planes[i].name.empty()) visit(scene.planes[i].name, child_pointer("/planes", i));
  for (std::size_t i = 0; i < scene.surfaces.size(); ++i)
    if (!scene.surfaces[i].name.empty())
      visit(scene.surfaces[i].name, child_pointer("/surfaces", i));
  for (std::size_t i = 0; i < scene.make.size(); ++i)
    if (!base_of(scene.make[i]).name.empty())
      visit(base_of(scene.make[i]).name, child_pointer("/make", i));
  for (std::size_t i = 0; i < scene.joints.size(); ++i)
    if (!base_of(scene.joints[i]).name.empty())
      visit(base_of(scene.joints[i]).name, child_pointer("/joints", i));
  for (std::size_t i = 0; i < scene.prototypes.size(); ++i)
    visit(object_of(scene.prototypes[i]).name, child_pointer("/prototypes", i));
  for (std::size_t i = 0; i < scene.groups.size(); ++i)
    visit(scene.groups[i].name, child_pointer("/groups", i));
}

std::string place_name(const Scene& scene, std::string_view pointer) {
  const std::optional<View> value = find_value(view_of(scene), pointer);
  if (!value || pointer.empty()) return "";
  if (const std::optional<ObjectRef> id = id_at(scene, pointer);
      id && pointer_to(scene, *id) == pointer)
    return object_name(scene, *id);
  const std::size_t slash = pointer.rfind('/');
  const std::optional<std::size_t> index = parse_index(pointer.substr(slash + 1));
  if (index && value->kind() < Kind::Record) return place_name(scene, pointer.substr(0, slash));
  // An item stands in for its list.
  const std::string outer =
      place_name(scene, pointer.substr(0, index ? pointer.rfind('/', slash - 1) : slash));
  return (outer.empty() ? "" : outer + " › ") +
         (index ? item_name(*value, *index) : std::string(value->field->label));
}

std::optional<ObjectRef> id_at(const Scene& scene, std::string_view pointer) {
  const std::vector<std::string_view> steps = split_pointer(pointer);
  const std::optional<std::size_t> index = steps.size() > 1 ? parse_index(steps[1]) : std::nullopt;
  if (!index) return std::nullopt;
  if (steps[0] == "balls" && *index < scene.balls.size()) return scene.balls[*index].id;
  if (steps[0] == "bodies" && *index < scene.bodies.size()) return scene.bodies[*index].id;
  return std::nullopt;
}

std::optional<std::size_t> object_called(const Scene& scene, std::string_view name) {
  if (const std::optional<std::size_t> id =
          name.starts_with('#') ? parse_index(name.substr(1)) : std::nullopt)
    return *id <= kMaxId ? object_with(scene, with_id(*id)) : std::nullopt;
  for (std::size_t i = 0; i < object_count(scene) && !name.empty(); ++i)
    if (object_at(scene, i).name == name) return i;
  return std::nullopt;
}

std::optional<std::string> pointer_to(const Scene& scene, ObjectRef id) {
  const std::optional<std::size_t> object = object_with(scene, id);
  return object ? std::optional(object_pointer(scene, *object)) : std::nullopt;
}

std::string object_name(const Scene& scene, ObjectRef id) {
  if (id == kNoObject) return "a wall";
  const std::optional<std::size_t> object = object_with(scene, id);
  if (object && !object_at(scene, *object).name.empty())
    return printable(object_at(scene, *object).name);
  if (!object) return fmt::format("Object {}", id);
  const Body* body = body_at(scene, *object);
  return fmt::format(
      "{} {}",
      body != nullptr ? view_of(body->shape).type->choices[body->shape.index()].label : "Ball", id);
}

std::string ends_text(const Scene& scene, const Joint& joint) {
  if (const auto* gear = std::get_if<GearJoint>(&joint))
    return fmt::format("{} to {}", printable(gear->joints[0]), printable(gear->joints[1]));
  const auto& [a, b] = base_of(joint).ends;
  if (!a && !b) return "the world to the world";
  return fmt::format("{} to {}", object_name(scene, (b ? b : a)->id),
                     a && b ? object_name(scene, a->id) : "the world");
}

std::string labelled_message(const Scene& scene, Diagnostic diagnostic, const Scene& start) {
  // With a source it is about some other text, whose pointers mean nothing here.
  if (!diagnostic.place.source.empty()) return message_of(diagnostic);
  const auto label = [&](const std::string& pointer) {
    // What a refused edit would have added is not there, so the nearest thing that is stands in.
    for (std::string_view place = pointer; !place.empty();
         place = place.substr(0, place.rfind('/')))
      for (const Scene* each : {&scene, &start})
        if (std::string name = place_name(*each, place); !name.empty()) return name;
    return pointer;
  };
  diagnostic.place.pointer = label(diagnostic.place.pointer);
  for (const std::string& pointer : diagnostic.mentions)
    for (std::string* text : {&diagnostic.cause, &diagnostic.remedy})
      if (const std::size_t at = text->find(pointer); at != std::string::npos)
        text->replace(at, pointer.size(), label(pointer));
  return message_of(diagnostic);
}

std::string object_pointer(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() ? child_pointer("/balls", object)
                                     : child_pointer("/bodies", object - scene.balls.size());
}

}  // namespace carom
