#include "core/sim/steps/collision/broad_phase.hpp"

namespace carom {
namespace {

constexpr double kLeastPadding = 0.25;  // in radii
constexpr double kSubstepsPerAnchor = 2;
constexpr double kLoosest = 1.5;  // times the padding that it would get now

bool stops(const Fixture& fixture, const Mover& mover) {
  return mover.is_free() && (fixture.stops_balls || !mover.collider.is_ball());
}

double spacing_in(const World& world) {
  Bounds bounds;
  for (const Mover& mover : world.objects())
    bounds.include(mover.motion.path.position, mover.collider.radius);
  const Vec3 size = world.box.walls == Walls::None ? bounds.size() : world.box.size;
  return std::cbrt(size.x * size.y * size.z / world.object_count);
}

}  // namespace

Pairs::Pairs(const World& world) {
  for (const Mover& mover : world.objects()) {
    objects_collide_ =
        objects_collide_ || (world.contact.pairs && mover.structure != world.movers[0].structure);
    is_needed_ = is_needed_ || objects_collide_ ||
                 std::ranges::any_of(*world.fixtures,
                                     [&](const Fixture& fixture) { return stops(fixture, mover); });
  }
  if (!is_needed_) return;
  grid_ = SphereGrid(world.object_count, period_of(world.box));
  of_.resize(world.object_count);
  spacing_ = spacing_in(world);
  for (MoverIndex i = 0; i < world.object_count; ++i)
    if (world.movers[i].is_present) anchor(world, i, 0);
}

double Pairs::slack(const World& world, MoverIndex mover) const {
  const Sphere& bound = grid_.sphere(mover);
  return bound.radius - world.movers[mover].collider.radius -
         distance(bound.centre, world.movers[mover].motion.path.position);
}

// Wide padding means few anchorings but many pairs, so it stops near the spacing of the objects.
double Pairs::padding_for(const World& world, const Mover& mover, double substep) const {
  const double stride = length(mover.motion.path.velocity) * substep;
  const double widest =
      world.box.walls == Walls::None ? std::max(spacing_ / 5, stride) : spacing_ / 5;
  return std::max(kLeastPadding * mover.collider.radius,
                  std::min(kSubstepsPerAnchor * stride, widest));
}

// Lasting contacts look a little ahead, so pairs must exist before the padding runs out.
bool Pairs::needs_anchoring(const World& world, MoverIndex mover, double substep) const {
  const double radius = world.movers[mover].collider.radius;
  return slack(world, mover) < 0.1 * radius ||
         grid_.sphere(mover).radius - radius >
             kLoosest * padding_for(world, world.movers[mover], substep);
}

bool Pairs::is_near(const World& world, const Pair& pair) const {
  const Sphere& bound = grid_.sphere(pair.a);
  if (const Fixture* fixture = world.fixture_at(pair.b))
    return rough_gap(bound, fixture->place) < 0;
  return distance(bound.centre, grid_.sphere(pair.b).centre + pair.shift) <
         bound.radius + grid_.sphere(pair.b).radius;
}

void Pairs::anchor(const World& world, MoverIndex mover, double substep) {
  const Mover& own = world.movers[mover];
  const Sphere bound{own.motion.path.position,
                     own.collider.radius + padding_for(world, own, substep)};
  grid_.place(mover, bound);
  for (std::size_t i = of_[mover].size(); i-- > 0;)
    if (const PairIndex pair = of_[mover][i].pair; !is_near(world, pairs_[pair])) remove(pair);
  for (MoverIndex i = world.object_count; i < world.movers.size(); ++i)
    if (stops(*world.fixture_at(i), own) && is_near(world, {mover, i})) add(mover, i, Vec3(0));
  if (!objects_collide_) return;
  grid_.for_each_overlap(bound, [&](MoverIndex index, const Vec3& shift) {
    const Mover& other = world.movers[index];
    if (other.structure != own.structure && (own.is_free() || other.is_free()))
      add(mover, index, shift);
  });
}

void Pairs::add(MoverIndex mover, MoverIndex other, const Vec3& shift) {
  const Pair pair = mover < other ? Pair{mover, other, shift} : Pair{other, mover, -shift};
  for (const Neighbour& known : of_[mover])
    if (known.mover == other && pairs_[known.pair].shift == pair.shift) return;
  if (unused_.empty()) {
    unused_.push_back(static_cast<PairIndex>(pairs_.size()));
    pairs_.emplace_back();
  }
  const PairIndex index = unused_.back();
  unused_.pop_back();
  pairs_[index] = pair;
  of_[mover].push_back({index, other});
  if (other < of_.size()) of_[other].push_back({index, mover});
}

void Pairs::remove(PairIndex index) {
  for (const MoverIndex end : {pairs_[index].a, pairs_[index].b})
    if (end < of_.size())
      std::erase_if(of_[end], [&](const Neighbour& each) { return each.pair == index; });
  pairs_[index] = {};
  unused_.push_back(index);
}

}  // namespace carom
