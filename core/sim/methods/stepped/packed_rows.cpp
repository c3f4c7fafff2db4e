// A row's level is one more than that of any earlier row on its bodies. Sweeping level by level
// gives the same result as sweeping in order, but no row then waits for the one before it.

#include "core/sim/methods/stepped/packed_rows.hpp"

#include <numeric>

namespace carom {
namespace {

[[gnu::always_inline]] inline float sum_of(SimdFloat x) {
  x += __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3);
  x += __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5);
  return x[0] + x[1];
}

}  // namespace

void PackedRows::clear(std::size_t bodies) {
  if (!rows_.empty() || next_levels_.size() != bodies) next_levels_.assign(bodies, 0);
  rows_.clear();
  terms_.clear();
  bodies_.clear();
  places_.clear();
}

PackedRows::Row* PackedRows::add(std::span<const RowTerm> terms, std::span<const BodyRow> bodies,
                                 std::span<const BodyRow> inertias) {
  Row row{.first_term = static_cast<std::uint32_t>(terms_.size())};
  std::uint32_t level = 0;
  for (const auto& [body, linear, angular] : terms) {
    const double inverse_mass = bodies[body].inverse_mass();
    if (inverse_mass == 0) continue;
    const Mat3 inverse_inertia = inertias[body].matrix();
    const Term& term = terms_.emplace_back(
        Term{BodyRow::of({linear, inverse_inertia[0][0] == 0 ? Vec3(0) : angular}, 0).numbers,
             BodyRow::of({inverse_mass * linear, inverse_inertia * angular}, 0).numbers});
    bodies_.push_back(body);
    row.inverse_mass += sum_of(term.jacobian * term.response);
    level = std::max(level, next_levels_[body]);
    ++row.term_count;
  }
  if (!(row.inverse_mass > 0)) return nullptr;
  for (const std::uint32_t body : std::span(bodies_).last(row.term_count))
    next_levels_[body] = level + 1;
  places_.push_back(level);
  return &rows_.emplace_back(row);
}

float PackedRows::velocity(const Row& row, std::span<const BodyRow> bodies) const {
  SimdFloat sum{};
  for (std::uint32_t i = row.first_term; i < row.first_term + row.term_count; ++i)
    sum += terms_[i].jacobian * bodies[bodies_[i]].numbers;
  return sum_of(sum);
}

void PackedRows::apply(const Row& row, float impulse, std::span<BodyRow> bodies) const {
  for (std::uint32_t i = row.first_term; i < row.first_term + row.term_count; ++i)
    bodies[bodies_[i]].numbers += impulse * terms_[i].response;
}

std::span<PackedRows::Row> PackedRows::begin_velocities() {
  level_starts_.assign(rows_.size() + 1, 0);
  for (const std::uint32_t level : places_) ++level_starts_[level + 1];
  std::partial_sum(level_starts_.begin(), level_starts_.end(), level_starts_.begin());
  swept_.resize(rows_.size());
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    places_[i] = level_starts_[places_[i]]++;
    swept_[places_[i]] = rows_[i];
  }
  return swept_;
}

void PackedRows::cold_start(std::span<BodyRow> bodies) {
  for (Row& row : swept_) {
    row.impulse = std::clamp(0.0F, row.low, row.high);
    if (row.impulse != 0) apply(row, row.impulse, bodies);
  }
}

double PackedRows::warm_start(std::span<BodyRow> bodies) {
  cold_start(bodies);
  double cost = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = swept_[places_[i]];
    const float added = rows_[i].impulse - std::exchange(row.impulse, rows_[i].impulse);
    cost += added * (velocity(row, bodies) + added * row.inverse_mass / 2 - row.target);
    apply(row, added, bodies);
  }
  return cost;
}

std::span<PackedRows::Row> PackedRows::begin_corrections(std::span<const BodyRow> travel) {
  for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i].impulse = swept_[places_[i]].impulse;
  std::erase_if(swept_, [](const Row& row) { return row.high < kInfinity; });  // motors and springs
  for (Row& row : swept_) {
    const float left = row.drift + row.target - velocity(row, travel);
    row.target = row.low == 0 && left < 0 ? left : stepped::kBaumgarteFactor * left;
    row.impulse = row.inverse_mass = 0;
    for (std::uint32_t i = row.first_term; i < row.first_term + row.term_count; ++i) {
      terms_[i].response *= 1 / travel[bodies_[i]].inverse_mass();
      row.inverse_mass += sum_of(terms_[i].jacobian * terms_[i].response);
    }
  }
  return swept_;
}

PackedRows::Change PackedRows::sweep_plainly(std::span<Row> rows, std::span<BodyRow> bodies,
                                             float beta) const {
  float energy = 0;
  float worst = 0;
  for (Row& row : rows) {
    row.impulse += beta * row.direction;
    row.direction = beta * row.direction + row.change;
    const float wanted = row.impulse + (row.target - velocity(row, bodies)) / row.inverse_mass;
    const float bounded = std::min(std::max(wanted, row.low), row.high);
    row.change = bounded - std::exchange(row.impulse, bounded);
    apply(row, row.change, bodies);
    const float speed = row.change * row.inverse_mass;
    energy += row.change * speed;
    worst = std::max(worst, speed * speed);
  }
  return {energy, worst};
}

CAROM_AVX2 PackedRows::Change PackedRows::sweep_avx2(std::span<Row> rows, std::span<BodyRow> bodies,
                                                     float beta) const {
  return sweep_plainly(rows, bodies, beta);
}

PackedRows::Change PackedRows::sweep(std::span<Row> rows, std::span<BodyRow> bodies,
                                     float beta) const {
  return uses_avx2_ ? sweep_avx2(rows, bodies, beta) : sweep_plainly(rows, bodies, beta);
}

}  // namespace carom
