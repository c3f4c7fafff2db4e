#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/edit.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

std::string item(std::string_view list, std::size_t index, std::string_view rest) {
  return child_pointer(list, index) + std::string(rest);
}

void check_shape(const Shape& shape, std::size_t body) {
  const auto require = [&](bool holds, std::string_view field, const char* cause,
                           const char* remedy) {
    if (!holds)
      throw InputError(at_pointer(item("/bodies", body, field)), Problem::Conflict, cause, remedy);
  };
  if (const auto* torus = std::get_if<TorusShape>(&shape))
    require(torus->tube < torus->radius, "/shape/tube", "the tube would fill the hole",
            "make it less than the radius");
  if (const auto* dumbbell = std::get_if<DumbbellShape>(&shape)) {
    require(dumbbell->bar < dumbbell->radius, "/shape/bar", "the bar is as thick as the ends",
            "make it less than the radius");
    require(dumbbell->length >= 2 * dumbbell->radius, "/shape/length", "the ends would overlap",
            "make it at least twice the radius");
  }
}

void check_thresholds(double stressed, double snap, const std::string& pointer) {
  if (stressed >= snap)
    throw InputError(
        at_pointer(pointer), Problem::Conflict,
        fmt::format("the stress threshold {} is not below the snap threshold {}", stressed, snap),
        "lower \"stressed\" or raise \"snap\"");
}

/// Indices count the objects that recipes will make too.
class Validator {
 public:
  explicit Validator(const Scene& scene)
      : scene_(scene),
        balls_(scene.balls.size() + total_yield(scene, &Yield::balls)),
        bodies_(scene.bodies.size() + total_yield(scene, &Yield::bodies)) {}

  void run() const {
    for (std::size_t i = 0; i < scene_.make.size(); ++i) check_recipe(child_pointer("/make", i));
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i) check_shape(scene_.bodies[i].shape, i);
    for (std::size_t i = 0; i < scene_.planes.size(); ++i)
      if (scene_.planes[i].normal == Vec3(0))
        throw InputError(at_pointer(item("/planes", i, "/normal")), Problem::Value,
                         "a normal of zero has no direction", "give one such as [0, 1, 0]");
    check_forces(scene_.forces, std::nullopt);
    for (std::size_t i = 0; i < object_count(scene_); ++i)
      check_forces(object_at(scene_, i).forces, i);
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

  void check_index(int index, ObjectList list, const std::function<std::string()>& pointer) const {
    const bool is_ball = list == ObjectList::Balls;
    if (static_cast<std::size_t>(index) < (is_ball ? balls_ : bodies_)) return;
    throw InputError(at_pointer(pointer()), Problem::Unknown,
                     fmt::format("there is no {} {}", is_ball ? "ball" : "body", index),
                     fmt::format("the scene has {}, counted from 0", is_ball ? balls_ : bodies_));
  }

  void check_forces(const ForceList& forces, std::optional<std::size_t> carrier) const {
    for (std::size_t i = 0; i < forces.size(); ++i) {
      const auto pointer = [&] {
        return item((carrier ? object_pointer(scene_, *carrier) : "") + "/forces", i, "");
      };
      const auto* tractor = std::get_if<Tractor>(&forces[i]);
      if (!carrier && (tractor != nullptr || std::holds_alternative<Planet>(forces[i])))
        throw InputError(at_pointer(pointer()), Problem::Conflict,
                         "this kind of force needs an object to carry it",
                         "add it to the forces of a ball or body");
      if (tractor == nullptr || !tractor->target) continue;
      check_index(*tractor->target, tractor->list, [&] { return pointer() + "/target"; });
      if (child_pointer(tractor->list == ObjectList::Balls ? "/balls" : "/bodies",
                        *tractor->target) == object_pointer(scene_, *carrier))
        throw InputError(at_pointer(pointer() + "/target"), Problem::Conflict,
                         "a beam cannot pull its own object", "aim it at another");
    }
  }

  void check_structures() const {
    const Springs& springs = scene_.springs;
    check_thresholds(springs.stressed, springs.snap, "/springs/stressed");
    for (std::size_t i = 0; i < scene_.links.size(); ++i) {
      const Link& link = scene_.links[i];
      for (const int end : link.ends)
        check_index(end, ObjectList::Balls, [&] { return item("/links", i, "/ends"); });
      if (link.ends[0] == link.ends[1])
        throw InputError(at_pointer(item("/links", i, "/ends")), Problem::Conflict,
                         "a link cannot join a ball to itself", "give two different balls");
      if (link.stressed || link.snap)
        check_thresholds(link.stressed.value_or(springs.stressed), link.snap.value_or(springs.snap),
                         item("/links", i, link.stressed ? "/stressed" : "/snap"));
    }
    for (std::size_t i = 0; i < scene_.skins.size(); ++i)
      for (const int ball : scene_.skins[i].balls)
        check_index(ball, ObjectList::Balls, [&] { return item("/skins", i, "/balls"); });
    if (scene_.head) check_index(*scene_.head, ObjectList::Balls, [] { return "/head"; });
    if (scene_.tail) check_index(*scene_.tail, ObjectList::Balls, [] { return "/tail"; });
    if (scene_.glide)
      check_index(scene_.glide->ball, ObjectList::Balls, [] { return "/glide/ball"; });
  }

  const Scene& scene_;
  std::size_t balls_;
  std::size_t bodies_;
};

}  // namespace

void validate(const Scene& scene) {
  check_limits(scene);
  Validator(scene).run();
}

}  // namespace carom
