#include "core/sim/steps/springs/springs.hpp"

#include "core/sim/forces/friction.hpp"
#include "core/sim/forces/platform.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// Stands in for the last substep when the solver begins, to tell which way things are moving.
constexpr double kInstant = 1e-9;

}  // namespace

SpringForces::SpringForces(const Scene& scene, World& world) : platform_(scene.platform) {
  const auto just_before = [&](std::size_t ball) {
    return world.bodies[ball].motion.path.position -
           kInstant * world.bodies[ball].motion.path.velocity;
  };
  links_ = LinkForces(scene, just_before);

  for (const Link& link : scene.links)
    for (const std::size_t end : ends_of(link, scene)) world.bodies[end].is_linked |= !link.snapped;
  for (BodyIndex i = 0; platform_ && i < world.ball_count; ++i)
    platform_contacts_.push_back({std::max(
        0.0, penetration_of(*platform_, just_before(i), world.bodies[i].collider.radius).depth)});
  find_top_frequency(scene, world);
}

void SpringForces::find_top_frequency(const Scene& scene, const World& world) {
  std::vector<double> rows(world.ball_count);
  for (const Link& link : scene.links) {
    const std::array ends = ends_of(link, scene);
    const double both =
        std::sqrt(world.bodies[ends[0]].inverse_mass * world.bodies[ends[1]].inverse_mass);
    for (const std::size_t end : ends)
      rows[end] += link.snapped ? 0
                                : link.stiffness.value_or(scene.springs.stiffness) *
                                      (world.bodies[end].inverse_mass + both);
  }
  for (BodyIndex i = 0; i < world.ball_count; ++i)
    top_frequency_ = std::max(
        top_frequency_,
        std::sqrt(rows[i] + (platform_ ? platform_->stiffness * world.bodies[i].inverse_mass : 0)));
}

void SpringForces::apply(World& world, std::span<Load> loads) {
  if (links_.size() > 0) apply_links(world, loads);
  if (platform_) apply_platform(world, loads);
}

void SpringForces::apply_links(World& world, std::span<Load> loads) {
  for (BodyIndex i = 0; i < world.ball_count; ++i)
    links_.positions().set(i, world.bodies[i].motion.path.position);
  world.smooth_losses += links_.pull();
  for (std::size_t first = 0; first < world.ball_count; first += kSimdWidth) {
    const SimdVec3 forces = links_.take_forces(first);
    for (std::size_t i = first; i < std::min<std::size_t>(first + kSimdWidth, world.ball_count);
         ++i)
      loads[i].acceleration += forces[i - first] * (1 / world.bodies[i].mass);
  }
}

void SpringForces::apply_platform(World& world, std::span<Load> loads) {
  for (BodyIndex i = 0; i < platform_contacts_.size(); ++i) {
    const BodyState& ball = world.bodies[i];
    PlatformContact& contact = platform_contacts_[i];
    const Penetration press =
        penetration_of(*platform_, ball.motion.path.position, ball.collider.radius);
    if (!ball.is_dynamic() || (press.depth <= 0 && contact.depth == 0 && contact.mean_force == 0))
      continue;
    const double depth = std::max(press.depth, 0.0);
    const PlatformLaw law{platform_->stiffness};
    const double withheld = law.withheld(depth, depth < contact.depth);
    const double force = law.force(depth, depth < contact.depth);

    const Vec3 normal = depth > 0 ? press.normal : contact.normal;
    // A ball that lands or leaves feels the platform for only part of the substep.
    const double rise = dot(ball.travel, normal);
    const double share =
        depth > 0 && contact.depth > 0
            ? 1
            : std::min(1.0, std::abs(depth - contact.depth) / (std::abs(rise) + kTinyLength));
    const double applied = (contact.force + force) / 2;
    world.smooth_losses += (contact.withheld + withheld) / 2 * share * rise;
    contact = {depth, withheld, force, share * applied, (1 - share) * applied, normal};
    loads[i].acceleration += contact.force * ball.inverse_mass * normal;
  }
}

void SpringForces::apply_friction(World& world, double substep) const {
  for (BodyIndex i = 0; i < platform_contacts_.size(); ++i) {
    if (platform_contacts_[i].mean_force == 0) continue;
    BodyState& ball = world.bodies[i];
    Vec3& velocity = ball.motion.path.velocity;
    velocity -=
        platform_contacts_[i].excess * substep * ball.inverse_mass * platform_contacts_[i].normal;
    const Vec3 slide = across(velocity, platform_contacts_[i].normal);
    const double loss = world.materials.against(i, SurfaceId::Platform).friction *
                        platform_contacts_[i].mean_force * substep * ball.inverse_mass;
    const double kept = slide_kept(slide, loss);
    velocity -= (1 - kept) * slide;
    world.smooth_losses += ball.mass * (1 - kept * kept) * squared(slide) / 2;
  }
}

void SpringForces::snap(World& world, double time) {
  world.smooth_losses += links_.snap(time, [&](BodyIndex a, BodyIndex b, const Vec3& force) {
    world.bodies[a].load.acceleration -= force / world.bodies[a].mass;
    world.bodies[b].load.acceleration += force / world.bodies[b].mass;
  });
}

}  // namespace carom
