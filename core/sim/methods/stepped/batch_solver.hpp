#pragma once

#include <span>
#include <vector>

#include "core/sim/dynamics/bounded_rows.hpp"

namespace carom {

/// Solves a heap's contacts roughly and fast: a few sweeps in single precision, eight contacts at
/// a time. Its members are scratch buffers.
///
/// The bodies may come in two halves. The contacts within each half are then solved side by side,
/// and those between the halves afterwards.
class BatchSolver {
 public:
  /// Velocity, spin, inverse mass and a spare.
  struct alignas(32) Body {
    SimdFloat numbers{};

    Vec3 linear() const { return {numbers[0], numbers[1], numbers[2]}; }
    Vec3 angular() const { return {numbers[3], numbers[4], numbers[5]}; }
    Twist twist() const { return {linear(), angular()}; }
  };

  struct Point {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    // The solver loads the next sixteen numbers as two rows.
    glm::vec3 normal;
    glm::vec3 arm_a;
    float torsion_arm = 0;
    float friction = 0;
    glm::vec3 arm_b;
    glm::vec3 impulse;      ///< on a: the first guess, and then the answer
    float torsion = 0;      ///< likewise
    float gap_rate = 0;     ///< the gap over the step, less the slop if they overlap
    float rebound = 0;      ///< the speed to part at, if they meet
    bool is_likely = true;  ///< to meet; those that are not are batched apart
  };

  struct Effort {
    int sweeps = 0;            ///< at most
    double tolerance = 0;      ///< they end once no velocity changes by more
    double least_overlap = 0;  ///< as a gap rate; while none is deeper, all are left alone
    double worst_closing =
        kInfinity;  ///< the sweeps are repeated while any point closes faster than it may by this
  };

  /// The first body must be one that nothing moves; empty lanes use it.
  void clear(bool is_planar = false);
  std::uint32_t add_body(const Vec3& velocity, const Vec3& spin, double inverse_mass,
                         const Mat3& inverse_inertia);
  /// The bodies that are added from now on are the second half.
  void begin_second_half() { middle_ = static_cast<std::uint32_t>(bodies_.size()); }
  std::vector<Point>& points() { return points_; }
  const std::vector<Point>& points() const { return points_; }
  /// Those of joints and of rolling friction, which are solved one at a time after the contacts.
  const BoundedRows& rows() const { return rows_; }
  /// Returns null if the row can move nothing.
  BoundedRow* add_row(std::span<const RowTerm> terms);

  void solve(const Effort& effort);

  // Each body's velocity that closes no gap, that after the rebounds, and one that parts overlaps.
  const Body& travel(std::uint32_t body) const { return travel_[body]; }
  const Body& velocity(std::uint32_t body) const { return bodies_[body]; }
  const Body& correction(std::uint32_t body) const { return corrections_[body]; }

 private:
  struct alignas(32) Batch {
    ContactConstraint<SimdFloat> contact;
    SimdFloat gap_rate{};
    SimdFloat rebound{};
    std::array<std::uint32_t, kFloatWidth> a{};
    std::array<std::uint32_t, kFloatWidth> b{};
    bool has_met = false;  ///< any of its points
  };

  struct alignas(32) History : SearchHistory<SimdFloat> {};
  using Members = std::array<std::uint32_t, kFloatWidth>;

  /// The contacts that one thread solves.
  struct alignas(64) Part {
    std::array<std::uint32_t, 2>
        bodies{};              ///< the first that it alone moves, and the one past the last
    std::uint32_t ground = 0;  ///< its own copy of the first body
    std::vector<std::uint64_t> colours_used;  ///< by each body
    std::vector<std::vector<std::uint32_t>> colours;
    std::vector<std::uint32_t> unlikely;
    std::vector<Members> members;  ///< the points of each batch
    std::vector<Batch> room;       ///< for the batches; it only grows
    bool has_torsion = false;
    // What its last pass found.
    SimdFloat energy{};
    SimdFloat worst{};

    std::span<Batch> batches() { return std::span(room).first(members.size()); }
  };

  template <class Work>
  void for_each_part(const Work& work);
  SimdFloat total(SimdFloat Part::*figure) const;
  void divide();
  std::size_t part_of(const Point& point) const;
  void colour(Part& part) const;
  void prepare(const Part& part, const Members& members, Batch& batch);
  static void sweep_once(Part& part, std::vector<Body>& bodies, const SimdFloat& beta,
                         bool has_friction);
  void sweep(std::vector<Body>& bodies, BoundedRows& rows, int count, double tolerance,
             bool has_friction);
  bool closes_faster_than(double speed);
  void store_impulses(Part& part);
  void add_rebounds(double tolerance);
  void part_overlaps(const Effort& effort);

  // batch_rows.cpp
  struct SweepChange {
    double energy = 0;
    double worst = 0;
  };
  void warm_start_rows();
  static SweepChange sweep_rows(BoundedRows& rows, std::vector<Body>& bodies, double beta);

  std::vector<Body> bodies_;
  std::vector<Body> travel_;
  std::vector<Body> corrections_;
  std::vector<Body> inertias_;  ///< xx, xy, xz, yy, yz and zz of each inverse
  std::vector<History> histories_;
  std::vector<Point> points_;
  BoundedRows rows_;
  BoundedRows rigid_rows_;    ///< those that parting overlaps must keep to
  std::vector<Part> parts_;   ///< the only one, or the two halves and what joins them
  std::uint32_t middle_ = 0;  ///< the first body of the second half, if there is one
  bool is_planar_ = false;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
