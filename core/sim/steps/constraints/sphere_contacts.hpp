#pragma once

#include "core/base/simd_vec.hpp"
#include "core/sim/steps/constraints/impulses.hpp"

namespace carom {

/// What one round of sequential impulses did.
struct Round {
  double change = 0;  ///< the largest, of speed
  double size = 0;    ///< Σ impulse² / mass
};

/// A lasting pair's stretch of grips, and its movers' places among the rigids.
struct Hold {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  double friction = 0;
  double twist_arm = 0;
};

/// The impulses of Couple, four at a time, for balls against balls or fixtures. Both arms lie along
/// the normal and both inertias are round, so every mobility is one number, known in advance.
class BallGrips {
 public:
  /// The first of the rigids must be one that nothing moves; empty lanes use it.
  void clear(std::size_t most_rigids);
  /// Each rigid meets its grips in the order that they were added. A fixture's radius is 0.
  void add(const Hold& hold, const Grip& grip, std::span<const Rigid> rigids, const Vec2& radii);
  /// First carries each impulse on by a share of its last step, which the rigids have felt already.
  Round relax(std::span<Rigid> rigids, double carry);
  void write_to(std::span<Grip> grips) const;

 private:
  /// Push, twist and rub.
  struct Impulses {
    Quad push{};
    Quad twist{};
    QuadVec rub;
  };
  /// Four grips that share no free rigid.
  struct Batch {
    std::array<std::uint32_t, kLanes> a{};
    std::array<std::uint32_t, kLanes> b{};
    QuadVec normal;
    Quad radius_a{};
    Quad radius_b{};
    Quad least_rate{};
    Quad mass{};
    Quad rub_mass{};
    Quad twist_mass{};
    Quad friction{};
    Quad twist_arm{};
    Impulses total;
    Impulses step;    ///< of the round before last, with what was carried on
    Impulses change;  ///< in the last round
  };
  struct Roll {
    std::array<std::uint32_t, kLanes> grips{};
    std::uint32_t count = 0;
  };

  Round relax_all(std::span<Rigid> rigids, double carry);
  CAROM_WIDE Round relax_all_wide(std::span<Rigid> rigids, double carry);

  std::vector<Batch> batches_;
  std::vector<Roll> rolls_;                ///< of each batch
  std::vector<std::uint32_t> first_open_;  ///< the earliest batch that each rigid may join
  std::uint32_t first_with_room_ = 0;
  bool is_wide_ = has_wide_lanes();
};

}  // namespace carom
