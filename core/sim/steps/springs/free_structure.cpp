#include "core/sim/steps/springs/free_structure.hpp"

#include <numeric>
#include <tuple>

#include "core/base/math.hpp"
#include "core/base/parallel.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr std::size_t kStretch = 2048;  // balls

/// Leaves `kept` of each velocity, and adds twice the energy that this takes to `lost`.
[[gnu::always_inline]] inline SimdVec3 dragged(const SimdVec3& velocity,
                                               const SimdDouble& inverse_mass, double kept,
                                               SimdDouble& lost) {
  const SimdDouble before = dot(velocity, velocity);
  lost += (1 - kept * kept) * before / (inverse_mass > 0 ? inverse_mass : splat(1));
  return (before < kNegligibleSquaredSpeed ? SimdDouble{} : splat(kept)) * velocity;
}

}  // namespace

bool FreeStructure::suits(const World& world) {
  const auto first = std::ranges::find_if(world.objects(), &BodyState::is_dynamic);
  const auto is_plain = [&](const BodyState& body) {
    return body.is_dynamic()
               ? !body.is_spinning() && body.steady == first->steady && body.drag == first->drag
               : !body.is_awake;
  };
  return world.bodies.size() == world.ball_count && world.box.walls == Walls::None &&
         !world.field.varies() && !world.is_planar &&
         std::ranges::all_of(world.objects(), is_plain);
}

FreeStructure::FreeStructure(const World& world, LinkForces& links)
    : velocities_(world.ball_count),
      accelerations_(world.ball_count),
      inverse_masses_(world.ball_count + kSimdWidth),
      sums_((world.ball_count + kStretch - 1) / kStretch) {
  for (BodyIndex i = 0; i < world.ball_count; ++i) {
    const BodyState& body = world.bodies[i];
    links.positions().set(i, body.motion.path.position);
    if (!body.is_dynamic()) continue;
    velocities_.set(i, body.motion.path.velocity);
    accelerations_.set(i, body.load.acceleration);
    inverse_masses_[i] = body.inverse_mass;
    std::tie(steady_, drag_) = std::pair(body.steady, body.drag);
  }
}

double FreeStructure::move_stretch(Half half, double seconds, LinkForces& links,
                                   std::size_t stretch) {
  const auto positions = links.positions().simd();
  const auto velocities = velocities_.simd();
  const auto accelerations = accelerations_.simd();
  const double kept = math::exp(-drag_ * seconds / 2);
  const SimdVec3 steady = splat(steady_);
  const std::size_t end = std::min((stretch + 1) * kStretch, velocities_.size());
  SimdDouble lost{};
  for (std::size_t i = stretch * kStretch; i < end; i += kSimdWidth) {
    const SimdDouble inverse_mass = simd_load(&inverse_masses_[i]);
    SimdVec3 velocity = velocities.load(i);
    if (half == Half::Drift) {
      if (kept != 1) velocity = dragged(velocity, inverse_mass, kept, lost);
      velocity = velocity + splat(seconds / 2) * accelerations.load(i);
      positions.store(i, positions.load(i) + splat(seconds) * velocity);
    } else {
      const SimdDouble freedom = inverse_mass > 0 ? splat(1) : SimdDouble{};
      const SimdVec3 acceleration = freedom * steady + inverse_mass * links.take_forces(i);
      accelerations.store(i, acceleration);
      velocity = velocity + splat(seconds / 2) * acceleration;
      if (kept != 1) velocity = dragged(velocity, inverse_mass, kept, lost);
    }
    velocities.store(i, velocity);
  }
  return horizontal_sum(lost) / 2;
}

CAROM_AVX2 double FreeStructure::move_stretch_avx2(Half half, double seconds, LinkForces& links,
                                                   std::size_t stretch) {
  return move_stretch(half, seconds, links, stretch);
}

double FreeStructure::move_all(Half half, double seconds, LinkForces& links) {
  parallel_for(sums_.size(), [&](std::size_t i) {
    sums_[i] = uses_avx2_ ? move_stretch_avx2(half, seconds, links, i)
                          : move_stretch(half, seconds, links, i);
  });
  return std::accumulate(sums_.begin(), sums_.end(), 0.0);
}

double FreeStructure::take(double seconds, double time, LinkForces& links) {
  double dissipated = move_all(Half::Drift, seconds, links);
  dissipated += links.pull();
  dissipated += move_all(Half::Kick, seconds, links);
  return dissipated + links.snap(time, [&](std::uint32_t a, std::uint32_t b, const Vec3& force) {
    accelerations_.set(a, accelerations_[a] - inverse_masses_[a] * force);
    accelerations_.set(b, accelerations_[b] + inverse_masses_[b] * force);
  });
}

void FreeStructure::write_to(Scene& scene, const LinkForces& links) const {
  std::vector<Ball>& balls = scene.balls.edit();
  for (std::size_t i = 0; i < balls.size(); ++i)
    if (inverse_masses_[i] > 0)
      std::tie(balls[i].position, balls[i].velocity) =
          std::pair(links.positions()[i], velocities_[i]);
}

}  // namespace carom
