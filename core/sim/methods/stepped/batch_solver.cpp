// Sequential impulses (Catto, 2005) on speculative contacts, with non-linear conjugate gradients
// (Silcowitz-Hansen et al., 2010). A graph colouring gathers contacts that share no body into
// batches.

#include "core/sim/methods/stepped/batch_solver.hpp"

#include <bit>
#include <cstring>

#include "core/base/parallel.hpp"
#include "core/sim/methods/stepped/constants.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoPoint = ~0U;
constexpr std::size_t kColours = 64;
constexpr int kMaxExtraSweeps = 300;
constexpr int kReboundSweeps = 2;

using Slots = std::array<std::uint32_t, kFloatWidth>;

[[gnu::always_inline]] inline FloatSquare gather_columns(
    const std::vector<BatchSolver::Body>& bodies, const Slots& slots) {
  FloatSquare rows;
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) rows[lane] = bodies[slots[lane]].numbers;
  return transposed(rows);
}

[[gnu::always_inline]] inline BodyVelocity<SimdFloat> gather_bodies(
    const std::vector<BatchSolver::Body>& bodies, const Slots& slots) {
  const FloatSquare c = gather_columns(bodies, slots);
  return {{c[0], c[1], c[2]}, {c[3], c[4], c[5]}, c[6]};
}

[[gnu::always_inline]] inline void scatter_bodies(const BodyVelocity<SimdFloat>& v,
                                                  const Slots& slots,
                                                  std::vector<BatchSolver::Body>& bodies) {
  const FloatSquare rows = transposed({v.linear.x, v.linear.y, v.linear.z, v.angular.x, v.angular.y,
                                       v.angular.z, v.inverse_mass, SimdFloat{}});
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) bodies[slots[lane]].numbers = rows[lane];
}

[[gnu::always_inline]] inline BodyMass<SimdFloat> mass_of(const SimdFloat& inverse_mass,
                                                          const FloatSquare& c) {
  return {inverse_mass, {{{{c[0], c[1], c[2]}, {c[1], c[3], c[4]}, {c[2], c[4], c[5]}}}}};
}

[[gnu::always_inline]] inline double lane_total(const SimdFloat& x) {
  double sum = 0;
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) sum += x[lane];
  return sum;
}

template <class Work, class Part>
CAROM_AVX2 void call_with_avx2(const Work& work, Part& part) {
  work(part);
}

}  // namespace

void BatchSolver::clear(bool is_planar) {
  is_planar_ = is_planar;
  middle_ = 0;
  bodies_.assign(1, {});
  inertias_.assign(1, {});
  points_.clear();
  rows_.clear();
}

std::uint32_t BatchSolver::add_body(const Vec3& velocity, const Vec3& spin, double inverse_mass,
                                    const Mat3& inverse_inertia) {
  const glm::vec3 v = velocity;
  const glm::vec3 w = spin;
  const glm::mat3 m = inverse_inertia;
  bodies_.push_back({SimdFloat{v.x, v.y, v.z, w.x, w.y, w.z, static_cast<float>(inverse_mass), 0}});
  inertias_.push_back({SimdFloat{m[0][0], m[0][1], m[0][2], m[1][1], m[1][2], m[2][2], 0, 0}});
  return static_cast<std::uint32_t>(bodies_.size() - 1);
}

template <class Work>
void BatchSolver::for_each_part(const Work& work) {
  const auto call = [&](std::size_t part) {
    uses_avx2_ ? call_with_avx2(work, parts_[part]) : work(parts_[part]);
  };
  if (parts_.size() > 1) parallel_for(2, call);
  call(parts_.size() - 1);
}

SimdFloat BatchSolver::total(SimdFloat Part::*figure) const {
  SimdFloat sum{};
  for (const Part& part : parts_) sum += part.*figure;
  return sum;
}

void BatchSolver::divide() {
  const auto count = static_cast<std::uint32_t>(bodies_.size());
  parts_.resize(middle_ > 0 ? 3 : 1);
  parts_[0].bodies = {0, middle_ > 0 ? middle_ : count};
  if (middle_ == 0) return;
  const std::uint32_t ground = add_body({}, {}, 0, Mat3(0));
  parts_[1].bodies = {middle_, ground + 1};
  parts_[1].ground = ground;
}

std::size_t BatchSolver::part_of(const Point& point) const {
  const std::uint32_t last = std::max(point.a, point.b);
  if (middle_ == 0 || last < middle_) return 0;
  const std::uint32_t first = std::min(point.a, point.b);
  return first == 0 || first >= middle_ ? 1 : 2;
}

