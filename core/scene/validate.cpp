#include <fmt/format.h>

#include <map>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/edit.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/references.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/soft_queries.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

std::string item(std::string_view list, std::size_t index, std::string_view rest) {
  return child_pointer(list, index) + std::string(rest);
}

void check_shape(const Shape& shape, std::string_view list, std::size_t index) {
  if (const std::optional<Diagnostic> conflict = conflict_in(shape))
    throw InputError(
        conflict->at(at_pointer(item(list, index, "/shape" + conflict->place.pointer))));
}

void check_thresholds(double stressed, double snap, const std::string& pointer) {
  if (stressed >= snap)
    throw InputError(
        at_pointer(pointer), Problem::Conflict,
        fmt::format("the stress threshold {} is not below the snap threshold {}", stressed, snap),
        "lower \"stressed\" or raise \"snap\"");
}

class Validator {
 public:
  explicit Validator(const Scene& scene) : scene_(scene) {}

  void run() const {
    for (std::size_t i = 0; i < scene_.make.size(); ++i) check_recipe(child_pointer("/make", i));
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i)
      check_shape(scene_.bodies[i].shape, "/bodies", i);
    for (std::size_t i = 0; i < scene_.solids.size(); ++i)
      check_shape(scene_.solids[i].shape, "/solids", i);
    for (std::size_t i = 0; i < soft_count(scene_); ++i) check_soft(i);
    for (std::size_t i = 0; i < scene_.planes.size(); ++i)
      if (scene_.planes[i].normal == Vec3(0))
        throw InputError(at_pointer(item("/planes", i, "/normal")), Problem::Value,
                         "a normal of zero has no direction", "give one such as [0, 1, 0]");
    check_forces(scene_.forces, std::nullopt);
    for (std::size_t i = 0; i < object_count(scene_); ++i)
      check_forces(object_at(scene_, i).forces, i);
    for (std::size_t i = 0; i < scene_.joints.size(); ++i)
      check_joint(scene_.joints[i], scene_, child_pointer("/joints", i));
    check_references();
    check_structures();
  }

 private:
  void check_recipe(const std::string& pointer) const {
    const View record = find_value(view_of(scene_), pointer)->item(0);
    for (const Field& field : record.type->fields) {
      const View value = record.member(field);
      if (value.type->is_interval && value.item(0).number() > value.item(1).number())
        throw InputError(at_pointer(child_pointer(pointer, field.name)), Problem::Value,
                         "the range runs backward", "put the smaller number first");
    }
  }

  void check_soft(std::size_t soft) const {
    const std::string pointer = soft_pointer(scene_, soft);
    if (scene_.box.walls == Walls::Wrap)
      throw InputError(at_pointer(pointer), Problem::Conflict,
                       "a cloth or a soft solid cannot be in a box that wraps round",
                       "set /box/walls to solid or none", {"/box/walls"});
    const SharedList<Pin>& pins = soft_at(scene_, soft).pins;
    for (std::size_t i = 0; i < pins.size(); ++i)
      if (pins[i].to && pins[i].to->id == kNoObject)
        throw InputError(at_pointer(item(pointer + "/pins", i, "/to")), Problem::Conflict,
                         "only a ball or a body can carry a pin",
                         "name one, or give null for the world");
  }

  /// The objects that recipes will make count too.
  void check_references() const {
    const FileOrder order(scene_);
    Scene unchanged = scene_;
    map_references(unchanged, [&](ObjectRef id, const Referrer& from) {
      const std::optional<FileOrder::Index> found = order.find(id);
      if (found && (from.takes_any || found->list == ObjectList::Balls)) return id;
      throw InputError(at_pointer(from.pointer()), Problem::Unknown,
                       fmt::format("there is no {} {}", from.takes_any ? "object" : "ball", id),
                       "give the number of one that the scene has");
    });
  }

  void check_forces(const ForceList& forces, std::optional<std::size_t> carrier) const {
    for (std::size_t i = 0; i < forces.size(); ++i) {
      const auto pointer = [&] {
        return item((carrier ? object_pointer(scene_, *carrier) : "") + "/forces", i, "");
      };
      if (!carrier && acts_on_others(forces[i]))
        throw InputError(at_pointer(pointer()), Problem::Conflict,
                         "this kind of force needs an object to carry it",
                         "add it to the forces of a ball or body");
      if (carrier && reach_of(forces[i]) == Reach::Mutual)
        throw InputError(at_pointer(pointer()), Problem::Conflict,
                         "this kind of force acts between all pairs",
                         "add it to the scene's forces");
      if (carrier && target_of(forces[i]) == object_at(scene_, *carrier).id)
        throw InputError(at_pointer(pointer() + "/target"), Problem::Conflict,
                         "a beam cannot pull its own object", "aim it at another");
    }
  }

  void check_structures() const {
    const Springs& springs = scene_.springs;
    check_thresholds(springs.stressed, springs.snap, "/springs/stressed");
    for (std::size_t i = 0; i < scene_.links.size(); ++i) {
      const Link& link = scene_.links[i];

      if (link.ends[0] == link.ends[1])
        throw InputError(at_pointer(item("/links", i, "/ends")), Problem::Conflict,
                         "a link cannot join a ball to itself", "give two different balls");
      if (link.stressed || link.snap)
        check_thresholds(link.stressed.value_or(springs.stressed), link.snap.value_or(springs.snap),
                         item("/links", i, link.stressed ? "/stressed" : "/snap"));
    }
  }

  const Scene& scene_;
};

}  // namespace

void check_names(const Scene& scene) {
  std::map<std::string_view, std::string> owners;
  for_each_name(scene, [&](const std::string& name, const std::string& pointer) {
    if (const auto [first, is_new] = owners.emplace(name, pointer); !is_new)
      throw InputError(at_pointer(pointer + "/name"), Problem::Conflict,
                       fmt::format("{} has that name already", first->second), "choose another",
                       {first->second});
  });
}

void validate(const Scene& scene) {
  check_limits(scene);
  check_names(scene);
  check_parameters(scene);
  check_rules(scene);
  if (scene.lesson) check_lesson(scene);
  Validator(scene).run();
}

}  // namespace carom
