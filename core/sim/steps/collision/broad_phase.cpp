#include "core/sim/steps/collision/broad_phase.hpp"

#include "core/base/math.hpp"
#include "core/geometry/roots.hpp"

namespace carom {
namespace {

constexpr double kMinPadding = 0.25;  // in radii
constexpr double kSubstepsPerRefit = 2;
/// A bound is centred this share of its padding ahead of its body, at most.
constexpr double kLead = 0.7;
constexpr double kCoveredMoves = 2.2;
constexpr double kEscapeRoundoff = 1e-6;
constexpr double kLoosest = 1.5;  // times the padding that it would get now

bool stops(const StaticCollider& surface, const BodyState& body) {
  return body.is_dynamic() && surface.stops(body.collider);
}

double spacing_in(const World& world) {
  Bounds bounds;
  for (const BodyState& body : world.objects())
    bounds.include(body.motion.path.position, body.collider.radius);
  const Vec3 size = world.box.walls == Walls::None ? bounds.size() : world.box.size;
  if (world.is_planar) return std::sqrt(size.x * size.y / world.object_count);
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
  is_needed_ = is_needed_ || !world.mechanisms.empty();
  if (!is_needed_) return;
  grid_ = SphereGrid(world.object_count, period_of(world.box));
  of_.resize(world.object_count);
  spacing_ = spacing_in(world);
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (world.bodies[i].is_present) refit(world, i, 0);
}

/// How much further a body could go in any direction, after a move.
double BroadPhase::slack(const World& world, BodyIndex body, const Vec3& move) const {
  const Sphere& bound = grid_.sphere(body);
  return bound.radius - world.bodies[body].collider.radius -
         distance(bound.centre, world.bodies[body].motion.path.position + move);
}

// A straight path leaves a sphere that is smaller by all that acceleration can add.
double BroadPhase::escape_time(const World& world, BodyIndex body, double until) const {
  const BodyState& own = world.bodies[body];
  const Path& path = own.motion.path;
  const Sphere& bound = grid_.sphere(body);
  const Vec3 offset = path.position - bound.centre;
  const double seconds = until - own.since;
  const double pull = path.acceleration == Vec3(0) ? 0 : length(path.acceleration);
  const double room = bound.radius - own.collider.radius - pull * seconds * seconds / 2;
  const double spare = squared(room) - squared(offset);
  if (room <= 0 || spare <= kEscapeRoundoff * squared(room))
    return own.since + time_to_close(slack(world, body), -length(path.velocity), -pull);
  if (squared(offset + seconds * path.velocity) < squared(room)) return kNever;
  const double outward = dot(offset, path.velocity);
  return own.since + (std::sqrt(squared(outward) + squared(path.velocity) * spare) - outward) /
                         squared(path.velocity);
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

bool BroadPhase::is_near(const World& world, BodyIndex body, const Neighbour& neighbour) const {
  const Sphere& bound = grid_.sphere(body);
  if (const StaticCollider* surface = world.static_collider_at(neighbour.body))
    return rough_gap(bound, surface->place) < 0;
  const Sphere& other = grid_.sphere(neighbour.body);
  return squared(bound.centre - other.centre - shift_of(world, neighbour)) <
         squared(bound.radius + other.radius);
}

void BroadPhase::refit(const World& world, BodyIndex body, double substep) {
  const BodyState& own = world.bodies[body];
  const double padding = padding_for(world, own, substep);
  const Vec3 ahead = kSubstepsPerRefit * substep * own.motion.path.velocity;
  const double lead = std::min(
      length(ahead), std::min(kLead * padding, padding - kMinPadding * own.collider.radius));
  place(world, body,
        {own.motion.path.position + lead * unit_or(ahead, {}), own.collider.radius + padding});
}

void BroadPhase::cover(const World& world, BodyIndex body, const Vec3& move, double room) {
  const BodyState& own = world.bodies[body];
  const Vec3 lead = kCoveredMoves / 2 * move;
  const double padding = length(lead) + std::max(1.5 * room, kMinPadding * own.collider.radius);
  const bool is_loose = grid_.sphere(body).radius - own.collider.radius > kLoosest * padding;
  if (is_loose || std::min(slack(world, body), slack(world, body, move)) < room)
    place(world, body, {own.motion.path.position + lead, own.collider.radius + padding});
}

void BroadPhase::place(const World& world, BodyIndex body, const Sphere& bound) {
  const BodyState& own = world.bodies[body];
  grid_.place(body, bound);
  for (std::size_t i = of_[body].size(); i-- > 0;)
    if (!is_near(world, body, of_[body][i])) remove(of_[body][i].pair);
  for (BodyIndex i = world.object_count; i < world.bodies.size(); ++i)
    if (stops(*world.static_collider_at(i), own) && is_near(world, body, {0, i}))
      add(world, body, i, Vec3(0));
  if (!objects_collide_) return;
  grid_.for_each_overlap(bound, [&](BodyIndex index, const Vec3& shift) {
    if (index != body) add(world, body, index, shift);
  });
}

void BroadPhase::add(const World& world, BodyIndex body, BodyIndex other, const Vec3& shift) {
  const Vec3 stored = body < other ? shift : -shift;
  for (const Neighbour& known : of_[body])
    if (known.body == other &&
        (world.box.walls != Walls::Wrap || pairs_[known.pair].shift == stored))
      return;
  const BodyState& own = world.bodies[body];
  if (const BodyState& partner = world.bodies[other];
      other < world.object_count &&
      (partner.structure == own.structure || !(own.is_dynamic() || partner.is_dynamic())))
    return;
  if (!world.material_of(std::min(body, other), std::max(body, other)).collides) return;
  if (unused_.empty()) {
    unused_.push_back(static_cast<PairIndex>(pairs_.size()));
    pairs_.emplace_back();
  }
  const PairIndex index = unused_.back();
  unused_.pop_back();
  pairs_[index] = {std::min(body, other), std::max(body, other), stored};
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