/// Greedily, so that no two points of a colour move one body. Any that are left over go alone.
void BatchSolver::colour(Part& part) const {
  part.colours_used.assign(bodies_.size(), 0);
  part.colours.resize(kColours + 1);
  for (std::vector<std::uint32_t>& each : part.colours) each.clear();
  part.has_torsion = false;
  const auto add = [&](std::uint32_t i) {
    const Point& point = points_[i];
    const std::size_t free =
        std::countr_one(part.colours_used[point.a] | part.colours_used[point.b]);
    part.colours[free].push_back(i);
    part.has_torsion = part.has_torsion || point.torsion_arm > 0;
    for (const std::uint32_t body : {point.a, point.b})
      if (free < kColours && body != 0 && bodies_[body].numbers[6] > 0)
        part.colours_used[body] |= std::uint64_t{1} << free;
  };
  part.unlikely.clear();
  for (std::uint32_t i = 0; i < points_.size(); ++i)
    if (&parts_[part_of(points_[i])] == &part)
      points_[i].is_likely ? add(i) : part.unlikely.push_back(i);
  std::ranges::for_each(part.unlikely, add);
  part.members.clear();
  for (std::size_t each = 0; each <= kColours; ++each) {
    const std::size_t width = each < kColours ? kFloatWidth : 1;
    for (std::size_t i = 0; i < part.colours[each].size(); ++i) {
      if (i % width == 0) part.members.emplace_back().fill(kNoPoint);
      part.members.back()[i % width] = part.colours[each][i];
    }
  }
  part.room.resize(std::max(part.room.size(), part.members.size()));
}

void BatchSolver::prepare(const Part& part, const Members& members, Batch& batch) {
  static_assert(offsetof(Point, gap_rate) == offsetof(Point, normal) + 15 * sizeof(float));
  const Point none;
  std::array<FloatSquare, 2> rows;
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) {
    const Point& point = members[lane] == kNoPoint ? none : points_[members[lane]];
    for (std::size_t half = 0; half < 2; ++half)
      std::memcpy(&rows[half][lane],
                  reinterpret_cast<const char*>(&point) + offsetof(Point, normal) +
                      half * sizeof(SimdFloat),
                  sizeof(SimdFloat));
    batch.a[lane] = point.a == 0 ? part.ground : point.a;
    batch.b[lane] = point.b == 0 ? part.ground : point.b;
    batch.rebound[lane] = point.rebound;
  }
  const FloatSquare p = transposed(rows[0]);
  const FloatSquare q = transposed(rows[1]);
  BodyVelocity<SimdFloat> a = gather_bodies(bodies_, batch.a);
  BodyVelocity<SimdFloat> b = gather_bodies(bodies_, batch.b);
  ContactConstraint<SimdFloat>& contact = batch.contact;
  contact.set_geometry(
      {{p[0], p[1], p[2]}, {p[3], p[4], p[5]}, {q[0], q[1], q[2]}, p[6], is_planar_},
      mass_of(a.inverse_mass, gather_columns(inertias_, batch.a)),
      mass_of(b.inverse_mass, gather_columns(inertias_, batch.b)));
  contact.friction = p[7];
  contact.guess({q[3], q[4], q[5]}, q[6]);
  batch.gap_rate = q[7];
  contact.rows[0].target = -larger(batch.gap_rate, SimdFloat{});
  batch.has_met = 0 != positive_lanes(q[3] * q[3] + q[4] * q[4] + q[5] * q[5] + q[6] * q[6]);
  contact.warm_start(a, b);
  scatter_bodies(a, batch.a, bodies_);
  scatter_bodies(b, batch.b, bodies_);
}

void BatchSolver::sweep_once(Part& part, std::vector<Body>& bodies, const SimdFloat& beta,
                             bool has_friction) {
  SimdFloat energy{};
  SimdFloat worst{};
  for (Batch& batch : part.batches()) {
    BodyVelocity<SimdFloat> a = gather_bodies(bodies, batch.a);
    BodyVelocity<SimdFloat> b = gather_bodies(bodies, batch.b);
    SimdFloat changed = batch.contact.solve_normal(a, b, beta);
    // Most speculative points never meet, and then need no more.
    batch.has_met = batch.has_met || 0 != positive_lanes(batch.contact.rows[0].impulse);
    if (!batch.has_met) continue;
    if (has_friction) changed += batch.contact.solve_friction(a, b, beta);
    if (has_friction && part.has_torsion) changed += batch.contact.solve_torsion(a, b, beta);
    scatter_bodies(a, batch.a, bodies);
    scatter_bodies(b, batch.b, bodies);
    energy += changed;
    worst = larger(worst, changed * batch.contact.rows[0].inverse_effective_mass);
  }
  part.energy = energy;
  part.worst = worst;
}

