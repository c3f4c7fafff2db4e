#include "core/sim/steps/springs/springs.hpp"

namespace carom {
namespace {

/// Stands in for the last substep when the solver begins, to tell which way things are moving.
constexpr double kInstant = 1e-9;

}  // namespace

SpringForces::SpringForces(const Scene& scene, World& world) : platform_(scene.platform) {
  const auto just_before = [&](int ball) {
    return world.movers[ball].motion.path.position -
           kInstant * world.movers[ball].motion.path.velocity;
  };
  links_ = LinkForces(scene, just_before);

  for (const Link& link : scene.links)
    if (!link.snapped)
      world.movers[link.ends[0]].is_linked = world.movers[link.ends[1]].is_linked = true;
  for (MoverIndex i = 0; platform_ && i < world.ball_count; ++i)
    footings_.push_back({std::max(
        0.0, press_of(*platform_, just_before(static_cast<int>(i)), world.movers[i].collider.radius)
                 .depth)});
  find_top_frequency(scene, world);
}

void SpringForces::find_top_frequency(const Scene& scene, const World& world) {
  std::vector<double> rows(world.ball_count);
  for (const Link& link : scene.links) {
    const double both = std::sqrt(world.movers[link.ends[0]].inverse_mass *
                                  world.movers[link.ends[1]].inverse_mass);
    for (const int end : link.ends)
      rows[end] += link.snapped ? 0
                                : link.stiffness.value_or(scene.springs.stiffness) *
                                      (world.movers[end].inverse_mass + both);
  }
  for (MoverIndex i = 0; i < world.ball_count; ++i)
    top_frequency_ = std::max(
        top_frequency_,
        std::sqrt(rows[i] + (platform_ ? platform_->stiffness * world.movers[i].inverse_mass : 0)));
}

void SpringForces::apply(World& world, std::span<Load> loads) {
  if (links_.size() > 0) apply_links(world, loads);
  if (platform_) apply_platform(world, loads);
}

void SpringForces::apply_links(World& world, std::span<Load> loads) {
  for (MoverIndex i = 0; i < world.ball_count; ++i)
    links_.positions().set(i, world.movers[i].motion.path.position);
  world.tally.dissipated += links_.pull();
  for (std::size_t first = 0; first < world.ball_count; first += kLanes) {
    const LaneVec forces = links_.take_forces(first);
    for (std::size_t i = first; i < std::min<std::size_t>(first + kLanes, world.ball_count); ++i)
      loads[i].acceleration += forces[i - first] * (1 / world.movers[i].mass);
  }
}

void SpringForces::apply_platform(World& world, std::span<Load> loads) {
  for (MoverIndex i = 0; i < footings_.size(); ++i) {
    const Mover& ball = world.movers[i];
    Footing& footing = footings_[i];
    const Press press = press_of(*platform_, ball.motion.path.position, ball.collider.radius);
    if (!ball.is_free() || (press.depth <= 0 && footing.depth == 0 && footing.mean_force == 0))
      continue;
    const double depth = std::max(press.depth, 0.0);
    const double full = platform_->stiffness * depth;
    const double withheld = depth < footing.depth ? full / 2 : 0;

    const Vec3 normal = depth > 0 ? press.normal : footing.normal;
    // A ball that lands or leaves feels the platform for only part of the substep.
    const double rise = dot(ball.travel, normal);
    const double share =
        depth > 0 && footing.depth > 0
            ? 1
            : std::min(1.0, std::abs(depth - footing.depth) / (std::abs(rise) + 1e-300));
    const double applied = (footing.force + full - withheld) / 2;
    world.tally.dissipated += (footing.withheld + withheld) / 2 * share * rise;
    footing = {depth, withheld, full - withheld, share * applied, (1 - share) * applied, normal};
    loads[i].acceleration += footing.force * ball.inverse_mass * normal;
  }
}

void SpringForces::rub(World& world, double substep) const {
  for (MoverIndex i = 0; i < footings_.size(); ++i) {
    if (footings_[i].mean_force == 0) continue;
    Mover& ball = world.movers[i];
    Vec3& velocity = ball.motion.path.velocity;
    velocity -= footings_[i].excess * substep * ball.inverse_mass * footings_[i].normal;
    const Vec3 slide = across(velocity, footings_[i].normal);
    const double loss = platform_->friction * footings_[i].mean_force * substep * ball.inverse_mass;
    const double kept = squared(slide) > loss * loss ? 1 - loss / length(slide) : 0;
    velocity -= (1 - kept) * slide;
    world.tally.dissipated += ball.mass * (1 - kept * kept) * squared(slide) / 2;
  }
}

void SpringForces::snap(World& world, double time) {
  world.tally.dissipated += links_.snap(time, [&](MoverIndex a, MoverIndex b, const Vec3& force) {
    world.movers[a].load.acceleration -= force / world.movers[a].mass;
    world.movers[b].load.acceleration += force / world.movers[b].mass;
  });
}

}  // namespace carom
