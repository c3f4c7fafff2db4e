#include "core/scene/names.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"

namespace carom {

std::string place_name(const Scene& scene, std::string_view pointer) {
  const std::optional<View> value = find_value(view_of(scene), pointer);
  if (!value || pointer.empty()) return "";
  const std::size_t slash = pointer.rfind('/');
  const std::optional<std::size_t> index = parse_index(pointer.substr(slash + 1));
  std::string outer = place_name(scene, pointer.substr(0, slash));
  if (!index) return (outer.empty() ? "" : outer + " › ") + std::string(value->field->label);
  if (const std::optional<ObjectRef> id = id_at(scene, pointer);
      id && pointer_to(scene, *id) == pointer)
    return object_name(scene, *id);
  if (value->kind() == Kind::Variant)
    return fmt::format("{} › {}", outer, value->type->choices[value->choice()].label);
  return value->kind() == Kind::Record ? fmt::format("{} › {}", outer, *index) : outer;
}

std::optional<ObjectRef> id_at(const Scene& scene, std::string_view pointer) {
  const std::vector<std::string_view> steps = split_pointer(pointer);
  const std::optional<std::size_t> index = steps.size() > 1 ? parse_index(steps[1]) : std::nullopt;
  if (!index) return std::nullopt;
  if (steps[0] == "balls" && *index < scene.balls.size()) return scene.balls[*index].id;
  if (steps[0] == "bodies" && *index < scene.bodies.size()) return scene.bodies[*index].id;
  return std::nullopt;
}

std::optional<std::string> pointer_to(const Scene& scene, ObjectRef id) {
  const std::optional<std::size_t> object = object_with(scene, id);
  return object ? std::optional(object_pointer(scene, *object)) : std::nullopt;
}

std::string object_name(const Scene& scene, ObjectRef id) {
  if (id == kNoObject) return "a wall";
  const std::optional<std::size_t> body = index_in<Body>(scene, id);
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

std::string object_pointer(const Scene& scene, std::size_t object) {
  return object < scene.balls.size() ? child_pointer("/balls", object)
                                     : child_pointer("/bodies", object - scene.balls.size());
}

}  // namespace carom
