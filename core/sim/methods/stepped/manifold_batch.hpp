#pragma once

#include <bit>
#include <cstddef>

#include "core/geometry/feature_contact.hpp"
#include "core/sim/dynamics/constraint_row.hpp"
#include "core/sim/methods/stepped/constants.hpp"
#include "core/sim/methods/stepped/packed_manifold.hpp"

namespace carom {

/// Eight numbers of one body, which a batch turns into lanes.
struct alignas(32) BodyRow {
  SimdFloat numbers{};

  static BodyRow of(const Twist& twist, double inverse_mass) {
    const glm::vec3 v = twist.linear;
    const glm::vec3 w = twist.angular;
    return {SimdFloat{v.x, v.y, v.z, w.x, w.y, w.z, static_cast<float>(inverse_mass), 0}};
  }
  static BodyRow of(const Mat3& symmetric, float inverse_width) {
    const glm::mat3 m = symmetric;
    return {SimdFloat{m[0][0], m[0][1], m[0][2], m[1][1], m[1][2], m[2][2], inverse_width, 0}};
  }

  Twist twist() const {
    return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
  }
  float inverse_mass() const { return numbers[6]; }
  Mat3 matrix() const {
    const SimdFloat& m = numbers;
    return {m[0], m[1], m[2], m[1], m[3], m[4], m[2], m[4], m[5]};
  }
};

/// The turns that leave a body's shape where it was. No normal force can have a torque about them,
/// but one whose point has lagged would, and would spin a smooth body up for ever.
struct Symmetry {
  glm::vec3 axis;  ///< a unit vector for a solid of revolution, and otherwise zero
  bool is_sphere = false;

  glm::vec3 felt_part(const glm::vec3& turn) const {
    return is_sphere ? glm::vec3(0) : turn - dot(turn, axis) * axis;
  }
  BodyRow row() const { return {SimdFloat{axis.x, axis.y, axis.z, is_sphere ? 1.0F : 0.0F}}; }
};

using LaneIndices = std::array<std::uint32_t, kFloatWidth>;
using LaneVelocity = BodyVelocity<SimdFloat>;

[[gnu::always_inline]] inline FloatSquare gather_columns(std::span<const BodyRow> rows,
                                                         const LaneIndices& indices) {
  FloatSquare square;
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) square[lane] = rows[indices[lane]].numbers;
  return transposed(square);
}

[[gnu::always_inline]] inline LaneVelocity gather_velocities(std::span<const BodyRow> rows,
                                                             const LaneIndices& indices) {
  const FloatSquare c = gather_columns(rows, indices);
  return {{c[0], c[1], c[2]}, {c[3], c[4], c[5]}, c[6]};
}

[[gnu::always_inline]] inline void scatter_velocities(const LaneVelocity& v,
                                                      const LaneIndices& indices,
                                                      std::span<BodyRow> rows) {
  const FloatSquare square = transposed({v.linear.x, v.linear.y, v.linear.z, v.angular.x,
                                         v.angular.y, v.angular.z, v.inverse_mass, SimdFloat{}});
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) rows[indices[lane]].numbers = square[lane];
}

/// Eight manifolds that move no body in common, as rows for one substep.
struct alignas(32) ManifoldBatch {
  using Lanes = ConstraintRow<SimdFloat>;
  using RowPair = std::array<Lanes, 2>;

  struct Point {
    Lanes row;
    SimdFloat lever{};       ///< of its friction, about the centre of pressure
    SimdFloat gap_rate{};    ///< its gap over the substep, less what overlap is left alone
    SimdFloat rebound{};     ///< the speed to part at, if it meets
    SimdFloat lost_speed{};  ///< how much faster than that it closed, in an impact
  };

  /// What all batches of a substep share.
  struct Inputs {
    std::span<const PackedManifold> manifolds;
    std::span<const BodyRow> starts;  ///< the velocities before any load or impulse
    std::span<const BodyRow> inertias;
    std::span<const BodyRow> symmetries;  ///< empty if no body needs one
    float seconds = 0;
    bool is_planar = false;
  };

