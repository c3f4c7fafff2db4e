#include "core/reflect/json/schema.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

#include "core/reflect/json/stream.hpp"
#include "core/reflect/json/writer.hpp"

namespace carom {
namespace {

/// Records are defined once, under their field's name or their kind's, and referred to.
class SchemaBuilder {
 public:
  explicit SchemaBuilder(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  Json build(const Type& root, std::string_view title) {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
    schema.update(record(root));
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  Json record(const Type& type) {
    Json schema = {{"type", "object"}};
    if (!type.choices.empty()) {
      schema["description"] = type.choices[0].help;
      schema["required"] = {"type"};
      schema["properties"]["type"] = {{"const", type.choices[0].name}};
    }
    for (const Field& field : type.fields) schema["properties"][field.name] = member(type, field);
    return schema;
  }

  Json member(const Type& owner, const Field& field) {
    Json schema = {
        {"title", field.label},
        {"description", field.unit.empty() ? std::string(field.help)
                                           : fmt::format("{} In {}.", field.help, field.unit)}};
    if (field.type->kind != Kind::Record && !field.defaults_to_place)
      schema["default"] = Json::parse(json_line(default_of(owner).member(field)));
    if (field.name == vocabulary_.field) {
      schema.update({{"default", vocabulary_.usual}, {"enum", vocabulary_.words}});
      return schema;
    }
    const Json rest = value(*field.type, field);
    schema.update(rest.contains("$ref") ? Json{{"allOf", {rest}}}
                                        : rest);  // draft 7 ignores a $ref's siblings
    return schema;
  }

  Json reference(const Type& type, std::string_view field_name) {
    std::string name = type.choices.empty()
                           ? std::string(field_name)
                           : fmt::format("{}-{}", field_name, type.choices[0].name);
    while (owners_.try_emplace(name, &type).first->second != &type) name += "-2";
    if (!definitions_.contains(name)) {
      Json definition = record(type);
      definitions_[name] = std::move(definition);
    }
    return {{"$ref", "#/definitions/" + name}};
  }

  Json tuple(const Type& type, const Field& field) {
    const Json number = value(*type.item_types[0], field);
    const std::size_t size = default_of(type).size();
    Json list = {{"type", "array"}, {"items", number}, {"minItems", size}, {"maxItems", size}};
    return type.is_interval ? Json{{"anyOf", {number, list}}} : list;
  }

  Json value(const Type& type, const Field& field) {
    Json options = Json::array();
    switch (type.kind) {
      case Kind::Flag:
        return {{"type", "boolean"}};
      case Kind::Text:
        return type.is_formula ? Json{{"type", {"string", "number"}}} : Json{{"type", "string"}};
      case Kind::Integer:
      case Kind::Number:
        return {{"type", {type.kind == Kind::Integer ? "integer" : "number", "string"}},
                {"pattern", "^="},
                {"minimum", field.range.min},
                {"maximum", field.range.max}};
      case Kind::Choice:
        for (const Choice& choice : type.choices) options.push_back(choice.name);
        return {{"enum", options}};
      case Kind::Tuple:
        return tuple(type, field);
      case Kind::List:
        return {{"type", "array"},
                {"items", value(*type.item_types[0], field)},
                {"maxItems", field.max_items}};
      case Kind::Optional:
        return {{"anyOf", {value(*type.item_types[0], field), {{"type", "null"}}}}};
      case Kind::Record:
        if (const Field* short_form = type.short_form())
          return {{"anyOf", {value(*short_form->type, *short_form), reference(type, field.name)}}};
        return reference(type, field.name);
      default:
        for (const Type* kind : type.item_types) options.push_back(reference(*kind, field.name));
        return {{"oneOf", options}};
    }
  }

  const Vocabulary& vocabulary_;
  Json definitions_ = Json::object();
  std::map<std::string, const Type*> owners_;  ///< of each name, since two fields may share one
};

}  // namespace

std::string json_schema(const Type& root, std::string_view title, const Vocabulary& vocabulary) {
  return SchemaBuilder(vocabulary).build(root, title).dump(1) + "\n";
}

}  // namespace carom
