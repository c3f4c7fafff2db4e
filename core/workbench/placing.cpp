#include <fmt/format.h>

#include <tuple>

#include "core/base/math.hpp"
#include "core/base/random.hpp"
#include "core/base/rotation.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/make/fitting.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/names.hpp"
#include "core/view/camera.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/site.hpp"
#include "core/workbench/soft_editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

Color fresh_color(const Workbench& bench) {
  return distinct_color(bench.scene().next_id);
}

/// Scales each of a record's fields that is a length.
void scale_lengths(Ref record, double factor) {
  for (const Field& field : record.type->fields) {
    const Ref value = record.member(field);
    for (std::size_t i = 0;
         (value.kind() == Kind::List || value.kind() == Kind::Variant) && i < value.view().size();
         ++i)
      scale_lengths(value.item(i), factor);
    if (field.unit != "m") continue;
    if (value.kind() == Kind::Number) value.set_number(factor * value.view().number());
    for (std::size_t i = 0; value.kind() == Kind::Tuple && i < value.view().size(); ++i)
      value.item(i).set_number(factor * value.item(i).view().number());
  }
}

void place_ball(Workbench& bench) {
  const Site site = site_of(bench);
  Ball ball{{.position = site.centre, .color = fresh_color(bench)}, site.size / 5};
  add_fragment(bench, {.balls = {ball}}, "Add ball");
}

void place_body(Workbench& bench, std::size_t kind) {
  const Site site = site_of(bench);
  Scene fragment{.bodies = {{{.position = site.centre, .color = fresh_color(bench)}}}};
  const Ref shape = resolve(ref_of(fragment), "/bodies/0/shape");
  shape.set_number(static_cast<double>(kind));
  scale_lengths(shape.item(0), 1.6 * site.size);
  std::visit(
      [](auto& made) {
        if constexpr (requires { made.base; }) made.base = true;
        if constexpr (requires { made.smooth; }) made.smooth = true;  // facets would not roll
      },
      fragment.bodies.edit()[0].shape);
  const Shape& made = fragment.bodies[0].shape;
  if (bench.scene().planar &&
      (std::holds_alternative<CylinderShape>(made) || std::holds_alternative<TorusShape>(made)))
    fragment.bodies.edit()[0].rotation = {90, 0, 0};  // so that it is a wheel
  add_fragment(bench, fragment, "Add body");
}

/// Sizes a structure to the site and centres it there, with balls heavy enough for the links.
Recipe structure_at(const Site& site, Recipe recipe, bool is_planar) {
  constexpr double kBallMass = 0.05;  // kg
  recipe = fitted(recipe, {Vec3(4 * site.size), site.centre, is_planar}, "/make");
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.origin; })
          kind.density = round_number_above(kBallMass / sphere_volume(*kind.radius));
        if constexpr (requires { kind.load; }) kind.load = 2;
      },
      recipe);
  return recipe;
}

void place_recipe(Workbench& bench, std::size_t kind) {
  const Site site = site_of(bench);
  Scene trial{.make = {Recipe()}};
  resolve(ref_of(trial), "/make/0").set_number(static_cast<double>(kind));
  Recipe& recipe = trial.make.edit()[0];
  if (auto* gas = std::get_if<GasRecipe>(&recipe)) {
    *gas = {.count = 50, .radius = {site.size / 10, site.size / 10}};
    if (bench.scene().box.walls == Walls::None)
      std::tie(gas->size, gas->centre) = std::pair(Vec3(4 * site.size), site.centre);
  } else if (auto* bodies = std::get_if<BodiesRecipe>(&recipe)) {
    *bodies = {.count = 12, .size = std::min(site.size / 2, smallest(bench.scene().box.size) / 8)};
  } else {
    recipe = structure_at(site, recipe, bench.scene().planar);
    trial.planar = bench.scene().planar;
    const Vec3 shift = shift_to_free_place(bench, expand_recipes(from_file_form(trial)));
    std::visit(
        [&](auto& made) {
          if constexpr (requires { made.origin; }) *made.origin += shift;
        },
        trial.make.edit()[0]);
  }
  if (bench.edit(building("Add group", {Edit::append("/make", trial.make[0])})) &&
      std::holds_alternative<ClothRecipe>(trial.make[0]) && !trial.planar)
    look_from_above(bench);
}

/// Switches on and selects a force of the scene, in place of adding a second like it.
void use_force(Workbench& bench, std::size_t index) {
  const std::string pointer = child_pointer("/forces", index);
  if (is_enabled(bench.scene().forces[index]))
    bench.inform(
        fmt::format("The scene has {} already.", lower_case(place_name(bench.scene(), pointer))));
  else
    bench.edit({"Switch force on", {Edit::set(pointer + "/enabled", true)}});
  bench.document().selection = Selection::of_parts({pointer});
}

