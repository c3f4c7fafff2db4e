// One step of the cloths and soft solids, stage by stage.
//   1. Drift to the middle of the step.
//   2. Add the forces of the elements and the generators to the velocities.
//   3. Choose the next step's length, up to whose middle those velocities will hold.
//   4. Find the contacts that they would close, and solve them, until there are no new ones.
//   5. Merge whatever would cross even so.

#include "core/sim/methods/particles/soft_steps.hpp"

#include <cassert>

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/methods/particles/constants.hpp"

namespace carom {
namespace {

/// In seconds. A crushed cell can need steps as short as this for a moment.
constexpr double kHopelessSoftStep = kHopelessStep / 100;

/// A force on an obstacle counts on what holds that. Should it let go, the force acts unopposed for
/// the rest of the step, which must be too short to fling the obstacle.
double longest_step_if_let_go(const World& world, std::span<const Obstacle> obstacles,
                              double spacing) {
  double acceleration = 0;
  for (const Obstacle& each : obstacles)
    if (each.may_let_go)
      acceleration = std::max(acceleration,
                              each.inverse_mass * length(world.bodies[each.index].pressed.linear));
  return std::sqrt(particles::kLongestFling * spacing / acceleration);
}

}  // namespace

SoftSteps::SoftSteps(const Scene& scene, const World& world)
    : soft_(scene),
      loads_(scene, *world.field),
      trees_(soft_),
      pairs_(soft_, world),
      obstacle_contacts_(soft_, world),
      longest_(std::min(scene.time_step, kLongestSoftStep)),
      quiet_positions_(soft_.positions) {
  std::vector<Vec3> unused(soft_.positions.size());
  double frequency = 0;
  for (SoftPiece& piece : soft_.pieces)
    frequency = std::max(
        frequency,
        find_forces(piece.elements, piece.part_of(soft_.positions), unused.data(), 0).frequency);
  soft_.stable_seconds = std::min(longest_, particles::kStableShare * 2 / frequency);
  // Nothing checks the first half step for crossings.
  next_seconds_ =
      particles::kFirstStepShare *
      std::min(soft_.stable_seconds, soft_.spacing / (length(soft_.mean_velocity) + soft_.spread));
  renew_pairs();
  find_bounds();
}

void SoftSteps::finish_step(World& world) {
  world.dissipate(work_.dissipated);
  world.tally.input += work_.input;
  dissipated_ += work_.dissipated;
  work_ = {};
}

void SoftSteps::drift(double seconds) {
  std::ranges::transform(soft_.positions, soft_.after, soft_.positions.begin(),
                         [seconds](const Vec3& position, const Vec3& velocity) {
                           return position + seconds * velocity;
                         });
  trees_.follow(soft_, seconds);
  pairs_.follow(seconds);
}

/// After any change to the velocities.
void SoftSteps::renew_pairs() {
  trees_.renew(soft_);
  pairs_.renew(soft_, trees_);
}

// A step that changed all the time could pump energy into a vibration. So it has some slack under
// the limits that vary, and grows back slowly once it has met them.
void SoftSteps::choose_next_step(double stable_step) {
  constexpr double kSlack = 0.96;
  constexpr double kSlowGrowth = 1.01;
  const double stride = particles::kLongestStride * soft_.spacing;
  const double limit =
      std::min(stable_step, stride / std::max(soft_.spread, obstacle_contacts_.top_speed()));
  if (next_seconds_ > limit || next_seconds_ < squared(kSlack) * limit)
    next_seconds_ = std::min({kSlack * limit, growth_ * next_seconds_, longest_});
  if (next_seconds_ >= std::min(squared(kSlack) * limit, longest_)) growth_ = kSlowGrowth;
  soft_.horizon = (soft_.seconds + next_seconds_) / 2;
}

void SoftSteps::solve_contacts(StepState& state, std::span<Obstacle> obstacles,
                               double elastic_energy) {
  constexpr int kMostRounds = 4;
  constexpr double kSpeedTolerance = 1e-5;
  const bool has_made_energy = -unbooked_loss_ > particles::kMadeEnergyShare * elastic_energy;
  const auto follow_velocities = [&] {
    soft_.measure_velocities();
    renew_pairs();
  };
  solver_.begin(soft_, obstacles,
                particles::kSoftTolerance * length(loads_.steady()) * soft_.seconds +
                    kSpeedTolerance * soft_.spread);
  obstacle_contacts_.add_contacts(soft_, trees_, state.world, obstacles, solver_.contacts);
  solver_.first_pair = solver_.contacts.size();
  // Solving renews them too, which is soon enough if there are no pairs to find first.
  if (pairs_.can_meet() || solver_.contacts.empty()) renew_pairs();
  for (std::size_t round = 0, solved = 0; round < kMostRounds; ++round) {
    pairs_.add_contacts(soft_, solver_.contacts);
    if (std::exchange(solved, solver_.contacts.size()) == solver_.contacts.size()) break;
    solver_.solve(has_made_energy ? particles::kMostSoftSweeps : particles::kSoftSweeps);
    follow_velocities();
  }
  for (std::vector<std::array<std::uint32_t, 4>> crossing;; crossing.clear()) {
    pairs_.find_crossing(soft_, crossing);
    if (!solver_.merge(crossing)) break;
    follow_velocities();
  }
  work_ = solver_.finish();
  if (solver_.is_jammed() && !state.world.fault)
    state.world.fault =
        Diagnostic{{},
                   Problem::Solver,
                   "an object is driven into the pinned vertices of a cloth or a soft solid, and "
                   "neither can give way",
                   "keep the drive clear of the pins, or use a motor, which can stall"};
  // Contacts that have not converged can make energy. That is error, and must not cancel what
  // damping and drag take, so it waits to be made up by the contacts themselves.
  unbooked_loss_ += work_.dissipated;
  work_.dissipated = unbooked_loss_ > 0 ? std::exchange(unbooked_loss_, 0) : 0;
  obstacle_contacts_.remember(std::span(solver_.contacts).first(solver_.first_pair));
  pairs_.remember(std::span(solver_.contacts).subspan(solver_.first_pair));
}

void SoftSteps::step(StepState& state, const ForceField::Query& query,
                     std::span<Obstacle> obstacles, double jolt) {
  World& world = state.world;
  assert(!is_asleep_ && std::ranges::is_sorted(obstacles, {}, &Obstacle::index));
  began_ = state.time();
  soft_.jolt = jolt;
  drift((soft_.seconds + next_seconds_) / 2);
  soft_.before.swap(soft_.after);
  soft_.seconds = next_seconds_;
  const SoftLoads::Outcome loaded = loads_.accelerate(soft_, world, query, obstacles);
  const double stable_step = particles::kStableShare * 2 / loaded.elements.frequency;
  soft_.stable_seconds = std::min(longest_, stable_step);
  world.dissipate(loaded.torn_energy);
  if (loaded.has_torn) {
    trees_.expire_all();
    pairs_.expire_all();
  }
  soft_.measure_velocities();
  choose_next_step(std::min({stable_step, loaded.longest_step,
                             longest_step_if_let_go(world, obstacles, soft_.spacing),
                             particles::kLongestJolt * soft_.spacing / jolt}));
  if (!std::isfinite(squared(soft_.mean_velocity)) ||
      !(next_seconds_ > kHopelessSoftStep * world.time_scale)) {
    if (!world.fault)
      world.fault = Diagnostic{{},
                               Problem::Solver,
                               "a cloth or a soft solid is strained or driven so hard that it "
                               "would need hopelessly short steps",
                               "make the forces on it smaller, or make it stiffer"};
    return;
  }
  if (loaded.has_torn) renew_pairs();  // obstacles are sought in the trees, which have expired
  solve_contacts(state, obstacles, loaded.elements.energy);
  work_.dissipated += loaded.elements.dissipated + loads_.loss(soft_);
  work_.input += loads_.input(soft_);
  force_on_walls_ = {};
  for (const Obstacle& obstacle : obstacles)
    if (world.is_wall(obstacle.index))
      force_on_walls_.add(obstacle.place.pose.axes[2],
                          length(obstacle.normal_impulse) / soft_.seconds);
  find_bounds();
  watch_for_rest(state.time(), loaded.elements.energy, solver_.first_pair > 0);
  state.work += static_cast<double>(10 * soft_.positions.size() + 10 * solver_.contacts.size() +
                                    20 * pairs_.due()) /
                100;
}

void SoftSteps::find_bounds() {
  bounds_.clear();
  crumb_speed_ = 0;
  for (std::size_t i = 0; i < soft_.pieces.size(); ++i) {
    const SoftPiece& piece = soft_.pieces[i];
    Bounds box = trees_.present(i, PatchNode::root_of(piece));
    for (const std::uint32_t crumb : piece.crumbs) {
      box.include(soft_.positions[crumb]);
      crumb_speed_ = std::max(crumb_speed_, length(soft_.after[crumb]));
    }
    bounds_.push_back({box.enclosing_sphere().centre,
                       box.enclosing_sphere().radius + 2 * piece.radius + piece.mesh->spacing});
  }
}

double SoftSteps::quiet_speed() const {
  return particles::kQuietTravel * soft_.spacing / particles::kQuietSeconds;
}

// They can sleep only if they touch or hang from something, so a free drift goes on.
void SoftSteps::watch_for_rest(double time, double elastic_energy, bool is_held) {
  if (!is_restless_) {
    double kinetic = 0;
    for (std::size_t i = 0; i < soft_.after.size(); ++i)
      kinetic += soft_.masses[i] * squared(soft_.after[i]) / 2;
    has_moved_ = has_moved_ || kinetic > 0;
    is_restless_ = kinetic > particles::kQuietEnergy * (elastic_energy + dissipated_) +
                                 soft_.mass * squared(particles::kNegligibleSpeed * quiet_speed());
  }
  is_quiet_ = false;
  if (time - quiet_since_ < particles::kQuietSeconds) return;
  double travel = 0;
  for (std::size_t i = 0; i < soft_.positions.size(); ++i) {
    travel = std::max(travel, distance(soft_.positions[i], quiet_positions_[i]));
    is_held = is_held || soft_.inverse_masses[i] == 0;
  }
  is_quiet_ = !loads_.depend_on_time() && (is_held || !has_moved_) && !is_restless_ &&
              travel < particles::kQuietTravel * soft_.spacing;
  std::tie(quiet_positions_, quiet_since_) = std::pair(soft_.positions, time);
  has_moved_ = is_restless_ = false;
}

void SoftSteps::sleep() {
  drift(soft_.seconds / 2);
  std::ranges::fill(soft_.before, Vec3(0));
  std::ranges::fill(soft_.after, Vec3(0));
  std::tie(soft_.mean_velocity, soft_.spread, soft_.seconds) = std::tuple(Vec3(0), 0, 0);
  renew_pairs();
  is_quiet_ = false;
  is_asleep_ = true;
}

std::vector<Vec3> SoftSteps::positions_at(double elapsed) const {
  const double from_middle = elapsed - soft_.seconds / 2;
  const std::vector<Vec3>& velocities = from_middle < 0 ? soft_.before : soft_.after;
  std::vector<Vec3> positions = soft_.positions;
  for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += from_middle * velocities[i];
  return positions;
}

void SoftSteps::write_to(StepState& state, Scene& scene) const {
  const double elapsed = std::clamp(state.time() - began_, 0.0, soft_.seconds);
  const double share = elapsed > 0 ? elapsed / soft_.seconds : 0;
  state.world.dissipate(share * work_.dissipated);
  state.world.tally.input += share * work_.input;
  const std::vector<Vec3> positions = positions_at(elapsed);
  for (std::size_t i = 0; i < soft_.pieces.size(); ++i) {
    const SoftPiece& piece = soft_.pieces[i];
    SoftMotion motion{{positions.begin() + piece.first, positions.begin() + piece.end()},
                      {},
                      {soft_.masses.begin() + piece.first, soft_.masses.begin() + piece.end()}};
    for (std::uint32_t j = piece.first; j < piece.end(); ++j)
      motion.velocities.push_back(soft_.before[j] + share * (soft_.after[j] - soft_.before[j]));
    SoftBody& soft = edit_soft(scene, i);
    set_motion(soft, motion);
    std::visit([&](const auto& elements) { elements.write_to(*soft.deformation); }, piece.elements);
  }
}

std::size_t SoftSteps::bytes() const {
  constexpr std::size_t kBytesPerVertex = 400;
  return kBytesPerVertex * soft_.positions.size() + pairs_.bytes();
}

}  // namespace carom
