#include <fmt/format.h>

#include "core/check/mistakes/mistakes.hpp"
#include "core/check/mistakes/model.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

Model occasional(Model model) {
  model.is_occasional = true;
  return model;
}

/// The engine takes none above 1, but one impact's outcome is linear in it.
Model restitution_model(double right) {
  Model model = fitted_model(
      [right](double found) {
        return found > -0.01 ? fmt::format("restitution is {:.3g}, where the scene has {}",
                                           std::round(std::abs(found) * 200) / 200, right)
                             : "";
      },
      [](Scene& scene, double value) { scene.contact.restitution = std::clamp(value, 0.0, 1.0); },
      {0.95, 0.8});
  model.run = [run = model.run](const Episode& episode, double value) {
    if (value <= 1) return run(episode, value);
    Outcome outcome = run(episode, 1);
    const Outcome less = run(episode, 2 - value);
    for (std::size_t i = 0; i < std::min(outcome.size(), less.size()); ++i)
      outcome[i] = {2.0 * outcome[i].position - less[i].position,
                    2.0 * outcome[i].velocity - less[i].velocity};
    return outcome;
  };
  return model;
}

/// Moves the nearer walls so that an object meets them as if it reached `reach` from its centre.
void meet_walls_at(Scene& scene, double reach) {
  const Placed place = placed(scene, 0);
  for (int axis = 0; axis < 3; ++axis)
    scene.box.size[axis] +=
        2 * (reach_along(place, axis_vector(axis, std::copysign(1, place.pose.position[axis]))) -
             reach);
}

/// It leaves out the planes, and the walls on each axis where the object has got out.
Model missed_wall_model() {
  return occasional({[](double /*value*/) { return "a missed collision with a wall or plane"; },
                     [](const Episode& episode, double /*value*/) {
                       Scene scene = episode.from;
                       const Vec3 reach =
                           abs(episode.found[0].position) + bounding_sphere(scene, 0).radius;
                       for (int axis = 0; axis < 3; ++axis)
                         if (std::abs(episode.found[0].position[axis]) > scene.box.size[axis] / 2)
                           scene.box.size[axis] = 4 * reach[axis];
                       scene.planes = {};
                       return right_outcome(scene, episode.seconds);
                     }});
}

/// With so many steps to choose from, one episode could be fitted by chance.
Model needing_cases(std::size_t count, Model model) {
  model.fewest_cases = count;
  return model;
}

/// What the missing factor does depends on when the program predicts, which all the balls decide.
Model factor_two_model(bool hits_when_overlapping, const std::function<Scene(std::size_t)>& whole) {
  const Sketch sketch{.lacks_factor_two = true, .hits_when_overlapping = hits_when_overlapping};
  return {
      [](double /*steps*/) {
        return "the handout's missing factor 2: the quadratic is v²t² + 2(q·v)t + q² − (r₁ + r₂)²";
      },
      [=](const Episode& episode, double steps) {
        const Scene end =
            run_sketch(sketch, whole(episode.first), episode.seconds, steps * episode.intervals);
        Scene pair = episode.from;
        for (Ball& ball : pair.balls.edit()) ball = end.balls[index_of(end, ball.id)];
        return states_of(pair);
      },
      {1, 2, 4, 5, 10, 20}};
}

void add_response_models(std::vector<Model>& models, const Scene& scene) {
  const bool mirrors = scene.contact.rule == ContactRule::Mirror;
  models.push_back(
      edited_model(fmt::format("the other collision rule: {}, where the scene has {}",
                               mirrors ? "impulse" : "mirror", mirrors ? "mirror" : "impulse"),
                   [mirrors](Scene& edited) {
                     edited.contact.rule = mirrors ? ContactRule::Impulse : ContactRule::Mirror;
                   }));
  models.push_back(edited_model("masses are treated as equal", [](Scene& edited) {
    edit_object(edited, 0).mass = object_at(edited, 1).mass;
  }));
  models.push_back(edited_model("each ball is given the other's mass", [](Scene& edited) {
    std::swap(edit_object(edited, 0).mass, edit_object(edited, 1).mass);
  }));
  models.push_back(restitution_model(scene.contact.restitution));
  using Response = Sketch::Response;
  for (const auto& [response, name] :
       {std::pair(Response::Swap,
                  "whole velocities are swapped, and not only their parts along the normal"),
        {Response::Reverse,
         "whole velocities are reversed, and not only their parts along the normal"},
        {Response::Halved, "the reflection lacks its factor 2: u becomes u − 2(u·n)n"},
        {Response::FirstOnly, "only one of the two balls bounces"},
        {Response::SecondOnly, "only one of the two balls bounces"}})
    models.push_back(stepped_model(name, {.response = response}, {20}));
  const std::string long_normal = "the normal is not made a unit vector";
  models.push_back(stepped_model(long_normal, {.response = Response::LongNormal}, {20}));
  models.push_back(
      stepped_model(long_normal, {.waits_for_overlap = true, .response = Response::LongNormal}));
  for (const std::size_t ball : {0, 1})
    models.push_back(
        edited_model("balls collide at twice one's radius, and not at the sum of the two",
                     [ball](Scene& edited) {
                       if (edited.balls.size() == 2)
                         edited.balls.edit()[ball].radius = edited.balls[1 - ball].radius;
                     }));
}

