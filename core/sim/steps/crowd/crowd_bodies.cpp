#include "core/sim/steps/crowd/crowd_bodies.hpp"

#include "core/sim/steps/islands/island.hpp"

namespace carom {
namespace {

/// A shove is passed on this many times, and this much of it each time.
constexpr int kShoveRounds = 2;
constexpr float kShoveShare = 0.8F;
/// A smaller crowd is not worth two threads.
constexpr std::size_t kFewestToHalve = 400;

void enlist_one(StepState& state, BodyIndex index) {
  BodyState& body = state.world.bodies[index];
  if (body.is_asleep()) std::tie(body.is_awake, body.quiet_time) = std::pair(true, 0);
  body.is_in_crowd = true;
  body.was_stray = false;
  for (const Neighbour& neighbour : state.pairs.of(index)) {
    Pair& pair = state.pairs[neighbour.pair];
    pair.clear_until = pair.found_at = -kInfinity;
    pair.is_resting = false;
  }
}

}  // namespace

void enlist(StepState& state, BodyIndex index, std::vector<BodyIndex>& members) {
  const std::optional<std::uint32_t> mechanism = state.world.bodies[index].mechanism;
  if (!mechanism) return enlist_one(state, members.emplace_back(index));
  for (const JointedBody& part : state.world.mechanisms[*mechanism].bodies)
    if (part.is_dynamic()) enlist_one(state, members.emplace_back(*part.object));
}

void CrowdBodies::pack(StepState& state) {
  const World& world = state.world;
  const double seconds = state.substep.length;
  bodies.resize(world.bodies.size());
  for (BodyIndex i = 0; i < bodies.size(); ++i) {
    const BodyState& body = world.bodies[i];
    const Vec3 spin = body.is_awake ? body.spin() : Vec3(0);
    const double pull = length(body.load.acceleration);
    const double sweep =
        seconds * ((body.collider.solid != nullptr ? length(spin) * body.collider.radius : 0) +
                   seconds * pull);
    bodies[i] = {body.motion.path.position,
                 body.motion.path.velocity,
                 spin,
                 static_cast<float>(body.collider.radius),
                 static_cast<float>(body.collider.size()),
                 static_cast<float>(sweep),
                 0,
                 static_cast<float>(2 * state.substep.nominal * pull),
                 0,
                 body.collider.is_ball(),
                 body.is_dynamic(),
                 body.is_in_crowd,
                 body.is_in_crowd || body.type == MotionType::Static,
                 body.is_supported};
    if (body.is_awake && body.is_present)
      state.pairs.cover(world, i, seconds * body.motion.path.velocity,
                        seconds * seconds * pull + kManifoldDrift * body.collider.size());
  }
}

Candidate CrowdBodies::candidate_for(const StepState& state, BodyIndex body,
                                     const Neighbour& neighbour) const {
  const CrowdBody& a = bodies[body];
  const CrowdBody& b = bodies[neighbour.body];
  const glm::vec3 move = static_cast<float>(state.substep.length) * (a.velocity - b.velocity);
  Candidate found{neighbour.pair, body, neighbour.body};
  if (const StaticCollider* surface = state.world.static_collider_at(neighbour.body)) {
    found.gap = static_cast<float>(rough_gap({a.position, a.radius}, surface->place));
    found.approach = surface->place.collider.is_half_space()
                         ? -dot(move, glm::vec3(surface->place.pose.axes[2]))
                         : length(move);
  } else {
    const glm::vec3 apart = a.position - b.position - state.pairs.shift_of(state.world, neighbour);
    const float span = length(apart);
    found.gap = span - a.radius - b.radius;
    found.approach = a.is_ball && b.is_ball ? -dot(move, apart) / span : length(move);
  }
  found.approach = found.approach > 0 ? found.approach : 0;
  return found;
}

bool CrowdBodies::should_join(StepState& state, const Candidate& candidate) {
  const BodyState& member = state.world.bodies[candidate.a];
  const BodyState& other = state.world.bodies[candidate.b];
  // A member that is pushed on may be stopped dead.
  const double stride =
      member.is_supported ? state.substep.length * length(member.motion.path.velocity) : 0;
  const double margin = margin_of(candidate) + stride;
  if (candidate.gap > margin || std::ranges::find(strikers_, candidate.b) != strikers_.end())
    return false;
  Pair& pair = state.pairs[candidate.pair];
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const std::span<const ManifoldPoint> points =
      manifolds_.build(a.place(), b.place(pair.shift),
                       {margin, kCrowdPrecision * state.size_of(pair), 1, true}, pair.normal);
  if (points.empty()) return false;
  const ManifoldPoint& nearest = *std::ranges::min_element(points, {}, &ManifoldPoint::gap);
  const double closing = dot(b.motion.path.velocity - a.motion.path.velocity, nearest.normal);
  const bool is_striking =
      other.is_awake && nearest.gap > 0 && closing > bodies[candidate.b].resting_speed &&
      squared(other.motion.path.velocity) > squared(member.motion.path.velocity);
  if (!is_striking || strikers_.size() >= max_strikers_ ||
      (other.is_supported && !other.collider.is_ball()))
    return true;
  strikers_.push_back(candidate.b);
  return false;
}

/// A body that would overlap another is moved off its path by as much, and passes that on.
void CrowdBodies::spread_shoves() {
  for (int round = 0; round < kShoveRounds; ++round) {
    for (const Candidate& each : candidates) {
      CrowdBody& a = bodies[each.a];
      CrowdBody& b = bodies[each.b];
      const float excess = each.approach - std::max(each.gap, 0.0F);
      const float passed = kShoveShare * std::max(a.shove, b.shove) - std::max(each.gap, 0.0F);
      a.shove = std::max({a.shove, excess, passed});
      b.shove = b.is_dynamic ? std::max({b.shove, excess, passed}) : 0;
    }
  }
}

/// Across the axis that they are most spread along, so that few contacts join the halves. Spread
/// along the load counts for less, since a heap's lower half has more of the work.
void CrowdBodies::halve(std::vector<BodyIndex>& members, const Vec3& load) {
  second_half.reset();
  if (members.size() < kFewestToHalve) return;
  Vec3 mean;
  Vec3 spread;
  for (const BodyIndex member : members) mean += bodies[member].position;
  mean /= static_cast<double>(members.size());
  for (const BodyIndex member : members) spread += abs(bodies[member].position - mean);
  spread *= 1.0 - 0.8 * abs(unit_or(load, Vec3(0)));
  const int axis = largest_axis(spread);
  const auto second = std::stable_partition(members.begin(), members.end(), [&](BodyIndex member) {
    return bodies[member].position[axis] < mean[axis];
  });
  if (second != members.end()) second_half = *second;
}

void CrowdBodies::gather(StepState& state, std::vector<BodyIndex>& members, std::size_t outsiders) {
  pack(state);
  max_strikers_ = outsiders;
  strikers_.clear();
  candidates.clear();

  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const Neighbour& next : state.pairs.of(members[i])) {
      const CrowdBody& other = bodies[next.body];
      if (other.is_member || !other.is_dynamic ||
          !should_join(state, candidate_for(state, members[i], next)))
        continue;
      const std::size_t first = members.size();
      enlist(state, next.body, members);
      for (const BodyIndex joined : std::span(members).subspan(first))
        bodies[joined].is_member = bodies[joined].is_tracked = true;
    }
  }
  std::ranges::sort(members);
  halve(members, state.world.bodies[members[0]].load.acceleration);
  for (const BodyIndex member : members)
    for (const Neighbour& next : state.pairs.of(member))
      if (bodies[next.body].is_member ? next.body > member : !bodies[next.body].is_dynamic)
        candidates.push_back(candidate_for(state, member, next));
  spread_shoves();
}

}  // namespace carom