void BatchSolver::sweep(std::vector<Body>& bodies, BoundedRows& rows, int count, double tolerance,
                        bool has_friction) {
  histories_.resize(bodies.size());
  for (BoundedRow& row : rows.all) row.change = row.direction = 0;
  float share = 0;
  double last_energy = 0;
  for (int round = 0; round < count; ++round) {
    for_each_part([&](Part& part) {
      const SimdFloat beta = SimdFloat{} + share;
      for (std::size_t i = part.bodies[0]; i < part.bodies[1]; ++i)
        round == 0 ? void(histories_[i] = {{bodies[i].numbers}})
                   : histories_[i].step(bodies[i].numbers, beta);
      sweep_once(part, bodies, beta, has_friction);
    });
    const SweepChange of_rows = sweep_rows(rows, bodies, share);
    if (lane_total(total(&Part::worst)) + of_rows.worst <= squared(tolerance)) return;
    const double energy = lane_total(total(&Part::energy)) + of_rows.energy;
    share =
        static_cast<float>(conjugate_gradient_share(energy, std::exchange(last_energy, energy)));
  }
}

bool BatchSolver::closes_faster_than(double speed) {
  for_each_part([&](Part& part) {
    SimdFloat worst{};
    for (const Batch& batch : part.batches()) {
      const ConstraintRow<SimdFloat>& row = batch.contact.rows[0];
      worst = larger(worst, row.target - row.velocity(gather_bodies(bodies_, batch.a),
                                                      gather_bodies(bodies_, batch.b)));
    }
    part.worst = larger(worst - static_cast<float>(speed), SimdFloat{});
  });
  return lane_total(total(&Part::worst)) > 0;
}

void BatchSolver::store_impulses(Part& part) {
  for (std::size_t i = 0; i < part.members.size(); ++i) {
    const ContactConstraint<SimdFloat>& contact = part.room[i].contact;
    const SimdFloat3 impulse = contact.impulse();
    for (std::size_t lane = 0; lane < kFloatWidth && part.members[i][lane] != kNoPoint; ++lane) {
      Point& point = points_[part.members[i][lane]];
      point.impulse = {impulse.x[lane], impulse.y[lane], impulse.z[lane]};
      point.torsion = contact.rows[ContactConstraint<SimdFloat>::kTorsion].impulse[lane];
    }
  }
}

/// Points that have met part again, as if from where the step leaves them.
void BatchSolver::add_rebounds(double tolerance) {
  for_each_part([](Part& part) {
    part.worst = SimdFloat{};
    for (Batch& batch : part.batches()) {
      ConstraintRow<SimdFloat>& row = batch.contact.rows[0];
      const SimdFloat rebound = row.impulse > 0 ? batch.rebound : SimdFloat{};
      row.target = rebound > 0 ? rebound : row.target;
      part.worst += rebound;
    }
  });
  if (lane_total(total(&Part::worst)) > 0) sweep(bodies_, rows_, kReboundSweeps, tolerance, true);
}

/// Split impulses: a second set of velocities, which moves the bodies and is then forgotten.
void BatchSolver::part_overlaps(const Effort& effort) {
  corrections_.resize(bodies_.size());
  for_each_part([&](Part& part) {
    store_impulses(part);
    for (std::size_t i = part.bodies[0]; i < part.bodies[1]; ++i)
      corrections_[i] = {SimdFloat{0, 0, 0, 0, 0, 0, bodies_[i].numbers[6], 0}};
    SimdFloat deepest{};
    for (Batch& batch : part.batches()) {
      ConstraintRow<SimdFloat>& row = batch.contact.rows[0];
      const SimdFloat left = batch.gap_rate + row.velocity(gather_bodies(travel_, batch.a),
                                                           gather_bodies(travel_, batch.b));
      row.target = left < 0 ? -stepped::kOverlapShare * left : -left;
      deepest = larger(deepest, -left);
      row.impulse = row.change = row.direction = SimdFloat{};
      batch.has_met = false;
    }
    part.worst = larger(deepest - static_cast<float>(effort.least_overlap), SimdFloat{});
  });
  if (!(lane_total(total(&Part::worst)) > 0)) return;
  rigid_rows_ = rows_;
  std::erase_if(rigid_rows_.all, [](const BoundedRow& row) { return row.bounds.low > -kInfinity; });
  for (BoundedRow& row : rigid_rows_.all) row.target = row.impulse = 0;
  sweep(corrections_, rigid_rows_, effort.sweeps, effort.tolerance, false);
}

void BatchSolver::solve(const Effort& effort) {
  divide();
  for_each_part([&](Part& part) {
    colour(part);
    for (std::size_t i = 0; i < part.members.size(); ++i)
      prepare(part, part.members[i], part.room[i]);
  });
  warm_start_rows();
  sweep(bodies_, rows_, effort.sweeps, effort.tolerance, true);
  for (int count = 2 * effort.sweeps;
       count <= kMaxExtraSweeps && closes_faster_than(effort.worst_closing); count *= 2)
    sweep(bodies_, rows_, count, effort.tolerance, true);
  travel_ = bodies_;
  add_rebounds(effort.tolerance);
  part_overlaps(effort);
}

}  // namespace carom
