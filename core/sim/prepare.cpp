#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/edit.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/names.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/sim/joints/advice.hpp"
#include "core/sim/joints/assembly.hpp"
#include "core/sim/rules/actions.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/soft_overlaps.hpp"
#include "core/sim/soft_start.hpp"

namespace carom {
namespace {

void relax_links(Scene& scene) {
  for (std::size_t i = 0; i < scene.links.size(); ++i)
    if (!scene.links[i].relaxed) scene.links.edit()[i].relaxed = length_of(scene.links[i], scene);
}

void keep_glide_inside(Scene& scene) {
  if (scene.glide && is_held_by_joint(scene, scene.glide->ball))
    scene.glide.reset();  // it would break the joint
  if (scene.glide && scene.planar)
    scene.glide->to.z = object_at(scene, index_of(scene, scene.glide->ball)).position.z;
  if (!scene.glide || scene.box.walls == Walls::None) return;
  const Vec3 reach =
      max(scene.box.size / 2.0 - scene.balls[index_of(scene, scene.glide->ball)].radius, 0.0);
  scene.glide->to = clamp(scene.glide->to, -reach, reach);
}

void warn_of_idle_spins(const Scene& scene, Warnings& warnings) {
  const Body* body = std::ranges::find_if(scene.bodies, [](const Body& each) {
    return each.enabled && !each.locked && !each.tumbles && each.spin != Vec3(0);
  });
  if (body != scene.bodies.end())
    warnings.push_back({at_pointer(child_pointer("/bodies", body - scene.bodies.begin()) + "/spin"),
                        Problem::Conflict, "this body does not tumble, so its spin does nothing",
                        "let it tumble"});
}

void warn_of_second_gravity(const Scene& scene, Warnings& warnings) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < scene.forces.size(); ++i)
    if (std::holds_alternative<Gravity>(scene.forces[i]) && is_enabled(scene.forces[i]) &&
        ++count == 2)
      warnings.push_back({at_pointer(child_pointer("/forces", i)), Problem::Conflict,
                          "this is a second gravity, which adds to the first",
                          "remove one, unless that is meant"});
}

void warn_of_adding_planets(const Scene& scene, Warnings& warnings) {
  std::vector<std::size_t> carriers;
  const auto planet_of = [&](std::size_t i) { return planet_among(object_at(scene, i).forces); };
  for (std::size_t i = 0; i < object_count(scene) && carriers.size() < 2; ++i)
    if (is_present(scene, i) && planet_of(i) != nullptr &&
        (carriers.empty() || !share_a_force(*planet_of(carriers[0]), *planet_of(i))))
      carriers.push_back(i);
  if (carriers.size() < 2) return;
  const std::string first = object_pointer(scene, carriers[0]);
  warnings.push_back({at_pointer(object_pointer(scene, carriers[1]) + "/forces"),
                      Problem::Conflict,
                      "this planet and that of " + first +
                          " each pull the other and are pulled back, which is twice Newton's law",
                      "give them one softening and range and turn their \"adds\" off, or give the "
                      "scene the force \"gravitation\" in their place",
                      {first}});
}

void warn_of_many_fields(const Scene& scene, Warnings& warnings) {
  constexpr std::size_t kFewFields = 10;
  constexpr std::size_t kMostAtEase = 200'000;  // forces to work out, several times in each step
  const auto varies = [](const Force& force) {
    return is_enabled(force) && (centre_of(force) || std::holds_alternative<FormulaForce>(force));
  };
  const auto fields = static_cast<std::size_t>(std::ranges::count_if(scene.forces, varies));
  if (fields > kFewFields && fields * object_count(scene) > kMostAtEase)
    warnings.push_back({at_pointer("/forces"), Problem::Solver,
                        counted(fields, "field") + " each act on " +
                            counted(object_count(scene), "object") + ", so this will run slowly",
                        "use fewer of either"});
}

void warn_of_idle_conditions(const Scene& scene, Warnings& warnings) {
  for (std::size_t i = 0; i < scene.measures.size(); ++i)
    if (scene.measures[i].take != Take::First && !scene.measures[i].when.text.empty())
      warnings.push_back({at_pointer(child_pointer("/measures", i) + "/when"), Problem::Conflict,
                          "this counts only for a measure that takes the first"});
}

void complete(Mobile& mobile) {
  const auto plates = static_cast<std::size_t>(plate_count(mobile.depth));
  if (mobile.plates.size() < plates) mobile.plates.edit().resize(plates);
  mobile.selected = within_depth(mobile.selected, mobile.depth);
}

/// Parting objects breaks their joints, and mending those draws them back, so the two take turns.
void settle_with_joints(Scene& scene, Assembly& assembly, Warnings& warnings, const Scene* before) {
  constexpr int kMostTurns = 200;
  settle(scene, warnings, before);
  assembly.fit_positions(warnings);
  pin_buried_vertices(scene, warnings);
  if (scene.joints.empty() || scene.time > 0) return;
  Warnings told_already;
  for (int turn = 0; !overlapping_objects(scene).empty(); ++turn) {
    if (turn == kMostTurns)
      return warnings.push_back(
          {at_pointer(object_pointer(scene, index_of(scene, overlapping_objects(scene)[0]))),
           Problem::NoRoom, "its joints hold it inside something else", "move it, or change them"});
    settle(scene, told_already);
    assembly.fit_positions(told_already);
  }
}

Scene prepare_with(const std::function<void(Scene&, Assembly&)>& settling, Scene scene,
                   Warnings& warnings) {
  assign_ids(scene);
  validate(scene);
  scene = expand_recipes(std::move(scene));
  check_formulas(scene);
  scene = set_up(std::move(scene));
  relax_links(scene);
  keep_glide_inside(scene);
  if (scene.mobile) complete(*scene.mobile);
  check_soft_bodies(scene, warnings);
  Assembly assembly(scene);
  assembly.fit_positions(warnings);
  settling(scene, assembly);
  assembly.fit_velocities(warnings);
  if (scene.time == 0) {
    ease_straight_ropes(scene, warnings);
    warn_of_joints(scene, warnings);
    warn_of_idle_spins(scene, warnings);
    warn_of_second_gravity(scene, warnings);
    warn_of_adding_planets(scene, warnings);
  }
  warn_of_idle_conditions(scene, warnings);
  warn_of_many_fields(scene, warnings);
  return scene;
}

}  // namespace

Scene prepare(Scene scene, Warnings& warnings) {
  const auto settling = [&](Scene& own, Assembly& assembly) {
    settle_with_joints(own, assembly, warnings, nullptr);
  };
  return prepare_with(settling, std::move(scene), warnings);
}

Scene prepare_edit(const Scene& before, Scene edited, Warnings& warnings) {
  const auto settling = [&](Scene& own, Assembly& assembly) {
    settle_with_joints(own, assembly, warnings, &before);
  };
  return prepare_with(settling, std::move(edited), warnings);
}

Scene prepare_in_place(Scene scene, Warnings& warnings) {
  const auto settling = [&](Scene& own, Assembly& /*assembly*/) {
    settle_velocities(own, warnings);
  };
  return prepare_with(settling, std::move(scene), warnings);
}

}  // namespace carom
