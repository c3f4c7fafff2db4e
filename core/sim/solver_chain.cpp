#include "core/sim/solver_chain.hpp"

#include "core/scene/edit.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/rules/rule_book.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {

namespace {

/// Of a Budget, when a rule begins a new segment.
constexpr std::size_t kWorkPerEditedObject = 10;

}  // namespace

SolverChain::SolverChain(Frame from)
    : first_(std::move(from)),
      solver_(solver_for(first_)),
      stepped_(first_.scene),
      rules_(has_rules(first_.scene) ? std::make_shared<const RuleBook>(first_.scene) : nullptr),
      rules_checked_(first_.scene.time) {}

SolverChain::Solver SolverChain::solver_for(const Frame& frame) {
  if (frame.solver == SolverKind::Events) return EventSolver(frame);
  return StepSolver(frame);
}

void SolverChain::begin_segment(Frame from) {
  first_ = std::move(from);
  solver_ = solver_for(first_);
  stepped_ = SteppedBalls(first_.scene);
}

bool SolverChain::change_loads(double time, std::span<const LogEntry> entries) {
  const auto* steps = std::get_if<StepSolver>(&solver_);
  if (steps == nullptr || time <= first_.scene.time || !stepped_.empty() ||
      std::ranges::any_of(entries, &LogEntry::sets_state))
    return false;
  assert(!due_);
  Scene scene = first_.scene;
  LoadChanges loads = apply_loads(entries, scene);
  const SolverDecision decision = choose_solver(scene);
  if (decision.solver != SolverKind::Steps || !steps->can_change(loads)) return false;
  first_.scene = std::move(scene);
  first_.reason = decision.reason;
  due_ = {time, std::move(loads)};
  return true;
}

double SolverChain::time() const {
  return std::max(
      {rules_checked_, due_ ? due_->time : rules_checked_,
       first_.scene.time + std::visit([](const auto& solver) { return solver.time(); }, solver_)});
}

double SolverChain::arrival_time() const {
  const std::optional<Glide>& glide = first_.scene.glide;
  return glide && (glide->seconds > 0 || !glide->holds) ? first_.scene.time + glide->seconds
                                                        : kNever;
}

bool SolverChain::advance(double time, std::size_t budget) {
  const std::uint64_t before = work_;
  if (due_) {
    if (time <= due_->time) return true;
    std::get<StepSolver>(solver_).change_loads(due_->time - first_.scene.time, first_.scene,
                                               due_->loads);
    due_.reset();
    if (rules_) plan_check();
  }
  while (rules_ && time > rules_checked_ && next_check_.value_or(time) <= time) {
    if (next_check_ && !move(*next_check_, budget)) return false;
    consult_rules();
    plan_check();
    if (work_ - before >= budget && rules_checked_ < time) return false;
  }
  return move(time, budget);
}

void SolverChain::consult_rules() {
  Frame frame = sample(next_check_.value_or(rules_checked_));
  frame.totals = totals_of(frame.scene);
  RuleEdit edit(frame);
  try {
    next_check_ ? rules_->apply(edit, rules_checked_, triggers_) : rules_->begin(edit);
    if (edit.is_edited()) begin_segment(edited_frame(frame, edit.finish()));
  } catch (const InputError& error) {
    throw RunError(error.diagnostic());
  }
  std::tie(first_.scene.rules, first_.scene.controls) =
      std::tie(edit.scene().rules, edit.scene().controls);
  rules_checked_ = frame.scene.time;
  work_ += (1 + object_count(frame.scene)) * (edit.is_edited() ? kWorkPerEditedObject : 1);
}

/// A copy runs ahead, so that the run itself can stop at the very impact that a rule is about.
void SolverChain::plan_check() {
  next_check_ = rules_->next_check(first_.scene, rules_checked_);
  if (!rules_->watches_impacts()) return;
  SolverChain probe = *this;
  probe.move(*next_check_, kUnlimited);
  work_ = probe.work_;
  triggers_ = rules_->first_triggers(probe.sample(*next_check_), rules_checked_);
  if (!triggers_.empty()) next_check_ = triggers_[0].time;
}

bool SolverChain::move(double time, std::size_t budget) {
  while (time > first_.scene.time) {
    const double until = std::min(time, arrival_time());
    Budget left{budget};
    const Progress progress = std::visit(
        [&](auto& solver) { return solver.advance(until - first_.scene.time, left); }, solver_);
    work_ += left.spent;
    stepped_.advance(this->time() - first_.scene.time);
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

void SolverChain::hand_over() {
  Frame frame = sample(time());
  frame.totals = totals_of(frame.scene);
  frame.solver = SolverKind::Steps;
  frame.reason = "a ball came to rest";
  if (frame.scene.solver == SolverChoice::Events)
    frame.warning = Diagnostic{{},
                               Problem::Solver,
                               "a ball came to rest, which the events solver cannot follow, so the "
                               "steps solver took over"};
  begin_segment(std::move(frame));
}

void SolverChain::arrive() {
  Frame frame = sample(arrival_time());
  frame.totals = totals_of(frame.scene);
  Scene scene = frame.scene;
  Object& ball = edit_object(scene, index_of(scene, scene.glide->ball));
  ball.position = scene.glide->to;
  ball.velocity = Vec3(0);
  scene.glide->seconds = 0;
  if (!scene.glide->holds) scene.glide.reset();
  begin_segment(edited_frame(frame, std::move(scene)));
}

Frame SolverChain::sample(double time) const {
  Frame frame = first_;
  const double elapsed = time - first_.scene.time;
  if (elapsed <= 0) return frame;
  std::visit([&](const auto& solver) { solver.sample(elapsed, frame); }, solver_);
  Scene& scene = frame.scene;
  scene.time = time;
  if (scene.glide) scene.glide->seconds = std::max(0.0, scene.glide->seconds - elapsed);
  if (scene.mobile)
    for (Plate& plate : scene.mobile->plates.edit()) plate.angle += plate.spin * elapsed;
  stepped_.write_to(scene, elapsed);
  if (due_) {  // the reactions are still those of the old loads
    frame.contacts.clear();
    frame.joint_loads.clear();
  }
  return frame;
}

void SolverChain::sample(double time, ObjectMotions& motions) const {
  if (!stepped_.empty()) return motions.reset(sample(time).scene);
  motions.reset(first_.scene);
  if (const double elapsed = time - first_.scene.time; elapsed > 0)
    std::visit([&](const auto& solver) { solver.sample(elapsed, motions); }, solver_);
}

const std::optional<Diagnostic>& SolverChain::warning() const {
  const auto* steps = std::get_if<StepSolver>(&solver_);
  return steps != nullptr && steps->warning() ? steps->warning() : first_.warning;
}

void SolverChain::restyle(const Scene& styled) {
  copy_looks(styled, first_.scene);
}

std::optional<double> SolverChain::impact_after(double time) const {
  for (const Impact& impact : first_.impacts)
    if (impact.time > time) return impact.time;
  return std::visit(
      [&](const auto& solver) { return solver.impacts().first_after(time, first_.scene.time); },
      solver_);
}

std::size_t SolverChain::bytes() const {
  return sizeof(*this) + bytes_of(first_.scene) +
         std::visit([](const auto& solver) { return solver.bytes(); }, solver_);
}

}  // namespace carom
