#include "core/check/within_step.hpp"

#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// Each costs a run of the reference.
constexpr int kMostImpactsSearched = 16;
/// In radii: across two balls, and to the centre of a third.
constexpr double kThirdPartyReach = 5;

double radius_of_party(const Scene& scene, const Impact::Party& party) {
  return party.id == kNoObject ? 0 : bounding_sphere(scene, index_of(scene, party.id)).radius;
}

double speed_of_party(const Impact::Party& party) {
  return std::max(length(party.before), length(party.after));
}

double gap_to_surfaces(const Scene& scene, const Sphere& sphere) {
  double gap = scene.box.walls == Walls::Solid ? smallest(scene.box.size / 2.0 - abs(sphere.centre))
                                               : kInfinity;
  for (const Plane& plane : scene.planes)
    gap = std::min(gap, std::abs(dot(sphere.centre - plane.point, normalize(plane.normal))));
  return gap - sphere.radius;
}

/// `scene` is at the moment of the impact.
bool has_third_party(const Scene& scene, const Impact& impact, const Impact::Party& party,
                     double step) {
  if (party.id == kNoObject) return false;
  const std::size_t object = index_of(scene, party.id);
  const Sphere own = bounding_sphere(scene, object);
  if (impact.b.id != kNoObject && gap_to_surfaces(scene, own) < step * speed_of_party(party))
    return true;
  for (std::size_t other = 0; other < object_count(scene); ++other) {
    const ObjectRef id = object_at(scene, other).id;
    const double gap = length(span_between(scene, object, other)) - own.radius -
                       bounding_sphere(scene, other).radius;
    if (id != impact.a.id && id != impact.b.id && is_present(scene, other) &&
        gap < step * (speed_of_party(party) + length(velocity_of(scene, other))))
      return true;
  }
  return false;
}

/// Whether the two would have overlapped and been approaching for less than a step.
bool is_brief_graze(const Scene& scene, const Impact& impact, double step) {
  const Vec3 closing = impact.a.before - impact.b.before;
  const double reach = radius_of_party(scene, impact.a) + radius_of_party(scene, impact.b);
  const bool has_two_balls = index_in<Ball>(scene, impact.a.id) && impact.b.id != kNoObject &&
                             index_in<Ball>(scene, impact.b.id);
  return has_two_balls && reach * std::abs(dot(closing, impact.normal)) < step * squared(closing);
}

/// A pair that is taken back to its moment of touching can leave a ball in a wall until the next
/// step. One that is going in is only a missed collision.
bool is_left_in_wall(const Scene& scene, const Ball& ball) {
  const Vec3 depths = abs(ball.position) + ball.radius - scene.box.size / 2.0;
  for (int axis = 0; axis < 3 && scene.box.walls == Walls::Solid; ++axis)
    if (depths[axis] > 0 && ball.position[axis] * ball.velocity[axis] <= 0) return true;
  return false;
}

/// The object may be the third party, or be hit by it afterwards.
bool can_reach(const Trial& trial, const Impact& impact, std::size_t slot) {
  const Scene& scene = trial.from();
  const KinematicState& state = trial.expected(slot).state;
  const double radius =
      std::max({radius_of_party(scene, impact.a), radius_of_party(scene, impact.b),
                bounding_sphere(scene, trial.object(slot)).radius});
  const double speed = speed_of_party(impact.a) + speed_of_party(impact.b) + length(state.velocity);
  return length(offset_between(scene, impact.position, state.position)) <
         kThirdPartyReach * radius + speed * trial.seconds();
}

}  // namespace

bool is_too_brief_for_steps(const Trial& trial, std::size_t slot) {
  const Scene& from = trial.from();
  if (!from.contact.pairs) return false;
  const double step = trial.longest_step();
  if (const std::size_t object = trial.object(slot);
      body_at(from, object) == nullptr && is_left_in_wall(from, from.balls[object]))
    return true;
  int searched = 0;
  for (const Impact& impact : trial.to().impacts) {
    if (!can_reach(trial, impact, slot)) continue;
    if (is_brief_graze(from, impact, step)) return true;
    if (++searched > kMostImpactsSearched) break;
    const std::optional<Frame> then = follow(from, impact.time - from.time);
    if (then && (has_third_party(then->scene, impact, impact.a, step) ||
                 has_third_party(then->scene, impact, impact.b, step)))
      return true;
  }
  return false;
}

}  // namespace carom
