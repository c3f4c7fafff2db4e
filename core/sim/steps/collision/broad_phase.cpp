#include "core/sim/steps/collision/broad_phase.hpp"

#include "core/base/math.hpp"

namespace carom {
namespace {

constexpr double kMinPadding = 0.25;  // in radii
constexpr double kSubstepsPerRefit = 2;
constexpr double kLoosest = 1.5;  // times the padding that it would get now

bool stops(const StaticCollider& surface, const BodyState& body) {
  return body.is_dynamic() && surface.stops(body.collider);
}

double spacing_in(const World& world) {
  Bounds bounds;
  for (const BodyState& body : world.objects())
    bounds.include(body.motion.path.position, body.collider.radius);
  const Vec3 size = world.box.walls == Walls::None ? bounds.size() : world.box.size;
  return math::cbrt(size.x * size.y * size.z / world.object_count);
}

}  // namespace

BroadPhase::BroadPhase(const World& world) {
  for (const BodyState& body : world.objects()) {
    objects_collide_ =
        objects_collide_ || (world.objects_collide && body.structure != world.bodies[0].structure);
    is_needed_ = is_needed_ || objects_collide_ ||
                 std::ranges::any_of(*world.statics, [&](const StaticCollider& surface) {
                   return stops(surface, body);
                 });
  }
  if (!is_needed_) return;
  grid_ = SphereGrid(world.object_count, period_of(world.box));
  of_.resize(world.object_count);
  spacing_ = spacing_in(world);
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (world.bodies[i].is_present) refit(world, i, 0);
}

double BroadPhase::slack(const World& world, BodyIndex body) const {
  const Sphere& bound = grid_.sphere(body);
  return bound.radius - world.bodies[body].collider.radius -
         distance(bound.centre, world.bodies[body].motion.path.position);
}

// Wide padding means few refits but many pairs, so it stops near the spacing of the objects.
double BroadPhase::padding_for(const World& world, const BodyState& body, double substep) const {
  const double stride = length(body.motion.path.velocity) * substep;
  const double widest =
      world.box.walls == Walls::None ? std::max(spacing_ / 5, stride) : spacing_ / 5;
  return std::max(kMinPadding * body.collider.radius, std::min(kSubstepsPerRefit * stride, widest));
}

// Resting contacts look a little ahead, so pairs must exist before the padding runs out.
bool BroadPhase::needs_refit(const World& world, BodyIndex body, double substep) const {
  const double radius = world.bodies[body].collider.radius;
  return slack(world, body) < 0.1 * radius ||
         grid_.sphere(body).radius - radius >
             kLoosest * padding_for(world, world.bodies[body], substep);
}

bool BroadPhase::is_near(const World& world, const Pair& pair) const {
  const Sphere& bound = grid_.sphere(pair.a);
  if (const StaticCollider* surface = world.static_collider_at(pair.b))
    return rough_gap(bound, surface->place) < 0;
  return distance(bound.centre, grid_.sphere(pair.b).centre + pair.shift) <
         bound.radius + grid_.sphere(pair.b).radius;
}

void BroadPhase::refit(const World& world, BodyIndex body, double substep) {
  const BodyState& own = world.bodies[body];
  const Sphere bound{own.motion.path.position,
                     own.collider.radius + padding_for(world, own, substep)};
  grid_.place(body, bound);
  for (std::size_t i = of_[body].size(); i-- > 0;)
    if (const PairIndex pair = of_[body][i].pair; !is_near(world, pairs_[pair])) remove(pair);
  for (BodyIndex i = world.object_count; i < world.bodies.size(); ++i)
    if (stops(*world.static_collider_at(i), own) && is_near(world, {body, i}))
      add(body, i, Vec3(0));
  if (!objects_collide_) return;
  grid_.for_each_overlap(bound, [&](BodyIndex index, const Vec3& shift) {
    const BodyState& other = world.bodies[index];
    if (other.structure != own.structure && (own.is_dynamic() || other.is_dynamic()))
      add(body, index, shift);
  });
}

void BroadPhase::add(BodyIndex body, BodyIndex other, const Vec3& shift) {
  const Pair pair = body < other ? Pair{body, other, shift} : Pair{other, body, -shift};
  for (const Neighbour& known : of_[body])
    if (known.body == other && pairs_[known.pair].shift == pair.shift) return;
  if (unused_.empty()) {
    unused_.push_back(static_cast<PairIndex>(pairs_.size()));
    pairs_.emplace_back();
  }
  const PairIndex index = unused_.back();
  unused_.pop_back();
  pairs_[index] = pair;
  of_[body].push_back({index, other});
  if (other < of_.size()) of_[other].push_back({index, body});
}

void BroadPhase::remove(PairIndex index) {
  for (const BodyIndex end : {pairs_[index].a, pairs_[index].b})
    if (end < of_.size())
      std::erase_if(of_[end], [&](const Neighbour& each) { return each.pair == index; });
  pairs_[index] = {};
  unused_.push_back(index);
}

}  // namespace carom