  LaneIndices manifolds{};  ///< an empty lane has the first, which has no points
  LaneIndices a{};
  LaneIndices b{};
  std::uint32_t size = 0;   ///< the lanes in use
  std::uint32_t count = 0;  ///< the most points in any
  bool has_met = false;     ///< any of them
  bool has_friction = false;
  bool twists = false;
  bool rolls = false;
  bool may_rebound = false;

  SimdFloat lost_share{};     ///< of what a plastic impact would lose
  SimdFloat inverse_width{};  ///< of the smaller body that can move
  SimdFloat creep{};          ///< slower than this, a contact is at rest
  /// A warm start may part its points this fast, since a heap that settles must keep its forces.
  SimdFloat allowed_parting{};
  SimdFloat friction{};
  SimdFloat slip_past_creep{};  ///< above 0 where a manifold was sliding before the substep
  RowPair sliding;
  std::array<Point, PackedManifold::kMostPoints> points;
  Lanes twisting;
  RowPair rolling;

  /// Asks for the rows that every batch has. A large heap's are too many to stay in the cache.
  [[gnu::always_inline]] void prefetch() const {
    prefetch_lines(this, offsetof(ManifoldBatch, points) + sizeof(Point));
  }
  [[gnu::always_inline]] void prefetch(std::span<const PackedManifold> all) const {
    for (const std::uint32_t index : manifolds) prefetch_lines(&all[index], sizeof(PackedManifold));
  }

  /// Builds the rows, with last time's forces as the first guess.
  [[gnu::always_inline]] void prepare(const Inputs& in) {
    count = 0;
    for (const std::uint32_t index : manifolds) count = std::max(count, in.manifolds[index].count);
    const auto [normal_x, normal_y, normal_z, offset_x, offset_y, offset_z, slop, overlap] =
        columns_at(in, offsetof(PackedManifold, normal));
    const FloatSquare forces = columns_at(in, offsetof(PackedManifold, tangent_force));
    auto material = std::bit_cast<Material>(columns_at(in, offsetof(PackedManifold, friction)));
    allowed_parting = stepped::kCreepShare * material.restitution_threshold;
    const Setting at{{normal_x, normal_y, normal_z},
                     {offset_x, offset_y, offset_z},
                     gather_velocities(in.starts, a),
                     gather_velocities(in.starts, b),
                     gather_columns(in.inertias, a),
                     gather_columns(in.inertias, b),
                     in.is_planar};
    std::array<SimdFloat3, PackedManifold::kMostPoints> arms;
    SimdFloat3 moment;
    SimdFloat weight{};
    SimdFloat load{};
    SimdFloat bounce{};
    FloatSquare two{};
    const bool has_symmetries = !in.symmetries.empty();
    const std::array symmetries{has_symmetries ? gather_columns(in.symmetries, a) : FloatSquare{},
                                has_symmetries ? gather_columns(in.symmetries, b) : FloatSquare{}};
    for (std::size_t i = 0; i < count; ++i) {
      if (i % 2 == 0) two = columns_at(in, offsetof(PackedManifold, points) + 16 * i);
      const std::size_t first = i % 2 * 4;
      Point& point = points[i];
      arms[i] = {two[first], two[first + 1], two[first + 2]};
      const SimdFloat3 about_a = cross(arms[i], at.normal);
      const SimdFloat3 about_b = cross(arms[i] + at.offset, at.normal);
      at.set(point.row, at.normal, has_symmetries ? felt_part(about_a, symmetries[0]) : about_a,
             has_symmetries ? felt_part(about_b, symmetries[1]) : about_b);
      point.row.impulse = in.seconds * forces[kFirstForce + i];
      // Springs and motors press as a weight does.
      material.restitution_threshold = larger(material.restitution_threshold,
                                              point.row.impulse * point.row.inverse_effective_mass);
      // A point that bears a load is taken to touch within the slop, or the two would chatter.
      const SimdFloat gap = two[first + 3];
      const SimdFloat open = ((gap < slop) & (point.row.impulse > 0)) ? SimdFloat{} : gap;
      point.gap_rate = (gap < 0 ? -larger(-gap - overlap, SimdFloat{}) : open) * (1 / in.seconds);
      point.row.target = -larger(point.gap_rate, SimdFloat{});
      const SimdFloat closing = -point.row.velocity(at.start_a, at.start_b);
      point.rebound =
          closing > material.restitution_threshold
              ? larger(material.restitution * closing, SimdFloat{} + stepped::kLeastRebound)
              : SimdFloat{};
      point.lost_speed = point.rebound > 0 ? (1 - material.restitution) * closing : SimdFloat{};
      const SimdFloat expected =
          point.row.impulse +
          point.row.effective_mass * larger(closing + point.row.target, SimdFloat{});
      moment = moment + expected * arms[i];
      weight += expected;
      load += point.row.impulse;
      bounce += point.rebound;
    }
    inverse_width = larger(at.inertia_a[kInverseWidth], at.inertia_b[kInverseWidth]);
    lost_share = 1 - material.restitution * material.restitution;
    creep = stepped::kCreepShare * material.restitution_threshold;
    has_met = positive_lanes(load) != 0;
    may_rebound = positive_lanes(bounce) != 0;
    const SimdFloat3 centre = choose(weight > kNegligibleImpulse, (1 / weight) * moment, arms[0]);
    SimdFloat levers{};
    for (std::size_t i = 0; i < count; ++i) {
      const SimdFloat3 out = arms[i] - centre;
      points[i].lever = larger(square_root(dot(out, out)), material.twisting_arm);
      levers += points[i].lever;
    }
    has_friction = positive_lanes(material.static_friction) != 0;
    twists = has_friction && positive_lanes(levers) != 0 &&
             (count > 1 || positive_lanes(material.twisting_arm) != 0);
    rolls = positive_lanes(material.rolling_arm) != 0;
    prepare_friction(at, centre, material, {forces[0], forces[1], forces[2]}, forces[3],
                     in.seconds);
  }

