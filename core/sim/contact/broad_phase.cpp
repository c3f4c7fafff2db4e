#include "core/sim/contact/broad_phase.hpp"

#include "core/geometry/roots.hpp"
#include "core/sim/contact/constants.hpp"

namespace carom {
namespace {

// These change only the speed. A bound is padded for so many moves, and centred this share of its
// padding ahead of its body at most.
constexpr double kPaddedMoves = 2.2;
constexpr double kLead = 0.7;
/// Padding grows or shrinks by this factor while a body has fewer or more neighbours than these.
constexpr double kPaddingGrowth = 1.5;
constexpr Interval kUsualNeighbours{2, 4};
/// A neighbour moves alongside a body if their velocities differ by under this share.
constexpr double kAlongside = 0.1;

bool stops(const StaticCollider& surface, const BodyState& body) {
  return body.is_dynamic() && surface.stops(body.collider);
}

/// Whether a sphere stays within a bound through a straight move.
bool covers(const Sphere& bound, const Sphere& from, const Vec3& move) {
  const Vec3 offset = from.centre - bound.centre;
  return bound.radius > from.radius &&
         std::max(squared(offset), squared(offset + move)) <= squared(bound.radius - from.radius);
}

Sphere bound_for(const Sphere& from, const Vec3& move, double room) {
  const Vec3 lead = kPaddedMoves / 2 * move;
  return {from.centre + lead, from.radius + length(lead) +
                                  std::max(kPaddingGrowth * room, kLeastPadding * from.radius)};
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
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (const BodyState& body = world.bodies[i]; body.is_present)
      place(world, i, {body.motion.path.position, (1 + kLeastPadding) * body.collider.radius});
}

/// How much further than a position a body could go in any direction.
double BroadPhase::slack(const World& world, BodyIndex body, const Vec3& position) const {
  const Sphere& bound = grid_.sphere(body);
  return bound.radius - world.bodies[body].collider.radius - distance(bound.centre, position);
}

// A straight path leaves a sphere that is smaller by all that acceleration can add.
double BroadPhase::escape_time(const World& world, BodyIndex body, const Interval& times) const {
  const BodyState& own = world.bodies[body];
  const Path path =
      own.since == times.low && !own.is_on_curve() ? own.motion.path : own.path_at(times.low);
  const Sphere& bound = grid_.sphere(body);
  const Vec3 offset = path.position - bound.centre;
  const double seconds = times.high - times.low;
  const Vec3 parts = abs(path.acceleration);
  const double pull = parts.x + parts.y + parts.z + seconds * own.curve.acceleration_rate;
  const double room = bound.radius - own.collider.radius - pull * seconds * seconds / 2;
  const double spare = squared(room) - squared(offset);
  if (room <= 0 || spare <= kTouchingBand * squared(room))
    return times.low +
           time_to_close(slack(world, body, path.position), -length(path.velocity), -pull);
  if (squared(offset + seconds * path.velocity) < squared(room)) return kNever;
  const double outward = dot(offset, path.velocity);
  return times.low + (std::sqrt(squared(outward) + squared(path.velocity) * spare) - outward) /
                         squared(path.velocity);
}

// Wide padding means few refits but many pairs, so a body's own neighbours say how wide it may be.
void BroadPhase::refit(const World& world, BodyIndex body, double time, double seconds) {
  const BodyState& own = world.bodies[body];
  const Path path = own.path_at(time);
  const double least = kLeastPadding * own.collider.radius;
  // Those that fall alongside it cost little, and count for less.
  double neighbours = 0;
  const bool is_fast = squared(seconds * path.velocity) > squared(own.collider.radius / kAlongside);
  for (const Neighbour& each : of_[body])
    neighbours += is_fast && squared(world.bodies[each.body].path_at(time).velocity -
                                     path.velocity) < squared(kAlongside * path.velocity)
                      ? kAlongside
                      : 1;
  const double widest = (grid_.sphere(body).radius - own.collider.radius) *
                        (neighbours < kUsualNeighbours.low    ? kPaddingGrowth
                         : neighbours > kUsualNeighbours.high ? 1 / kPaddingGrowth
                                                              : 1);
  const Vec3 ahead = kPaddedMoves * seconds * path.velocity;
  const double room = world.box.walls == Walls::Wrap ? smallest(world.box.size) / 4 : kInfinity;
  const double padding = std::max(least, std::min({length(ahead), widest, room}));
  const double lead = std::min({length(ahead), kLead * padding, padding - least});
  place(world, body, {path.position + lead * unit_or(ahead, {}), own.collider.radius + padding});
}

bool BroadPhase::is_loose(const World& world, BodyIndex body, double time, double seconds) const {
  const BodyState& own = world.bodies[body];
  const double padding = (grid_.sphere(body).radius - own.collider.radius) / kPaddingGrowth;
  return padding > kLeastPadding * own.collider.radius &&
         squared(padding) > squared(kPaddedMoves * seconds * own.path_at(time).velocity);
}

void BroadPhase::cover(const World& world, BodyIndex body, const Sphere& from, const Vec3& move,
                       double room) {
  if (!is_needed_) return;
  const Sphere& bound = grid_.sphere(body);
  const Sphere wanted = bound_for(from, move, room);
  const bool is_wide = bound.radius - from.radius > kPaddingGrowth * (wanted.radius - from.radius);
  if (is_wide || !covers(bound, {from.centre, from.radius + room}, move))
    place(world, body, wanted);
}

bool BroadPhase::widen(const World& world, BodyIndex body, const Sphere& from, const Vec3& move) {
  if (!is_needed_ || covers(grid_.sphere(body), from, move)) return false;
  grid_.place(body, bound_for(from, move, 0));
  add_pairs(world, body);
  return true;
}

void BroadPhase::follow_jump(BodyIndex body, const Vec3& jump) {
  grid_.place(body, {grid_.sphere(body).centre + jump, grid_.sphere(body).radius});
  for (const Neighbour& next : of_[body])
    if (next.body < of_.size()) pairs_[next.pair].shift += next.body > body ? jump : -jump;
}

bool BroadPhase::is_near(const World& world, BodyIndex body, const Neighbour& neighbour) const {
  const Sphere& bound = grid_.sphere(body);
  if (const StaticCollider* surface = world.static_collider_at(neighbour.body))
    return rough_gap(bound, surface->place) < 0;
  const Sphere& other = grid_.sphere(neighbour.body);
  return squared(bound.centre - other.centre - shift_of(world, neighbour)) <
         squared(bound.radius + other.radius);
}

void BroadPhase::place(const World& world, BodyIndex body, const Sphere& bound) {
  grid_.place(body, bound);
  for (std::size_t i = of_[body].size(); i-- > 0;)
    if (!is_near(world, body, of_[body][i]) && !pairs_[of_[body][i].pair].is_lasting)
      remove(of_[body][i].pair);
  add_pairs(world, body);
}

void BroadPhase::add_pairs(const World& world, BodyIndex body) {
  const BodyState& own = world.bodies[body];
  added_.clear();
  for (BodyIndex i = world.object_count; i < world.bodies.size(); ++i)
    if (stops(*world.static_collider_at(i), own) && is_near(world, body, {0, i}))
      add(world, body, i, Vec3(0));
  if (!objects_collide_) return;
  grid_.for_each_overlap(grid_.sphere(body), [&](BodyIndex index, const Vec3& shift) {
    if (index != body) add(world, body, index, shift);
  });
}

void BroadPhase::add(const World& world, BodyIndex body, BodyIndex other, const Vec3& shift) {
  const Vec3 stored = body < other ? shift : -shift;
  for (const Neighbour& known : of_[body])
    if (known.body == other &&
        (world.box.walls != Walls::Wrap ||
         largest(abs(pairs_[known.pair].shift - stored) / world.box.size) < 0.5))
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
  added_.push_back(index);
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
