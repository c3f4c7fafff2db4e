#pragma once

#include <span>
#include <vector>

#include "core/sim/methods/stepped/packed_rows.hpp"

namespace carom {

/// Solves a heap's substeps roughly and fast: a few sweeps in single precision, eight manifolds at
/// a time. Its members are scratch buffers.
///
/// The bodies may come in two halves. The manifolds within each half are then solved side by side,
/// and those between the halves afterwards.
class BatchSolver {
 public:
  struct Effort {
    int sweeps = 0;                 ///< at most
    double tolerance = 0;           ///< they end once no velocity changes by more
    double least_overlap = 0;       ///< while none is deeper, all are left alone
    double worst_sink = kInfinity;  ///< the sweeps are repeated while any point would sink further
  };

  /// The impulse of a manifold's impact.
  struct ImpactImpulse {
    std::uint32_t manifold = 0;
    float impulse = 0;
  };

  /// What the manifolds have done in a substep.
  struct Outcome {
    double input = 0;
    double loss = 0;
    /// The most acceleration that a contact holds back, in widths of its smaller body per s².
    double compression = 0;
    std::vector<ImpactImpulse> impacts;
  };

  /// Begins a step. Bodies count from 1, since 0 is whatever nothing moves. With a `middle`, that
  /// body begins the second half.
  void reset(std::size_t bodies, std::uint32_t middle = 0, bool is_planar = false);
  /// Between substeps more may be added, and any may change but for its bodies. The first is empty.
  std::vector<PackedManifold>& manifolds() { return manifolds_; }
  const std::vector<PackedManifold>& manifolds() const { return manifolds_; }

  /// Before each substep: a body's velocity, and what its load alone would make of that.
  void set_body(std::uint32_t body, const Twist& start, const Twist& loaded,
                const BodyMass<double>& mass, float width) {
    starts_[body] = BodyRow::of(start, mass.inverse_mass);
    unpushed_[body] = bodies_[body] = BodyRow::of(loaded, mass.inverse_mass);
    inertias_[body] = BodyRow::of(mass.inverse_inertia, 1 / width);
  }
  /// Then, for a body that has one.
  void set_symmetry(std::uint32_t body, const Symmetry& symmetry) {
    symmetries_.resize(bodies_.size());
    symmetries_[body] = symmetry.row();
  }
  /// Those of joints, which are solved one at a time after the manifolds.
  const PackedRows& rows() const { return rows_; }
  /// Returns null if the row can move nothing.
  PackedRows::Row* add_row(std::span<const RowTerm> terms) {
    return rows_.add(terms, starts_, inertias_);
  }
  void clear_rows() { rows_.clear(bodies_.size()); }

  const Outcome& solve(double seconds, const Effort& effort);

  /// The velocity that moves it: that before restitution, with the split impulses.
  Twist travel(std::uint32_t body) const { return travel_[body].twist(); }
  /// The one that it ends with, after the rebounds.
  Twist velocity(std::uint32_t body) const { return bodies_[body].twist(); }
  double mean_velocity(const PackedRows::Row& row) const { return rows_.velocity(row, means_); }
  bool is_pushed(std::uint32_t body) const {
    const SimdFloat travel = travel_[body].numbers - unpushed_[body].numbers;
    const SimdFloat end = bodies_[body].numbers - unpushed_[body].numbers;
    // A velocity that is not a number counts too, so that the fault is seen.
    return positive_lanes(travel * travel + end * end == 0 ? SimdFloat{} : SimdFloat{} + 1) != 0;
  }

 private:
  static constexpr std::size_t kColours = 64;

  struct alignas(32) History : SearchHistory<SimdFloat> {};

  /// The manifolds that one thread solves.
  struct alignas(64) Part {
    std::array<std::uint32_t, 2>
        bodies{};              ///< the first that it alone moves, and the one past the last
    std::uint32_t ground = 0;  ///< its own copy of body 0
    std::vector<std::uint64_t> colours_used;  ///< by each body
    std::vector<ManifoldBatch> room;          ///< for the batches; it only grows
    std::size_t batch_count = 0;
    /// The batch that each colour is filling. Those that bear no load are batched apart.
    std::array<std::optional<std::uint32_t>, 2 * kColours> filling;
    // What its last pass found.
    SimdFloat energy{};
    SimdFloat worst{};
    SimdFloat compression{};
    Outcome outcome;

    std::span<ManifoldBatch> batches() { return std::span(room).first(batch_count); }
  };

  template <class Work>
  void for_each_part(const Work& work);
  double total(SimdFloat Part::*figure) const;
  std::size_t part_of(const PackedManifold& manifold) const;
  void add_to_batch(Part& part, std::uint32_t index) const;
  std::span<PackedRows::Row> start(double seconds);
  void sweep(std::vector<BodyRow>& bodies, std::span<PackedRows::Row> rows, int count,
             double tolerance, bool has_friction);
  bool closes_faster_than(std::span<const BodyRow> bodies, double speed);
  void settle(std::vector<BodyRow>& bodies, std::span<PackedRows::Row> rows, int count,
              double seconds, const Effort& effort, bool has_friction);
  void add_rebounds(std::span<PackedRows::Row> rows, double tolerance);
  void store(Part& part, ManifoldBatch& batch, float seconds);
  void part_overlaps(double seconds, const Effort& effort);

  std::vector<BodyRow> starts_;
  std::vector<BodyRow> unpushed_;
  std::vector<BodyRow> bodies_;
  std::vector<BodyRow> means_;
  std::vector<BodyRow> travel_;
  std::vector<BodyRow> corrections_;
  std::vector<BodyRow> inertias_;
  std::vector<BodyRow> symmetries_;
  std::vector<History> histories_;
  std::vector<PackedManifold> manifolds_;
  std::size_t batched_ = 0;  ///< of those
  PackedRows rows_;
  std::vector<Part> parts_;   ///< the two halves, and what joins them
  std::uint32_t middle_ = 0;  ///< the first body of the second half, if there is one
  Outcome outcome_;
  bool is_planar_ = false;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