  /// Applies the first guess. Returns what that adds to the cost which the sweeps lower: the work
  /// of the impulses, less their work at the targets and at the allowed parting speed.
  [[gnu::always_inline]] SimdFloat warm_start(std::span<BodyRow> bodies) {
    SimdFloat cost{};
    for_each_row([&](Lanes& row) {
      row.change = row.direction = SimdFloat{};
      if (!has_met) row.impulse = SimdFloat{};
    });
    if (!has_met) return cost;
    const LaneVelocity start_a = gather_velocities(bodies, a);
    const LaneVelocity start_b = gather_velocities(bodies, b);
    LaneVelocity of_a = start_a;
    LaneVelocity of_b = start_b;
    for_each_row([&](const Lanes& row) { row.apply(row.impulse, of_a, of_b); });
    scatter_velocities(of_a, a, bodies);
    scatter_velocities(of_b, b, bodies);
    const LaneVelocity sum_a{of_a.linear + start_a.linear, of_a.angular + start_a.angular};
    const LaneVelocity sum_b{of_b.linear + start_b.linear, of_b.angular + start_b.angular};
    for_each_row([&](const Lanes& row) {
      cost += row.impulse * (0.5F * row.velocity(sum_a, sum_b) - row.target);
    });
    for (const Point& point : std::span(points).first(count))
      cost -= point.row.impulse * allowed_parting;
    return cost;
  }

  /// One projected Gauss–Seidel step for each row. Returns twice the kinetic energy of the changes.
  [[gnu::always_inline]] SimdFloat solve(std::span<BodyRow> bodies, const SimdFloat& beta,
                                         bool with_friction) {
    LaneVelocity of_a = gather_velocities(bodies, a);
    LaneVelocity of_b = gather_velocities(bodies, b);
    SimdFloat energy{};
    SimdFloat load{};
    SimdFloat leverage{};
    for (Point& point : std::span(points).first(count)) {
      const SimdFloat impulse = larger(point.row.unbounded_impulse(of_a, of_b, beta), SimdFloat{});
      energy += point.row.set_impulse(impulse, of_a, of_b);
      load += impulse;
      leverage += point.lever * impulse;
    }
    // Many speculative points never meet, and then need no more.
    has_met = has_met || positive_lanes(load) != 0;
    if (!has_met) return energy;
    if (with_friction && has_friction)
      energy += solve_in_disc(sliding, friction * load, of_a, of_b, beta);
    if (with_friction && twists)
      energy += solve_within(twisting, friction * leverage, of_a, of_b, beta);
    if (with_friction && rolls) energy += solve_in_disc(rolling, load, of_a, of_b, beta);
    scatter_velocities(of_a, a, bodies);
    scatter_velocities(of_b, b, bodies);
    return energy;
  }

