#include "core/sim/steps/springs.hpp"

namespace carom {
namespace {

/// Stands in for the last substep when the solver begins, to tell which way things are moving.
constexpr double kInstant = 1e-9;
constexpr std::size_t kBatch = 64;

}  // namespace

SpringForces::SpringForces(const Scene& scene, World& world)
    : platform_(scene.platform),
      period_(period_of(scene.box)),
      return_factor_(scene.springs.return_factor) {
  const auto just_before = [&](int ball) {
    return world.movers[ball].motion.path.position -
           kInstant * world.movers[ball].motion.path.velocity;
  };
  for (std::uint32_t i = 0; i < scene.links.size(); ++i) {
    const Link& link = scene.links[i];
    if (link.snapped) continue;
    const auto [a, b] = link.ends;
    const double breaking = *link.relaxed > kShortestBreakable
                                ? *link.relaxed * link.snap.value_or(scene.springs.snap)
                                : kInfinity;
    springs_.push_back({static_cast<MoverIndex>(a), static_cast<MoverIndex>(b), *link.relaxed,
                        link.stiffness.value_or(scene.springs.stiffness), breaking,
                        length(span_between(just_before(a), just_before(b))), 0, i});
    world.movers[a].is_linked = world.movers[b].is_linked = true;
  }
  if (!springs_.empty()) nodes_.resize(world.ball_count);
  for (MoverIndex i = 0; platform_ && i < world.ball_count; ++i)
    footings_.push_back({std::max(
        0.0, press_of(*platform_, just_before(static_cast<int>(i)), world.movers[i].collider.radius)
                 .depth)});
  find_top_frequency(world);
}

void SpringForces::find_top_frequency(const World& world) {
  std::vector<double> rows(world.ball_count);
  for (const Spring& spring : springs_) {
    const double a = world.movers[spring.a].inverse_mass;
    const double b = world.movers[spring.b].inverse_mass;
    rows[spring.a] += spring.stiffness * (a + std::sqrt(a * b));
    rows[spring.b] += spring.stiffness * (b + std::sqrt(a * b));
  }
  for (MoverIndex i = 0; i < world.ball_count; ++i)
    top_frequency_ = std::max(
        top_frequency_,
        std::sqrt(rows[i] + (platform_ ? platform_->stiffness * world.movers[i].inverse_mass : 0)));
}

void SpringForces::apply(World& world, std::span<Load> loads) {
  if (!springs_.empty()) apply_links(world, loads);
  if (platform_) apply_platform(world, loads);
}

// Three short loops with no branches keep many square roots and divisions in flight at once, which
// one long loop does not.
double SpringForces::pull(std::span<Spring> batch) {
  std::array<std::array<double, kBatch>, 3> spans;
  std::array<double, kBatch> sizes;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Vec3 span = span_between(nodes_[batch[i].a].position, nodes_[batch[i].b].position);
    for (int axis = 0; axis < 3; ++axis) spans[axis][i] = span[axis];
    sizes[i] = length(span);
  }
  const double withheld_share = 1 - return_factor_;
  std::array<double, kBatch> scales;
  double work = 0;
  double overstretch = -kInfinity;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    Spring& spring = batch[i];
    const double growth = sizes[i] - std::exchange(spring.length, sizes[i]);
    const double tension = spring.stiffness * (sizes[i] - spring.relaxed);
    const double returning = 0.5 - std::copysign(0.5, growth * tension + 0.0);  // 1 or 0
    const double withheld = returning * withheld_share * tension;
    work += (std::exchange(spring.withheld, withheld) + withheld) * growth;
    overstretch = std::max(overstretch, sizes[i] - spring.breaking_length);
    scales[i] = (tension - withheld) / (sizes[i] + 1e-300);
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Vec3 force = scales[i] * Vec3(spans[0][i], spans[1][i], spans[2][i]);
    nodes_[batch[i].a].force += force;
    nodes_[batch[i].b].force -= force;
  }
  has_overstretched_ = has_overstretched_ || overstretch > 0;
  return -work / 2;
}

void SpringForces::apply_links(World& world, std::span<Load> loads) {
  for (MoverIndex i = 0; i < nodes_.size(); ++i) nodes_[i] = {world.movers[i].motion.path.position};
  for (std::size_t first = 0; first < springs_.size(); first += kBatch)
    world.tally.dissipated +=
        pull(std::span(springs_).subspan(first, std::min(kBatch, springs_.size() - first)));
  for (MoverIndex i = 0; i < nodes_.size(); ++i)
    loads[i].acceleration += nodes_[i].force * (1 / world.movers[i].mass);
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
  if (!std::exchange(has_overstretched_, false)) return;
  std::erase_if(springs_, [&](const Spring& spring) {
    if (spring.length <= spring.breaking_length) return false;
    Mover& a = world.movers[spring.a];
    Mover& b = world.movers[spring.b];
    const double stretch = spring.length - spring.relaxed;
    const Vec3 force = (spring.stiffness * stretch - spring.withheld) / spring.length *
                       span_between(a.motion.path.position, b.motion.path.position);
    a.load.acceleration -= force / a.mass;
    b.load.acceleration += force / b.mass;
    world.tally.dissipated += spring.stiffness * stretch * stretch / 2;
    snapped_.emplace_back(spring.link, time);
    return true;
  });
}

void SpringForces::write_to(Scene& scene) const {
  for (const auto& [index, time] : snapped_) {
    Link& link = scene.links.edit()[index];
    link.snapped = true;
    link.snapped_at = scene.time + time;
  }
}

}  // namespace carom
