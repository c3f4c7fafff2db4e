// Sequential impulses (Catto, 2005) on speculative contacts, with non-linear conjugate gradients
// (Silcowitz-Hansen et al., 2010). A graph colouring gathers manifolds that share no body into
// batches.

#include "core/sim/methods/stepped/batch_solver.hpp"

#include <bit>
#include <cassert>

#include "core/base/parallel.hpp"

namespace carom {
namespace {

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

void BatchSolver::reset(std::size_t bodies, std::uint32_t middle, bool is_planar) {
  std::tie(middle_, is_planar_) = std::pair(middle, is_planar);
  const auto ground = static_cast<std::uint32_t>(bodies + 1);
  for (std::vector<BodyRow>* rows :
       {&starts_, &unpushed_, &bodies_, &means_, &travel_, &corrections_, &inertias_}) {
    rows->resize(ground + 1);
    rows->front() = rows->back() = {};
  }
  symmetries_.clear();
  histories_.resize(ground + 1);
  manifolds_.assign(1, {});
  batched_ = 1;
  clear_rows();
  parts_.resize(3);
  parts_[0].bodies = {0, middle > 0 ? middle : ground};
  parts_[1].bodies = {middle, ground + 1};
  parts_[1].ground = ground;
  for (Part& part : parts_) {
    part.colours_used.assign(ground, 0);
    part.batch_count = 0;
    part.filling = {};
    part.energy = part.worst = part.compression = SimdFloat{};
    part.outcome = {};
  }
}

template <class Work>
void BatchSolver::for_each_part(const Work& work) {
  const auto call = [&](std::size_t part) {
    uses_avx2_ ? call_with_avx2(work, parts_[part]) : work(parts_[part]);
  };
  if (middle_ > 0) parallel_for(2, call);
  call(middle_ > 0 ? 2 : 0);
}

double BatchSolver::total(SimdFloat Part::*figure) const {
  SimdFloat sum{};
  for (const Part& part : parts_) sum += part.*figure;
  return lane_total(sum);
}

std::size_t BatchSolver::part_of(const PackedManifold& manifold) const {
  const std::uint32_t last = std::max(manifold.a, manifold.b);
  if (middle_ == 0 || last < middle_) return 0;
  const std::uint32_t first = std::min(manifold.a, manifold.b);
  return first == 0 || first >= middle_ ? 1 : 2;
}

/// Greedily, so that no two manifolds of a colour move one body. Any that are left over go alone.
void BatchSolver::add_to_batch(Part& part, std::uint32_t index) const {
  const PackedManifold& manifold = manifolds_[index];
  assert(manifold.a != manifold.b && std::max(manifold.a, manifold.b) + 1 < bodies_.size());
  const std::size_t colour =
      std::countr_one(part.colours_used[manifold.a] | part.colours_used[manifold.b]);
  std::optional<std::uint32_t> alone;
  std::optional<std::uint32_t>& filling =
      colour < kColours ? part.filling[2 * colour + (manifold.normal_force() > 0 ? 0 : 1)] : alone;
  if (!filling) {
    filling = part.batch_count++;
    part.room.resize(std::max(part.room.size(), part.batch_count));
    ManifoldBatch& fresh = part.room[*filling];
    fresh.size = 0;
    fresh.manifolds.fill(0);
    fresh.a.fill(part.ground);
    fresh.b.fill(part.ground);
  }
  ManifoldBatch& batch = part.room[*filling];
  batch.manifolds[batch.size] = index;
  if (manifold.a != 0) batch.a[batch.size] = manifold.a;
  if (manifold.b != 0) batch.b[batch.size] = manifold.b;
  if (++batch.size == kFloatWidth) filling.reset();
  for (const std::uint32_t body : {manifold.a, manifold.b})
    if (colour < kColours && starts_[body].inverse_mass() > 0)
      part.colours_used[body] |= std::uint64_t{1} << colour;
}

/// Builds the rows, and starts from last time's forces, unless no force at all is nearer to the
/// answer. That is so when an impact has just passed through: its forces would push again, and with
/// unequal masses the sweeps could not take back the energy that they gave.
std::span<PackedRows::Row> BatchSolver::start(double seconds) {
  const ManifoldBatch::Inputs inputs{
      manifolds_, starts_, inertias_, symmetries_, static_cast<float>(seconds), is_planar_};
  const std::span<PackedRows::Row> rows = rows_.begin_velocities();
  const double cost_of_rows = rows_.warm_start(bodies_);
  for_each_part([&](Part& part) {
    for (auto i = static_cast<std::uint32_t>(batched_); i < manifolds_.size(); ++i)
      if (&parts_[part_of(manifolds_[i])] == &part) add_to_batch(part, i);
    SimdFloat cost{};
    for (ManifoldBatch& batch : part.batches()) {
      if (&batch != &part.batches().back()) (&batch)[1].prefetch(manifolds_);
      batch.prepare(inputs);
      cost += batch.warm_start(bodies_);
    }
    part.energy = cost;
  });
  batched_ = manifolds_.size();
  if (total(&Part::energy) + cost_of_rows <= 0) return rows;
  bodies_ = unpushed_;
  rows_.cold_start(bodies_);
  for_each_part([](Part& part) {
    for (ManifoldBatch& batch : part.batches())
      batch.for_each_row([](ManifoldBatch::Lanes& row) { row.impulse = SimdFloat{}; });
  });
  return rows;
}

void BatchSolver::sweep(std::vector<BodyRow>& bodies, std::span<PackedRows::Row> rows, int count,
                        double tolerance, bool has_friction) {
  for (PackedRows::Row& row : rows) row.change = row.direction = 0;
  float share = 0;
  double last_energy = 0;
  for (int round = 0; round < count; ++round) {
    for_each_part([&](Part& part) {
      const SimdFloat beta = SimdFloat{} + share;
      for (std::size_t i = part.bodies[0]; i < part.bodies[1]; ++i)
        round == 0 ? void(histories_[i] = {{bodies[i].numbers}})
                   : histories_[i].step(bodies[i].numbers, beta);
      SimdFloat energy{};
      SimdFloat worst{};
      for (ManifoldBatch& batch : part.batches()) {
        if (&batch != &part.batches().back()) (&batch)[1].prefetch();
        const SimdFloat changed = batch.solve(bodies, beta, has_friction);
        energy += changed;
        worst = larger(worst, changed * batch.points[0].row.inverse_effective_mass);
      }
      std::tie(part.energy, part.worst) = std::tie(energy, worst);
    });
    const PackedRows::Change of_rows = rows_.sweep(rows, bodies, share);
    if (total(&Part::worst) + of_rows.worst <= squared(tolerance)) return;
    const double energy = total(&Part::energy) + of_rows.energy;
    share =
        static_cast<float>(conjugate_gradient_share(energy, std::exchange(last_energy, energy)));
  }
}

bool BatchSolver::closes_faster_than(std::span<const BodyRow> bodies, double speed) {
  for_each_part([&](Part& part) {
    SimdFloat worst{};
    for (const ManifoldBatch& batch : part.batches()) {
      const LaneVelocity a = gather_velocities(bodies, batch.a);
      const LaneVelocity b = gather_velocities(bodies, batch.b);
      for (const ManifoldBatch::Point& point : std::span(batch.points).first(batch.count))
        worst = larger(worst, point.row.target - point.row.velocity(a, b));
    }
    part.worst = larger(worst - static_cast<float>(speed), SimdFloat{});
  });
  return total(&Part::worst) > 0;
}

/// Sweeps so many times, and then twice as many, while any point would sink too far.
void BatchSolver::settle(std::vector<BodyRow>& bodies, std::span<PackedRows::Row> rows, int count,
                         double seconds, const Effort& effort, bool has_friction) {
  do {
    sweep(bodies, rows, count, effort.tolerance, has_friction);
    count *= 2;
  } while (count <= 3 * stepped::kMostSweeps &&
           closes_faster_than(bodies, effort.worst_sink / seconds));
}

/// Points that have met part again, as if from where the substep leaves them.
void BatchSolver::add_rebounds(std::span<PackedRows::Row> rows, double tolerance) {
  for_each_part([&](Part& part) {
    for (std::size_t i = part.bodies[0]; i < part.bodies[1]; ++i) travel_[i] = bodies_[i];
    part.worst = SimdFloat{};
    for (ManifoldBatch& batch : part.batches()) {
      if (!batch.may_rebound || !batch.has_met) continue;
      for (ManifoldBatch::Point& point : std::span(batch.points).first(batch.count)) {
        const SimdFloat rebound = point.row.impulse > 0 ? point.rebound : SimdFloat{};
        point.row.target = rebound > 0 ? rebound : point.row.target;
        part.worst += rebound;
      }
    }
  });
  if (total(&Part::worst) > 0) sweep(bodies_, rows, stepped::kFewestSweeps / 2, tolerance, true);
}

// An impulse's work is its size times the mean of the speeds before and after.
void BatchSolver::store(Part& part, ManifoldBatch& batch, float seconds) {
  const SimdFloat impacts = batch.store(manifolds_, seconds);
  if (!batch.has_met) return;
  part.compression = larger(part.compression, batch.compression(seconds));
  for (std::uint32_t lanes = positive_lanes(impacts); lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    part.outcome.impacts.push_back({batch.manifolds[lane], impacts[lane]});
  }
  const LaneVelocity a = gather_velocities(means_, batch.a);
  const LaneVelocity b = gather_velocities(means_, batch.b);
  SimdFloat3 impulse;
  batch.for_each_row(
      [&](const ManifoldBatch::Lanes& row) { impulse = impulse + row.impulse * row.linear; });
  part.outcome.loss += lane_total(batch.heat(a, b));
  // Whatever no force can move is carried, or still.
  part.outcome.input += lane_total((b.inverse_mass > 0 ? SimdFloat{} : dot(impulse, b.linear)) -
                                   (a.inverse_mass > 0 ? SimdFloat{} : dot(impulse, a.linear)));
}

/// Split impulses: a second set of velocities, which moves the bodies and is then forgotten. All
/// bodies have the same mass for these. With their own, a few sweeps could never lift a heavy one
/// out of a light one.
void BatchSolver::part_overlaps(double seconds, const Effort& effort) {
  for_each_part([&](Part& part) {
    for (std::size_t i = part.bodies[0]; i < part.bodies[1]; ++i) {
      means_[i] = {(starts_[i].numbers + bodies_[i].numbers) * 0.5F};
      corrections_[i] = BodyRow::of(Twist(), bodies_[i].inverse_mass() > 0 ? 1 : 0);
    }
    part.outcome.input = part.outcome.loss = 0;
    part.outcome.impacts.clear();
    part.compression = SimdFloat{};
    SimdFloat deepest{};
    for (ManifoldBatch& batch : part.batches()) {
      store(part, batch, static_cast<float>(seconds));
      const LaneVelocity a = gather_velocities(travel_, batch.a);
      const LaneVelocity b = gather_velocities(travel_, batch.b);
      for (ManifoldBatch::Point& point : std::span(batch.points).first(batch.count)) {
        point.row.give_unit_masses(a.inverse_mass, b.inverse_mass);
        const SimdFloat left = point.gap_rate + point.row.velocity(a, b);
        point.row.target = left < 0 ? -stepped::kBaumgarteFactor * left : -left;
        point.row.impulse = point.row.change = point.row.direction = SimdFloat{};
        deepest = larger(deepest, -left);
      }
      batch.has_met = false;
    }
    part.worst = larger(deepest - static_cast<float>(effort.least_overlap / seconds), SimdFloat{});
  });
  // Joints are mended together with the overlaps, since mending either alone would spoil the other.
  const std::span<PackedRows::Row> rows = rows_.begin_corrections(travel_);
  const auto is_out = [&](const PackedRows::Row& row) {
    return (row.low == 0 ? row.target : std::abs(row.target)) * seconds >
           stepped::kBaumgarteFactor * effort.least_overlap;
  };
  if (!(total(&Part::worst) > 0) && std::ranges::none_of(rows, is_out)) return;
  // A joint's rows are solved one at a time, and so pass a correction on slowly.
  settle(corrections_, rows, rows.empty() ? effort.sweeps / 2 : 2 * effort.sweeps, seconds, effort,
         false);
  const SimdFloat velocities{1, 1, 1, 1, 1, 1, 0, 0};
  for (std::size_t i = 0; i < travel_.size(); ++i)
    travel_[i].numbers += velocities * corrections_[i].numbers;
}

const BatchSolver::Outcome& BatchSolver::solve(double seconds, const Effort& effort) {
  const std::span<PackedRows::Row> rows = start(seconds);
  settle(bodies_, rows, effort.sweeps, seconds, effort, true);
  add_rebounds(rows, effort.tolerance);
  part_overlaps(seconds, effort);
  outcome_.input = outcome_.loss = outcome_.compression = 0;
  outcome_.impacts.clear();
  for (const Part& part : parts_) {
    outcome_.input += part.outcome.input;
    outcome_.loss += part.outcome.loss;
    for (std::size_t lane = 0; lane < kFloatWidth; ++lane)
      outcome_.compression = std::max<double>(outcome_.compression, part.compression[lane]);
    std::ranges::copy(part.outcome.impacts, std::back_inserter(outcome_.impacts));
  }
  return outcome_;
}

}  // namespace carom