std::function<std::string(double)> factor_name(std::string_view what, std::string_view more,
                                               std::string_view less) {
  return [=](double factor) {
    const std::string how = how_far_off(factor, more, less);
    return how.empty() ? how : fmt::format("{} is {}", what, how);
  };
}

}  // namespace

std::vector<Model> wall_models(const Scene& scene) {
  return {
      missed_wall_model(),
      edited_model("walls are met by the centre, and not by the surface",
                   [](Scene& edited) { meet_walls_at(edited, 0); }),
      edited_model("walls are met by the bounding sphere, and not by the first corner",
                   [](Scene& edited) { meet_walls_at(edited, bounding_sphere(edited, 0).radius); }),
      restitution_model(scene.contact.restitution),
      stepped_model(
          "the whole velocity is reversed at a wall, and not only its part along the normal",
          {.at_wall = Sketch::AtWall::TurnBack}),
      needing_cases(2, stepped_model("position snapped to the wall, without the leftover travel",
                                     {.at_wall = Sketch::AtWall::Snap})),
      needing_cases(
          2, stepped_model("the velocity is reversed only once the object is inside the wall",
                           {.at_wall = Sketch::AtWall::Stay}))};
}

std::vector<Model> pair_models(const Scene& scene, const std::function<Scene(std::size_t)>& whole) {
  std::vector<Model> models{occasional(
      edited_model("a missed collision", [](Scene& edited) { edited.contact.pairs = false; }))};
  add_response_models(models, scene);
  models.push_back(fitted_model(factor_name("the distance at which balls collide", "long", "short"),
                                [](Scene& edited, double factor) {
                                  for (Ball& ball : edited.balls.edit())
                                    ball.radius *= std::clamp(factor, 0.01, 2.0);
                                },
                                {0.97, 0.9}));
  models.back().fewest_cases = 3;  // any one late collision looks like it
  models.push_back(needing_cases(
      3, stepped_model("a collision is found only once the balls overlap, and not at its own time",
                       {.waits_for_overlap = true})));
  for (const bool hits_when_overlapping : {false, true})
    models.push_back(needing_cases(hits_when_overlapping ? 3 : 1,
                                   factor_two_model(hits_when_overlapping, whole)));
  return models;
}

std::vector<Model> platform_models(const Scene& /*scene*/) {
  std::vector<Model> models{
      edited_model("the platform is missing", [](Scene& edited) { edited.platform.reset(); }),
      stepped_model("the platform's push is not halved while a ball rises",
                    {.method = Sketch::Method::SemiImplicit, .lacks_half_force = true},
                    {kScenesOwnSteps}),
      fitted_model(factor_name("friction", "strong", "weak"),
                   [](Scene& edited, double factor) {
                     edited.platform->friction *= std::clamp(factor, 0.0, 100.0);
                   }),
      fitted_model(factor_name("the platform", "stiff", "soft"), [](Scene& edited, double factor) {
        edited.platform->stiffness *= std::clamp(factor, 0.02, 100.0);
      })};
  models[3].fewest_cases = 3;
  models.insert(
      models.begin(),
      edited_model("the platform is met by the centre, and not by the surface", [](Scene& edited) {
        for (Ball& ball : edited.balls.edit()) ball.radius *= 1e-6;
      }));
  models.push_back(stepped_model(
      "friction acts along the slide, where it should oppose it",
      {.method = Sketch::Method::SemiImplicit, .friction = Sketch::Friction::Backward},
      {kScenesOwnSteps}));
  models.push_back(stepped_model(
      "friction is taken along x and along z apart, and not along the slide",
      {.method = Sketch::Method::SemiImplicit, .friction = Sketch::Friction::EachAxis},
      {kScenesOwnSteps}));
  models.push_back(stepped_model(
      std::string(kReversingFriction),
      {.method = Sketch::Method::SemiImplicit, .friction = Sketch::Friction::Reverses}));
  return models;
}

}  // namespace carom