  template <class Visit>
  [[gnu::always_inline]] void for_each_row(const Visit& visit) {
    for (Point& point : std::span(points).first(count)) visit(point.row);
    if (has_friction) std::ranges::for_each(sliding, visit);
    if (twists) visit(twisting);
    if (rolls) std::ranges::for_each(rolling, visit);
  }

  /// What impacts and friction have turned to heat, given the bodies' mean velocities. An impact
  /// loses what its restitution says, and so does one that a neighbour's brings about within the
  /// substep, though that is solved as plastic. A row that rests or sticks does no work, so
  /// whatever the sweeps leave it doing is error.
  [[gnu::always_inline]] SimdFloat heat(const LaneVelocity& of_a, const LaneVelocity& of_b) const {
    SimdFloat lost{};
    SimdFloat load{};
    SimdFloat leverage{};
    SimdFloat impact{};
    for (const Point& point : std::span(points).first(count)) {
      const SimdFloat closing = -point.row.velocity(of_a, of_b);
      const SimdFloat passed_on = closing > creep ? lost_share * closing : SimdFloat{};
      lost += point.row.impulse * (point.rebound > 0 ? 0.5F * point.lost_speed : passed_on);
      load += point.row.impulse;
      leverage += point.lever * point.row.impulse;
      impact += point.rebound + passed_on;
    }
    const SimdFloat moved = has_friction ? larger(impact, slip_past_creep) : impact;
    if (has_friction) lost -= sliding_work(sliding, friction * load, moved, of_a, of_b);
    if (twists) lost -= sliding_work({&twisting, 1}, friction * leverage, moved, of_a, of_b);
    if (rolls) lost -= sliding_work(rolling, load, moved, of_a, of_b);
    return lost;
  }

  /// See BatchSolver::Outcome. An impact does not count.
  [[gnu::always_inline]] SimdFloat compression(float seconds) const {
    SimdFloat most{};
    for (const Point& point : std::span(points).first(count))
      most = larger(most, point.rebound > 0 ? SimdFloat{}
                                            : point.row.impulse * point.row.inverse_effective_mass);
    return most * inverse_width * (1 / seconds);
  }

  /// Keeps the impulses as the manifolds' forces, and returns those of impacts. An impact's is not
  /// kept, since the next substep will not need it again.
  [[gnu::always_inline]] SimdFloat store(std::span<PackedManifold> all, float seconds) const {
    FloatSquare columns{};
    SimdFloat impact{};
    SimdFloat load{};
    for (std::size_t i = 0; i < count; ++i) {
      const SimdFloat& impulse = points[i].row.impulse;
      columns[kFirstForce + i] = points[i].rebound > 0 ? SimdFloat{} : impulse * (1 / seconds);
      impact += points[i].rebound > 0 ? impulse : SimdFloat{};
      load += impulse;
    }
    const SimdFloat kept =
        load > kNegligibleImpulse ? (load - impact) / (load * seconds) : SimdFloat{};
    if (has_friction) {
      const SimdFloat3 tangent_force =
          kept * (sliding[0].impulse * sliding[0].linear + sliding[1].impulse * sliding[1].linear);
      std::tie(columns[0], columns[1], columns[2]) =
          std::tie(tangent_force.x, tangent_force.y, tangent_force.z);
    }
    if (twists) columns[3] = kept * twisting.impulse;
    const FloatSquare rows = transposed(columns);
    for (std::size_t lane = 0; lane < size; ++lane)
      std::memcpy(
          reinterpret_cast<char*>(&all[manifolds[lane]]) + offsetof(PackedManifold, tangent_force),
          &rows[lane], sizeof(SimdFloat));
    return impact;
  }

 private:
  /// Dividing by less than this could overflow.
  static constexpr float kNegligibleImpulse = 1e-25F;
  /// The column of a manifold's first normal force, after its tangent force and its torque.
  static constexpr std::size_t kFirstForce = 4;
  /// The column that follows a body's inverse inertia.
  static constexpr std::size_t kInverseWidth = 6;

