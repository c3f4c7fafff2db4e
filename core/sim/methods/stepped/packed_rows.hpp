#pragma once

#include "core/sim/dynamics/rows.hpp"
#include "core/sim/methods/stepped/manifold_batch.hpp"

namespace carom {

/// The rows of a heap's joints, in single precision. Each acts on any number of bodies, and takes
/// all six of a body's speeds at once. Its members are scratch buffers.
class PackedRows {
 public:
  struct Row {
    float target = 0;  ///< of J·v
    float drift = 0;   ///< the speed that would mend its joint's error within the substep
    float impulse = 0;
    float low = -std::numeric_limits<float>::infinity();  ///< the bounds of that
    float high = std::numeric_limits<float>::infinity();

    std::uint32_t first_term = 0;
    std::uint32_t term_count = 0;
    float inverse_mass = 0;  ///< J·M⁻¹·Jᵀ
    float change = 0;        ///< of the impulse, in the last sweep
    float direction = 0;     ///< of the conjugate-gradient search
  };
  /// Twice the kinetic energy of a sweep's changes, and the largest change of speed, squared.
  struct Change {
    double energy = 0;
    double worst = 0;
  };

  /// For so many bodies.
  void clear(std::size_t bodies);
  /// Returns null if the row can move nothing. It stays where it is until the next is added.
  Row* add(std::span<const RowTerm> terms, std::span<const BodyRow> bodies,
           std::span<const BodyRow> inertias);

  /// In the order that they were added.
  std::span<const Row> all() const { return rows_; }
  float velocity(const Row& row, std::span<const BodyRow> bodies) const;

  /// Returns the rows, in the order in which to sweep them.
  std::span<Row> begin_velocities();
  /// Gives each the least impulse within its bounds, which is 0 except in a spring.
  void cold_start(std::span<BodyRow> bodies);
  /// Gives each the impulse that it was added with. Returns what that costs beyond a cold start, as
  /// ManifoldBatch::warm_start does.
  double warm_start(std::span<BodyRow> bodies);
  /// Keeps the impulses of those. Returns the equalities and stops among them, with the targets
  /// that mend what a travel would leave of their errors. They then act as if every mass were 1.
  std::span<Row> begin_corrections(std::span<const BodyRow> travel);
  /// One projected Gauss–Seidel step for each, after going β of the way along the search direction,
  /// which the bodies have felt already.
  Change sweep(std::span<Row> rows, std::span<BodyRow> bodies, float beta) const;

 private:
  struct alignas(32) Term {
    SimdFloat jacobian{};
    SimdFloat response{};  ///< to a unit impulse
  };

  void apply(const Row& row, float impulse, std::span<BodyRow> bodies) const;
  Change sweep_plainly(std::span<Row> rows, std::span<BodyRow> bodies, float beta) const;
  CAROM_AVX2 Change sweep_avx2(std::span<Row> rows, std::span<BodyRow> bodies, float beta) const;

  std::vector<Row> rows_;
  std::vector<Row> swept_;
  std::vector<Term> terms_;
  std::vector<std::uint32_t> bodies_;       ///< of each of those
  std::vector<std::uint32_t> places_;       ///< of each row in `swept_`; until then, its level
  std::vector<std::uint32_t> next_levels_;  ///< of each body
  std::vector<std::uint32_t> level_starts_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
