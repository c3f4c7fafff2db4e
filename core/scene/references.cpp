#include "core/scene/references.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

void map_links(Scene& scene, const ReferenceMap& map) {
  std::size_t i = 0;
  const Referrer from{[&] { return fmt::format("/links/{}/ends", i); }};
  for (; i < scene.links.size(); ++i) {
    const std::array ends{map(scene.links[i].ends[0], from), map(scene.links[i].ends[1], from)};
    if (ends != scene.links[i].ends) scene.links.edit()[i].ends = ends;
  }
}

void map_skins(Scene& scene, const ReferenceMap& map) {
  std::size_t i = 0;
  const Referrer from{[&] { return fmt::format("/skins/{}/balls", i); }};
  for (; i < scene.skins.size(); ++i)
    for (std::size_t j = 0; j < scene.skins[i].balls.size(); ++j)
      if (const ObjectRef ball = map(scene.skins[i].balls[j], from);
          ball != scene.skins[i].balls[j])
        scene.skins.edit()[i].balls.edit()[j] = ball;
}

void change_pins(Scene& scene, const std::function<void(NamedRef&, const Referrer&)>& change) {
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    for (std::size_t j = 0; j < soft_at(scene, i).pins.size(); ++j)
      if (soft_at(scene, i).pins[j].to)
        change(*edit_soft(scene, i).pins.edit()[j].to,
               {[&] { return fmt::format("{}/pins/{}/to", soft_pointer(scene, i), j); }, {}, true});
}

template <class Item, class Test>
void erase_where(SharedList<Item>& list, const Test& test) {
  if (std::ranges::any_of(list, test)) std::erase_if(list.edit(), test);
}

}  // namespace

void change_beams(Scene& scene, const std::function<bool(Tractor&, const Referrer&)>& change) {
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    for (std::size_t j = 0; j < object_at(scene, i).forces.size(); ++j) {
      const auto* found = std::get_if<Tractor>(&object_at(scene, i).forces[j]);
      if (found == nullptr || !found->target) continue;
      const auto pointer = [&] {
        return fmt::format("{}/forces/{}/target", object_pointer(scene, i), j);
      };
      if (Tractor beam = *found; change(beam, {pointer, beam.list, true}))
        edit_object(scene, i).forces.edit()[j] = beam;
    }
  }
}

void change_ends(Scene& scene, const std::function<void(NamedRef&, const Referrer&)>& change) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i)
    for (std::size_t end = 0; end < 2; ++end)
      if (std::optional<NamedRef>& each = base_of(scene.joints.edit()[i]).ends[end])
        change(*each, {[&] { return fmt::format("/joints/{}/ends/{}", i, end); }, {}, true});
  for (std::size_t i = 0; i < scene.joints.size(); ++i)
    if (auto* rope = std::get_if<RopeJoint>(&scene.joints.edit()[i]))
      for (std::size_t j = 0; j < rope->over.size(); ++j)
        if (rope->over[j].object)
          change(*rope->over.edit()[j].object,
                 {[&] { return fmt::format("/joints/{}/over/{}/object", i, j); }, {}, true});
  change_pins(scene, change);
  for (std::size_t i = 0; i < scene.contact.exceptions.size(); ++i)
    for (std::size_t end = 0; end < 2; ++end)
      change(scene.contact.exceptions.edit()[i].ends[end],
             {[&] { return fmt::format("/contact/exceptions/{}/ends/{}", i, end); }, {}, true});
}

void map_references(Scene& scene, const ReferenceMap& map) {
  change_ends(scene, [&](NamedRef& end, const Referrer& from) {
    if (end.id != kNoObject) end.id = map(end.id, from);
  });
  change_beams(scene, [&](Tractor& beam, const Referrer& from) {
    const ObjectRef target = map(*beam.target, from);
    return std::exchange(beam.target, target) != target;
  });
  map_links(scene, map);
  map_skins(scene, map);
  if (scene.head) scene.head = map(*scene.head, {[] { return "/head"; }});
  if (scene.tail) scene.tail = map(*scene.tail, {[] { return "/tail"; }});
  if (scene.glide) scene.glide->ball = map(scene.glide->ball, {[] { return "/glide/ball"; }});
}

void drop_loose_gears(Scene& scene) {
  const Scene before = scene;
  erase_where(scene.joints, [&](const Joint& joint) {
    const auto* gear = std::get_if<GearJoint>(&joint);
    return gear != nullptr &&
           !(joint_named(before, gear->joints[0]) && joint_named(before, gear->joints[1]));
  });
}

void drop_references(Scene& scene, const std::function<bool(ObjectRef)>& is_gone) {
  change_beams(scene, [&](Tractor& beam, const Referrer& /*from*/) {
    if (is_gone(*beam.target)) beam.target.reset();
    return !beam.target;
  });
  erase_where(scene.links,
              [&](const Link& link) { return std::ranges::any_of(link.ends, is_gone); });
  erase_where(scene.contact.exceptions, [&](const ContactException& exception) {
    return std::ranges::any_of(exception.ends, [&](const NamedRef& end) {
      return end.id != kNoObject && is_gone(end.id);
    });
  });
  const auto names_one = [&](const std::optional<NamedRef>& end) {
    return end && is_gone(end->id);
  };
  erase_where(scene.joints, [&](const Joint& joint) {
    const auto* rope = std::get_if<RopeJoint>(&joint);
    return std::ranges::any_of(base_of(joint).ends, names_one) ||
           (rope != nullptr && std::ranges::any_of(rope->over, names_one, &Pulley::object));
  });
  drop_loose_gears(scene);
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    erase_where(edit_soft(scene, i).pins, [&](const Pin& pin) { return names_one(pin.to); });
  erase_where(scene.skins,
              [&](const Skin& skin) { return std::ranges::any_of(skin.balls, is_gone); });
  for (std::optional<ObjectRef>* end : {&scene.head, &scene.tail})
    if (*end && is_gone(**end)) end->reset();
  if (scene.glide && is_gone(scene.glide->ball)) scene.glide.reset();
}

void change_forces(Scene& scene, const std::function<void(Force&, const std::string&)>& change) {
  const auto change_all = [&](ForceList& forces, const std::string& owner) {
    for (std::size_t i = 0; i < forces.size(); ++i)
      change(forces.edit()[i], child_pointer(owner + "/forces", i));
  };
  change_all(scene.forces, "");
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (!object_at(scene, i).forces.empty())
      change_all(edit_object(scene, i).forces, object_pointer(scene, i));
  for (std::size_t i = 0; i < scene.prototypes.size(); ++i)
    std::visit([&](Object& object) { change_all(object.forces, child_pointer("/prototypes", i)); },
               scene.prototypes.edit()[i]);
  for (std::size_t i = 0; i < scene.controls.size(); ++i)
    change_all(scene.controls.edit()[i].forces, child_pointer("/controls", i));
}

}  // namespace carom
