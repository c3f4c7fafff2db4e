#include "core/sim/methods/particles/free_structure.hpp"

#include <numeric>

#include "core/base/parallel.hpp"
#include "core/sim/dynamics/held_loads.hpp"

namespace carom {
namespace {

constexpr std::size_t kBallsPerChunk = 2048;

}  // namespace

bool FreeStructure::suits(const StepState& state, const Island& island) {
  const World& world = state.world;
  const BodyState& first = world.bodies[island.members[0]];
  const auto is_plain = [&](BodyIndex member) {
    const BodyState& body = world.bodies[member];
    return body.is_dynamic() && !body.is_spinning() && body.steady == first.steady &&
           body.drag == first.drag && !world.field->influence_on(member).varies;
  };
  if (state.pairs.is_needed() || !first.group || world.box.walls != Walls::None ||
      world.is_planar || world.platform || world.has_soft_bodies)
    return false;
  const Group& group = (*world.groups)[*first.group];
  return group.structures.size() == 1 && group.mechanisms.empty() &&
         std::ranges::all_of(island.members, is_plain);
}

FreeStructure::FreeStructure(const World& world, const Island& island)
    : structure_((*world.groups)[*world.bodies[island.members[0]].group].structures[0]),
      positions_(world.structures[structure_].balls.size()),
      velocities_(positions_.size()),
      accelerations_(positions_.size()),
      inverse_masses_(positions_.size() + kSimdWidth),
      sums_((positions_.size() + kBallsPerChunk - 1) / kBallsPerChunk),
      steady_(world.bodies[island.members[0]].steady),
      drag_(world.bodies[island.members[0]].drag) {
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    const BodyState& body = world.bodies[world.structures[structure_].balls[i]];
    positions_.set(i, body.motion.path.position);
    velocities_.set(i, body.motion.path.velocity);
    inverse_masses_[i] = body.inverse_mass;
  }
}

double FreeStructure::pass_over(Pass pass, double seconds, LinkForces& links, std::size_t chunk) {
  // A speed whose square is below this, in m²/s², is set to zero, since denormal numbers are slow.
  constexpr double kNegligible = 1e-200;
  const auto positions = positions_.simd();
  const auto velocities = velocities_.simd();
  const auto accelerations = accelerations_.simd();
  const auto middles = links.positions().simd();
  const std::size_t end = std::min((chunk + 1) * kBallsPerChunk, velocities_.size());
  SimdDouble lost{};
  for (std::size_t i = chunk * kBallsPerChunk; i < end; i += kSimdWidth) {
    const SimdDouble inverse_mass = simd_load(&inverse_masses_[i]);
    SimdVec3 velocity = velocities.load(i);
    if (pass == Pass::Accelerate) {
      const SimdDouble freedom = inverse_mass > 0 ? splat(1) : SimdDouble{};
      accelerations.store(i, splat(left_by_drag_) *
                                 (freedom * splat(steady_) + inverse_mass * links.take_forces(i) -
                                  splat(drag_) * velocity));
      continue;
    }
    const SimdVec3 acceleration = accelerations.load(i);
    const SimdVec3 travel = splat(elapsed_) * (velocity + splat(elapsed_ / 2) * acceleration);
    if (drag_ > 0)
      lost += dot(splat(1 / left_by_drag_ - 1) * acceleration + splat(drag_) * velocity, travel) /
              (inverse_mass > 0 ? inverse_mass : splat(1));
    velocity = velocity + splat(elapsed_) * acceleration;
    if (drag_ > 0)
      velocity = (dot(velocity, velocity) < kNegligible ? SimdDouble{} : splat(1)) * velocity;
    const SimdVec3 position = positions.load(i) + travel;
    positions.store(i, position);
    velocities.store(i, velocity);
    middles.store(i, position + splat(seconds / 2) * velocity);
  }
  return horizontal_sum(lost);
}

CAROM_AVX2 double FreeStructure::pass_over_avx2(Pass pass, double seconds, LinkForces& links,
                                                std::size_t chunk) {
  return pass_over(pass, seconds, links, chunk);
}

double FreeStructure::pass_over_all(Pass pass, double seconds, LinkForces& links) {
  parallel_for(sums_.size(), [&](std::size_t i) {
    sums_[i] =
        uses_avx2_ ? pass_over_avx2(pass, seconds, links, i) : pass_over(pass, seconds, links, i);
  });
  return std::accumulate(sums_.begin(), sums_.end(), 0.0);
}

void FreeStructure::start(StepState& state, double seconds) {
  LinkForces& links = state.world.structures[structure_].links;
  double dissipated = pass_over_all(Pass::Move, seconds, links);
  std::tie(start_, elapsed_) = std::pair(state.time(), 0);
  left_by_drag_ = share_left_by_drag(drag_, seconds);
  dissipated += links.pull(seconds * state.world.structures[structure_].top_frequency);
  pass_over_all(Pass::Accelerate, seconds, links);
  dissipated += links.snap(start_, [&](std::uint32_t a, std::uint32_t b, const Vec3& force) {
    accelerations_.set(a, accelerations_[a] - left_by_drag_ * inverse_masses_[a] * force);
    accelerations_.set(b, accelerations_[b] + left_by_drag_ * inverse_masses_[b] * force);
    return seconds * (velocities_[b] - velocities_[a]);
  });
  state.world.dissipate(dissipated);
  state.work += 1 + static_cast<double>(links.size()) / 200;
}

void FreeStructure::publish(World& world) const {
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    if (inverse_masses_[i] == 0) continue;
    const Path path{positions_[i], velocities_[i], accelerations_[i]};
    BodyState& body = world.bodies[world.structures[structure_].balls[i]];
    body.motion.path = path.from(elapsed_);
    world.dissipate(body.mass *
                    dot((1 / left_by_drag_ - 1) * path.acceleration + drag_ * path.velocity,
                        body.motion.path.position - path.position));
  }
}

}  // namespace carom