/// A kind that needs an object to carry it goes to the selected one.
void place_force(Workbench& bench, std::size_t kind) {
  Scene trial{.forces = {Force()}};
  resolve(ref_of(trial), "/forces/0").set_number(static_cast<double>(kind));
  Force& force = trial.forces.edit()[0];
  std::visit(
      [&](auto& held) {
        if constexpr (requires { held.position; }) held.position = site_of(bench).centre;
        // Things fall straight through its centre, where an unsoftened field has no bound.
        if constexpr (requires { held.position + held.softening; })
          held.softening = round_number_above(site_of(bench).size / 4);
      },
      force);
  if (auto* liquid = std::get_if<Liquid>(&force))
    std::tie(liquid->level, liquid->drag) = std::pair(site_of(bench).centre.y, 2);
  const std::optional<std::size_t> carrier =
      object_with(bench.scene(), bench.document().selection.primary());
  if (auto* rocket = std::get_if<Rocket>(&force); rocket != nullptr && carrier) {
    const double mass = object_at(bench.scene(), *carrier).mass;
    std::tie(rocket->rate, rocket->fuel) = std::pair(mass * rocket->rate, mass * rocket->fuel);
  }
  std::optional<std::string> owner = "";
  if (reach_of(force) > Reach::Field)
    owner = pointer_to(bench.scene(), bench.document().selection.primary());
  if (!owner)
    throw InputError({}, Problem::Conflict, "This force needs an object to carry it",
                     "select one first.");
  if (owner->empty() && is_one_to_a_scene(force))
    if (const std::optional<std::size_t> twin = first_like(force, bench.scene().forces))
      return use_force(bench, *twin);
  if (bench.edit({"Add force", {Edit::append(*owner + "/forces", force)}}) &&
      std::holds_alternative<Liquid>(force))
    bench.document().selection =
        Selection::of_parts({child_pointer("/forces", bench.scene().forces.size() - 1)});
}

void place_plane(Workbench& bench, bool is_finite) {
  constexpr double kSlope = 20 * kDegree;
  const Site site = site_of(bench);
  const Plane ramp{.point = site.centre - Vec3(0, site.size, 0),
                   .normal = {math::sin(kSlope), math::cos(kSlope), 0},
                   .size = Vec2(2 * site.size),
                   .name = "ramp"};
  add_fragment(bench,
               {.planes = {is_finite ? ramp : Plane{site.centre - Vec3(0, 1.6 * site.size, 0)}}},
               "Add plane");
}

void place_platform(Workbench& bench) {
  const Vec3& box = bench.scene().box.size;
  bench.edit({"Add platform",
              {Edit::set("/platform", std::optional(bench.scene().box.walls == Walls::None
                                                        ? Platform()
                                                        : Platform{{box.x, box.z}}))}});
}

void add_kinds(std::vector<Command>& commands, const Type& variant,
               void (*place)(Workbench&, std::size_t)) {
  for (std::size_t kind = 0; kind < variant.choices.size(); ++kind) {
    const Choice& about = variant.choices[kind];
    commands.push_back({fmt::format("place-{}", about.name),
                        std::string(about.label),
                        std::string(about.help),
                        {},
                        [place, kind](Workbench& bench) { place(bench, kind); }});
  }
}

}  // namespace

std::vector<Command> placing_commands() {
  const auto kinds_of = [](std::string_view list) {
    return find_field(*view_of(Scene()).type, list)->type->item_types[0];
  };
  std::vector<Command> commands{
      {"place-ball", "Ball", "A ball at rest, where the camera is looking.", {}, place_ball},
      {"place-plane",
       "Plane",
       "A level plane with no end.",
       {},
       [](Workbench& bench) { place_plane(bench, false); }},
      {"place-ramp",
       "Ramp",
       "A tilted rectangle.",
       {},
       [](Workbench& bench) { place_plane(bench, true); }},
      {"place-platform",
       "Platform",
       "A springy floor at y = 0.",
       {},
       place_platform,
       false,
       [](const Workbench& bench) { return !bench.scene().platform; }}};
  std::ranges::move(curve_commands(), std::back_inserter(commands));
  std::ranges::move(soft_commands(), std::back_inserter(commands));
  add_kinds(commands, *view_of(Shape()).type, place_body);
  add_kinds(commands, *kinds_of("forces"), place_force);
  add_kinds(commands, *kinds_of("make"), place_recipe);
  return commands;
}

}  // namespace carom
