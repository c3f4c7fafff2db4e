#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// Two gases of very different sizes, round a locked ball or not, under any walls and rule.
Draft any_gas(bool falls) {
  SceneFile file;
  file.seed = any::integer(0, 1'000'000);
  file.box.size = Vec3(2) + any::vector(0.8);
  file.box.walls = any::flag() ? Walls::Solid : Walls::Wrap;
  file.contact.rule = any::flag() ? ContactRule::Impulse : ContactRule::Mirror;
  if (falls) file.forces = {Gravity{{}, any::number(1, 10)}};
  if (falls)
    file.box.rotation = any::vector(180);
  else if (any::flag())
    file.contact.restitution = any::number(0.5, 1);
  if (any::flag()) file.balls.edit().emplace_back().locked = true;
  file.make = {GasRecipe{.count = any::integer(0, 4), .radius = {0.1, 0.22}, .mass = 20},
               GasRecipe{.count = any::integer(0, 250),
                         .radius = {0.005, any::number(0.005, 0.05)},
                         .density = 1e4}};
  Warnings none;
  return open_draft(file, none);
}

TEST(GasProperties, NothingOverlapsOrLeavesAndTheLedgerBalances) {
  for_all(60, [] {
    const Frame first = *any_gas(any::flag()).now;
    Simulation simulation(first);
    for (int sample = 1; sample <= 40; ++sample) {
      simulation.advance(0.05 * sample);
      const Frame frame = simulation.sample(0.05 * sample);
      require_at_most(worst_overlap(frame.scene), 1e-9, "overlap");
      require_at_most(worst_outside(frame.scene), 1e-11, "outside");
      require_at_most(std::abs(frame.energy_error()),
                      1e-10 * (1 + frame.totals.kinetic + first.totals.kinetic), "energy error");
    }
  });
}

TEST(GasProperties, SavingLoadingAndSavingGivesTheSameBytes) {
  for_all(30, [] {
    Draft draft = any_gas(any::flag());
    draft.now = std::make_shared<const Frame>(run(*draft.now, any::number(0, 2)));
    const std::string saved = scene_text(view_of(to_file(draft)));
    require(scene_text(view_of(to_file(draft_of(saved)))) == saved, "the bytes differ");
  });
}

TEST(GasProperties, ACopyReachesTheSameStateHoweverEitherIsSampled) {
  for_all(20, [] {
    Simulation original(*any_gas(any::flag()).now);
    original.advance(0.5, any::integer(0, 500));
    Simulation copy = original;
    for (double time = 0.5; time < 2; time += any::number(0.01, 0.3)) {
      const auto budget = static_cast<std::size_t>(any::integer(1, 300));
      while (!copy.advance(time, budget)) {
      }
      copy.sample(time);
    }
    original.advance(2);
    copy.advance(2);
    require(text_of(copy.sample(2).scene) == text_of(original.sample(2).scene),
            "the states differ");
  });
}

/// The oracle: tests every pair before every collision. Open space, no forces.
void run_all_pairs(std::vector<Ball>& balls, double seconds) {
  while (true) {
    double soonest = seconds;
    std::pair<Ball*, Ball*> hit;
    for (Ball& a : balls) {
      for (Ball* b = balls.data(); b != &a; ++b) {
        const Vec3 q = a.position - b->position;
        const Vec3 v = a.velocity - b->velocity;
        const double discriminant =
            squared(dot(q, v)) - dot(v, v) * (dot(q, q) - squared(a.radius + b->radius));
        const double time = dot(q, v) < 0 && discriminant > 0
                                ? (-dot(q, v) - std::sqrt(discriminant)) / dot(v, v)
                                : kNever;
        if (time < soonest) std::tie(soonest, hit) = std::pair(time, std::pair(&a, b));
      }
    }
    for (Ball& ball : balls) ball.position += soonest * ball.velocity;
    if (hit.first == nullptr) return;
    seconds -= soonest;
    const auto [a, b] = hit;
    const Vec3 normal = normalize(a->position - b->position);
    const Vec3 change = 2 * dot(a->velocity - b->velocity, normal) / (a->mass + b->mass) * normal;
    a->velocity -= b->mass * change;
    b->velocity += a->mass * change;
  }
}

TEST(GasProperties, TheGridMissesNoCollisionThatAllPairsFinds) {
  for_all(25, [] {
    Frame first = *any_gas(false).now;
    first.scene.box.walls = Walls::None;
    first.scene.contact = {};
    for (Ball& ball : first.scene.balls.edit()) {
      ball.locked = false;
      ball.velocity =
          0.3 * ball.velocity - 2.0 * ball.position;  // an implosion, for many collisions
    }
    const Scene end = run(first, 0.36).scene;
    run_all_pairs(first.scene.balls.edit(), 0.36);
    for (std::size_t i = 0; i < end.balls.size(); ++i)
      require_at_most(distance(end.balls[i].position, first.scene.balls[i].position), 1e-5,
                      "difference");
  });
}

}  // namespace

}  // namespace carom