  /// The third row of eight numbers in each PackedManifold.
  struct Material {
    SimdFloat friction;
    SimdFloat static_friction;
    SimdFloat restitution;
    SimdFloat restitution_threshold;
    SimdFloat twisting_arm;
    SimdFloat rolling_arm;
    std::array<SimdFloat, 2> bodies;
  };

  /// Where the rows of a batch act, and on what.
  struct Setting {
    SimdFloat3 normal;
    SimdFloat3 offset;
    LaneVelocity start_a;
    LaneVelocity start_b;
    FloatSquare inertia_a;
    FloatSquare inertia_b;
    bool is_planar = false;

    [[gnu::always_inline]] static BodyMass<SimdFloat> mass_of(const LaneVelocity& body,
                                                              const FloatSquare& c) {
      return {body.inverse_mass, {{{{c[0], c[1], c[2]}, {c[1], c[3], c[4]}, {c[2], c[4], c[5]}}}}};
    }
    [[gnu::always_inline]] void set(Lanes& row, SimdFloat3 along, SimdFloat3 about_a,
                                    SimdFloat3 about_b) const {
      if (is_planar) along.z = about_a.x = about_a.y = about_b.x = about_b.y = SimdFloat{};
      row.set_jacobian(along, about_a, about_b, mass_of(start_a, inertia_a),
                       mass_of(start_b, inertia_b));
      row.target = row.impulse = SimdFloat{};
    }
    [[gnu::always_inline]] void set_force(Lanes& row, const SimdFloat3& axis,
                                          const SimdFloat3& arm) const {
      set(row, axis, cross(arm, axis), cross(arm + offset, axis));
    }
  };

  /// As Symmetry's, from the columns of its rows.
  [[gnu::always_inline]] static SimdFloat3 felt_part(const SimdFloat3& turn,
                                                     const FloatSquare& of) {
    const SimdFloat3 axis{of[0], of[1], of[2]};
    return (1 - of[3]) * (turn - dot(turn, axis) * axis);
  }

  /// Of rows that share a bound: where they have reached it, or where `moved` is above 0.
  [[gnu::always_inline]] static SimdFloat sliding_work(std::span<const Lanes> rows,
                                                       const SimdFloat& bound,
                                                       const SimdFloat& moved,
                                                       const LaneVelocity& of_a,
                                                       const LaneVelocity& of_b) {
    SimdFloat work{};
    SimdFloat size{};
    for (const Lanes& row : rows) {
      work += row.impulse * row.velocity(of_a, of_b);
      size += row.impulse * row.impulse;
    }
    return larger(moved, size - stepped::kSlidingShare * bound * bound) > 0 ? work : SimdFloat{};
  }

  [[gnu::always_inline]] FloatSquare columns_at(const Inputs& in, std::size_t byte) const {
    FloatSquare rows;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < kFloatWidth; ++lane)
      rows[lane] =
          load_floats(reinterpret_cast<const char*>(&in.manifolds[manifolds[lane]]) + byte);
    return transposed(rows);
  }

  [[gnu::always_inline]] void prepare_friction(const Setting& at, const SimdFloat3& centre,
                                               const Material& material,
                                               const SimdFloat3& tangent_force,
                                               const SimdFloat& torque, float seconds) {
    const std::array<SimdFloat3, 2> tangents = tangents_of<SimdFloat>(at.normal);
    if (has_friction) {
      SimdFloat slip{};
      for (std::size_t i = 0; i < 2; ++i) {
        at.set_force(sliding[i], tangents[i], centre);
        sliding[i].impulse = seconds * dot(tangent_force, sliding[i].linear);
        const SimdFloat along = sliding[i].velocity(at.start_a, at.start_b);
        slip += along * along;
      }
      share_mass(sliding[0], sliding[1]);
      slip_past_creep = slip - creep * creep;
      friction = slip_past_creep < 0 ? material.static_friction : material.friction;
    }
    if (twists) {
      at.set(twisting, {}, at.normal, at.normal);
      twisting.impulse = seconds * torque;
    }
    if (!rolls) return;
    for (std::size_t i = 0; i < 2; ++i)
      at.set(rolling[i], {}, material.rolling_arm * tangents[i],
             material.rolling_arm * tangents[i]);
    share_mass(rolling[0], rolling[1]);
  }
};

}  // namespace carom
