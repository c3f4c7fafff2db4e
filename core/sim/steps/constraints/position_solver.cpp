#include "core/sim/steps/constraints/position_solver.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr int kMaxSweeps = 16;
/// After this many sweeps a light object counts as much as a heavy one, or it would stay squeezed.
constexpr int kSweepsByMass = 3;

/// Works on a small copy of the bodies' positions, which a large pile's sweeps can keep in the
/// cache.
class PositionSolver {
 public:
  PositionSolver(World& world, BroadPhase& pairs) : world_(world) {
    for (const Pair& pair : pairs.all()) {
      if (!pair.is_used() || (pair.b < world.object_count && !pair.may_overlap)) continue;
      const BodyState& a = world.bodies[pair.a];
      const BodyState& b = world.bodies[pair.b];
      if (!a.is_awake && !b.is_awake) continue;
      if (b.collider.is_half_space())
        at_walls_.push_back(&pair);
      else if (b.collider.is_ball() && pair.shift == Vec3(0))
        of_balls_.push_back({pair.a, pair.b, std::min(a.collider.radius, b.collider.radius),
                             a.collider.radius + b.collider.radius});
      else if (pair.may_overlap)
        of_others_.push_back(&pair);
    }
  }

  void run() {
    const bool has_objects = !of_balls_.empty() || !of_others_.empty();
    if (!has_objects && at_walls_.empty()) return;
    positions_.reserve(world_.bodies.size());
    for (const BodyState& body : world_.bodies)
      positions_.push_back({body.motion.path.position, body.is_awake ? body.inverse_mass : 0});
    for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
      double worst = 0;
      double worst_at_wall = 0;
      for (const Balls& balls : of_balls_)
        worst = glm::max(worst, part(balls, sweep < kSweepsByMass));
      for (const Pair* pair : of_others_)
        worst = std::max(worst, part(*pair, sweep < kSweepsByMass));
      for (const Pair* pair : at_walls_) worst_at_wall = std::max(worst_at_wall, part(*pair, true));
      if (worst < 4 * kSlop && worst_at_wall < (has_objects ? 4 * kSlop : kTouchingGap)) break;
    }
    for (BodyIndex i = 0; i < world_.object_count; ++i)
      if (positions_[i].inverse_mass > 0) world_.push_to(world_.bodies[i], positions_[i].position);
  }

 private:
  struct Position {
    Vec3 position;
    double inverse_mass = 0;  ///< 0 if it stays
  };
  struct Balls {
    BodyIndex a = 0;
    BodyIndex b = 0;
    double size = 0;
    double reach = 0;
  };

  // Each returns the overlap that it found, as a share of size.
  double part(const Balls& balls, bool by_mass) {
    const Vec3 apart = positions_[balls.a].position - positions_[balls.b].position;
    const double least = balls.reach - kSlop * balls.size;
    if (squared(apart) >= least * least) return 0;
    const double span = length(apart);
    const Vec3 normal = span > 0 ? apart * (1 / span) : Vec3(1, 0, 0);
    return move_apart(positions_[balls.a], positions_[balls.b], least - span, normal, by_mass) /
           balls.size;
  }

  double part(const Pair& pair, bool by_mass) {
    const BodyState& a = world_.bodies[pair.a];
    const BodyState& b = world_.bodies[pair.b];
    const Placed other{b.collider, {positions_[pair.b].position + pair.shift, b.axes}};
    if (rough_gap({positions_[pair.a].position, a.collider.radius}, other) > 0) return 0;
    const double size = std::min(a.collider.size(), b.collider.size());
    const ContactPoint contact =
        nearest_contact({a.collider, {positions_[pair.a].position, a.axes}}, other, 0, pair.normal);
    const double depth = -contact.gap - (b.collider.is_half_space() ? 0 : kSlop * size);
    return move_apart(positions_[pair.a], positions_[pair.b], depth, contact.normal, by_mass) /
           size;
  }

  static double move_apart(Position& a, Position& b, double depth, const Vec3& normal,
                           bool by_mass) {
    const auto weight = [&](const Position& spot) {
      return by_mass || spot.inverse_mass == 0 ? spot.inverse_mass : 1;
    };
    if (depth <= 0 || weight(a) + weight(b) == 0) return 0;
    const Vec3 shift = depth / (weight(a) + weight(b)) * normal;
    a.position += weight(a) * shift;
    b.position -= weight(b) * shift;
    return depth;
  }

  World& world_;
  std::vector<Position> positions_;
  std::vector<Balls> of_balls_;
  std::vector<const Pair*> of_others_;
  std::vector<const Pair*> at_walls_;
};

}  // namespace

void solve_positions(World& world, BroadPhase& pairs) {
  PositionSolver(world, pairs).run();
}

}  // namespace carom
