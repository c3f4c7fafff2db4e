#include "core/scene/named_refs.hpp"

#include <fmt/format.h>

#include <map>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/names.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/references.hpp"

namespace carom {
namespace {

/// Every name, with its object; `kNoObject` for one of something else.
using Directory = std::map<std::string, ObjectRef, std::less<>>;

Directory directory_of(const Scene& scene) {
  Directory names;
  for_each_name(scene, [&](const std::string& name, const std::string& pointer) {
    if (!pointer.starts_with("/joints"))
      names.emplace(name, id_at(scene, pointer).value_or(kNoObject));
  });
  return names;
}

InputError unknown_name(const std::string& name, const std::string& pointer,
                        const Directory& names) {
  std::vector<std::string_view> known;
  for (const auto& [each, id] : names) known.push_back(each);
  return {at_pointer(pointer), Problem::Unknown,
          fmt::format("nothing is named \"{}\"", printable(name)),
          known.empty() ? "give that name to an object" : nearest_name_hint(name, known)};
}

bool has_end_named(const ContactException& exception, const std::string& name) {
  return !name.empty() && std::ranges::count(exception.ends, name, &NamedRef::name) > 0;
}

}  // namespace

void resolve_names(Scene& scene) {
  std::optional<Directory> names;
  change_ends(scene, [&](NamedRef& end, const Referrer& from) {
    if (!names) names = directory_of(scene);
    const auto found = names->find(end.name);
    const std::optional<std::size_t> id =
        end.name.starts_with('#') ? parse_index(end.name.substr(1)) : std::nullopt;
    if (found == names->end() && !(id && *id <= kMaxId))
      throw unknown_name(end.name, from.pointer(), *names);
    end.id = found != names->end() ? found->second : with_id(*id);
    if (end.id != kNoObject) end.name.clear();
  });
}

void spell_names(Scene& scene) {
  change_ends(scene, [&](NamedRef& end, const Referrer& /*from*/) {
    if (end.id == kNoObject) return;
    const std::optional<std::size_t> object = object_with(scene, end.id);
    const bool has_name = object && !object_at(scene, *object).name.empty();
    end = {has_name ? object_at(scene, *object).name : fmt::format("#{}", end.id)};
  });
}

bool is_named_by_exception(const Scene& scene, const std::string& name) {
  return std::ranges::any_of(scene.contact.exceptions, [&](const ContactException& each) {
    return has_end_named(each, name);
  });
}

void follow_rename(Scene& scene, const std::string& from, const std::string& to) {
  if (!is_named_by_exception(scene, from)) return;
  if (to.empty())
    std::erase_if(scene.contact.exceptions.edit(),
                  [&](const ContactException& each) { return has_end_named(each, from); });
  change_ends(scene, [&](NamedRef& end, const Referrer& /*from*/) {
    if (end.name == from) end.name = to;
  });
}

}  // namespace carom
