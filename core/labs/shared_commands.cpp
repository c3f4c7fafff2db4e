#include "core/labs/shared_commands.hpp"

#include <fmt/format.h>

#include "core/scene/described.hpp"
#include "core/scene/make/free_space.hpp"
#include "core/scene/make/make.hpp"

namespace carom {
namespace {

/// Of a body that a lab adds, and that is not convex.
constexpr int kUsualSpheres = 48;

template <class Kind>
void add_in_free_place(Workbench& bench, Kind object, double radius, Random& random,
                       const std::string& noun, const std::string& list) {
  // It joins the start too, where a place that is also free leaves everything else as it was.
  const FreeSpace now(bench.scene(), 0);
  const FreeSpace at_start(bench.document().draft().opening, 0);
  std::optional<Vec3> place = now.find_place(radius, random);
  for (int tries = 0; tries < 100 && place && !at_start.is_free({*place, radius}); ++tries)
    place = now.find_place(radius, random).value_or(*place);
  if (!place)
    throw InputError({}, Problem::NoRoom,
                     fmt::format("The box is full: there is no free place for another {}", noun),
                     "remove something, or make the box larger.");
  object.position = *place;
  bench.edit({"Add " + noun,
              {Edit::append(list, object)},
              {Edit::set("/draws", bench.scene().draws + 1)},
              false,
              bench.tab().lab->is_editor ? Purpose::Building : Purpose::Adjusting});
}

void add_ball(Workbench& bench, const GasRecipe& kind) {
  Random random(bench.scene().seed, bench.scene().draws);
  const Ball ball = draw_ball(kind, bench.scene().planar, random);
  add_in_free_place(bench, ball, ball.radius, random, "ball", "/balls");
}

void add_body(Workbench& bench, const Shape& shape, bool tumbles) {
  Random random(bench.scene().seed, bench.scene().draws);
  const bool has_hollows = std::holds_alternative<TorusShape>(shape) ||
                           std::holds_alternative<DumbbellShape>(shape) ||
                           std::holds_alternative<MeshShape>(shape);
  Body body{.shape = shape, .tumbles = tumbles, .spheres = has_hollows ? kUsualSpheres : 0};
  body.solid = make_solid(body);
  body.color = random.color();
  body.velocity = round(random.direction() * 150.0) / 100.0;
  const std::size_t count = bench.scene().bodies.size();
  add_in_free_place(bench, body, body.solid->radius, random, "body", "/bodies");
  if (bench.scene().bodies.size() > count)
    bench.document().selection.select(bench.scene().bodies.back().id);
}

void remove_ball(Workbench& bench) {
  bench.edit(
      {"Remove ball", {Edit::remove(child_pointer("/balls", bench.scene().balls.size() - 1))}});
}

}  // namespace

Command add_ball_command(std::vector<Key> keys, const GasRecipe& kind) {
  return {"add-ball",
          "Add ball",
          "Add a ball with a random free place, velocity and colour.",
          std::move(keys),
          [kind](Workbench& bench) { add_ball(bench, kind); },
          true};
}

Command remove_ball_command(std::vector<Key> keys) {
  return {"remove-ball",
          "Remove ball",
          "Remove the newest ball.",
          std::move(keys),
          remove_ball,
          true,
          [](const Workbench& bench) { return !bench.scene().balls.empty(); }};
}

std::vector<Command> add_body_commands(bool tumbles) {
  std::vector<Command> commands;
  const Type& shapes = *view_of(Shape()).type;
  for (const Choice& kind : shapes.choices) {
    Shape shape;
    shapes.set_number(&shape, static_cast<double>(commands.size()));
    if (auto* cone = std::get_if<ConeShape>(&shape)) cone->base = true;
    commands.push_back({fmt::format("add-{}", kind.name),
                        fmt::format("Add {}", kind.name),
                        std::string(kind.help),
                        {},
                        [shape, tumbles](Workbench& bench) { add_body(bench, shape, tumbles); }});
  }
  return commands;
}

Command pause_command(std::vector<Key> keys) {
  return {"lab-pause",
          "Pause",
          "Freeze time, or let it pass again.",
          std::move(keys),
          [](Workbench& bench) { bench.tab().running = !bench.tab().running; },
          false,
          {},
          [](const Workbench& bench) { return !bench.tab().running; }};
}

void cycle(Workbench& bench, const std::string& pointer, const std::string& label) {
  const View now = find_value(view_of(bench.scene()), pointer).value();
  std::any next = now.copy();
  now.type->set_number(now.type->held_by(next),
                       static_cast<double>((now.choice() + 1) % now.type->choices.size()));
  bench.edit({.label = label, .edits = {Edit::set(pointer, next)}, .purpose = Purpose::Viewing});
}

}  // namespace carom
