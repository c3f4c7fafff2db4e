#include "core/sim/simulation.hpp"

#include "core/scene/edit.hpp"
#include "core/sim/ledger.hpp"

namespace carom {

Simulation::Simulation(Frame from) : first_(std::move(from)), solver_(solver_for(first_)) {}

Simulation::Solver Simulation::solver_for(const Frame& frame) {
  if (frame.solver == SolverKind::Events) return EventSolver(frame);
  return StepSolver(frame);
}

void Simulation::begin_leg(Frame from) {
  first_ = std::move(from);
  solver_ = solver_for(first_);
}

double Simulation::time() const {
  return first_.scene.time + std::visit([](const auto& solver) { return solver.time(); }, solver_);
}

double Simulation::arrival_time() const {
  const std::optional<Glide>& glide = first_.scene.glide;
  return glide && (glide->seconds > 0 || !glide->holds) ? first_.scene.time + glide->seconds
                                                        : kNever;
}

bool Simulation::advance(double time, std::size_t budget) {
  while (time > first_.scene.time) {
    const double until = std::min(time, arrival_time());
    const Progress progress = std::visit(
        [&](auto& solver) { return solver.advance(until - first_.scene.time, budget); }, solver_);
    if (progress == Progress::OutOfBudget) return false;
    if (progress == Progress::NeedsSteps)
      hand_over();
    else if (until == arrival_time())
      arrive();
    else
      break;
  }
  return true;
}

void Simulation::hand_over() {
  Frame frame = sample(time());
  frame.solver = SolverKind::Steps;
  frame.reason = "a ball came to rest";
  if (frame.scene.solver == SolverChoice::Events)
    frame.warning =
        "a ball came to rest, which the events solver cannot follow, so the steps solver took over";
  begin_leg(std::move(frame));
}

void Simulation::arrive() {
  const Frame frame = sample(arrival_time());
  Scene scene = frame.scene;
  Ball& ball = scene.balls.edit()[scene.glide->ball];
  ball.position = scene.glide->to;
  ball.velocity = Vec3(0);
  scene.glide->seconds = 0;
  if (!scene.glide->holds) scene.glide.reset();
  begin_leg(edited_frame(frame, std::move(scene)));
}

Frame Simulation::sample(double time) const {
  Frame frame = first_;
  const double elapsed = time - first_.scene.time;
  if (elapsed <= 0) return frame;
  std::visit([&](const auto& solver) { solver.sample(elapsed, frame); }, solver_);
  Scene& scene = frame.scene;
  scene.time = time;
  if (scene.glide) scene.glide->seconds = std::max(0.0, scene.glide->seconds - elapsed);
  if (scene.mobile)
    for (Plate& plate : scene.mobile->plates.edit()) plate.angle += plate.spin * elapsed;
  frame.measures = measure(scene);
  return frame;
}

void Simulation::restyle(const Scene& styled) {
  copy_looks(styled, first_.scene);
}

}  // namespace carom
