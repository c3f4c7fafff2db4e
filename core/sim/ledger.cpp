#include "core/sim/ledger.hpp"

#include "core/sim/forces.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {

Measures measure(const Scene& scene) {
  Measures sum;
  const Vec3 gravity = uniform_gravity(scene);
  for (const Ball& ball : scene.balls) {
    if (ball.locked) continue;
    sum.kinetic +=
        (ball.mass * squared(ball.velocity) + inertia_of(ball) * squared(ball.spin * kDegree)) / 2;
    sum.potential -= ball.mass * dot(gravity, ball.position);
    sum.momentum += ball.mass * ball.velocity;
  }
  return sum;
}

Frame opening_frame(Scene scene) {
  const Verdict verdict = choose_solver(scene);
  const Measures measures = measure(scene);
  return {std::move(scene), measures, measures, {}, verdict.solver, verdict.reason};
}

Frame edited_frame(const Frame& before, Scene edited) {
  Frame after = opening_frame(std::move(edited));
  after.at_start = before.at_start;
  after.tally = before.tally;
  after.tally.input += after.measures.energy() - before.measures.energy();
  return after;
}

}  // namespace carom
