#include "core/sim/steps/springs/free_structure.hpp"

#include <numeric>
#include <tuple>

#include "core/base/parallel.hpp"

namespace carom {
namespace {

constexpr std::size_t kStretch = 2048;  // balls

/// Leaves `kept` of each velocity, and adds twice the energy that this takes to `lost`.
[[gnu::always_inline]] inline LaneVec dragged(const LaneVec& velocity, const Lanes& inverse_mass,
                                              double kept, Lanes& lost) {
  const Lanes before = dot(velocity, velocity);
  lost += (1 - kept * kept) * before / (inverse_mass > 0 ? inverse_mass : all_lanes(1));
  return (before < 1e-200 ? Lanes{} : all_lanes(kept)) * velocity;  // denormal numbers are slow
}

}  // namespace

bool FreeStructure::suits(const World& world) {
  const auto first = std::ranges::find_if(world.objects(), &Mover::is_free);
  const auto is_plain = [&](const Mover& mover) {
    return mover.is_free()
               ? !mover.is_spinning() && mover.steady == first->steady && mover.drag == first->drag
               : !mover.is_awake;
  };
  return world.movers.size() == world.ball_count && world.box.walls == Walls::None &&
         !world.field.varies() && std::ranges::all_of(world.objects(), is_plain);
}

FreeStructure::FreeStructure(const World& world, LinkForces& links)
    : velocities_(world.ball_count),
      accelerations_(world.ball_count),
      inverse_masses_(world.ball_count + kLanes),
      sums_((world.ball_count + kStretch - 1) / kStretch) {
  for (MoverIndex i = 0; i < world.ball_count; ++i) {
    const Mover& mover = world.movers[i];
    links.positions().set(i, mover.motion.path.position);
    if (!mover.is_free()) continue;
    velocities_.set(i, mover.motion.path.velocity);
    accelerations_.set(i, mover.load.acceleration);
    inverse_masses_[i] = mover.inverse_mass;
    std::tie(steady_, drag_) = std::pair(mover.steady, mover.drag);
  }
}

double FreeStructure::move_stretch(Half half, double seconds, LinkForces& links,
                                   std::size_t stretch) {
  const auto positions = links.positions().lanes();
  const auto velocities = velocities_.lanes();
  const auto accelerations = accelerations_.lanes();
  const double kept = std::exp(-drag_ * seconds / 2);
  const LaneVec steady = all_lanes(steady_);
  const std::size_t end = std::min((stretch + 1) * kStretch, velocities_.size());
  Lanes lost{};
  for (std::size_t i = stretch * kStretch; i < end; i += kLanes) {
    const Lanes inverse_mass = load_lanes(&inverse_masses_[i]);
    LaneVec velocity = velocities.load(i);
    if (half == Half::Drift) {
      if (kept != 1) velocity = dragged(velocity, inverse_mass, kept, lost);
      velocity = velocity + all_lanes(seconds / 2) * accelerations.load(i);
      positions.store(i, positions.load(i) + all_lanes(seconds) * velocity);
    } else {
      const Lanes freedom = inverse_mass > 0 ? all_lanes(1) : Lanes{};
      const LaneVec acceleration = freedom * steady + inverse_mass * links.take_forces(i);
      accelerations.store(i, acceleration);
      velocity = velocity + all_lanes(seconds / 2) * acceleration;
      if (kept != 1) velocity = dragged(velocity, inverse_mass, kept, lost);
    }
    velocities.store(i, velocity);
  }
  return lane_sum(lost) / 2;
}

CAROM_WIDE double FreeStructure::move_stretch_wide(Half half, double seconds, LinkForces& links,
                                                   std::size_t stretch) {
  return move_stretch(half, seconds, links, stretch);
}

double FreeStructure::move_all(Half half, double seconds, LinkForces& links) {
  parallel_for(sums_.size(), [&](std::size_t i) {
    sums_[i] = is_wide_ ? move_stretch_wide(half, seconds, links, i)
                        : move_stretch(half, seconds, links, i);
  });
  return std::accumulate(sums_.begin(), sums_.end(), 0.0);
}

void FreeStructure::take(double seconds, double time, LinkForces& links, Tally& tally) {
  tally.dissipated += move_all(Half::Drift, seconds, links);
  tally.dissipated += links.pull();
  tally.dissipated += move_all(Half::Kick, seconds, links);
  tally.dissipated += links.snap(time, [&](std::uint32_t a, std::uint32_t b, const Vec3& force) {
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
