#pragma once

#include <functional>
#include <span>

#include "core/geometry/lanes.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// The pull of every link, four at a time and on several threads. A link's force depends on how far
/// it is stretched, and on which way that is changing. What it withholds while it returns, times
/// the distance moved, is dissipated.
class LinkForces {
 public:
  /// Hears of a link that has broken, with the force that `a` has lost and `b`'s opposite.
  using OnSnap = std::function<void(std::uint32_t a, std::uint32_t b, const Vec3& force)>;

  LinkForces() = default;
  /// `just_before` gives where each ball was an instant ago, to tell which way links are moving.
  LinkForces(const Scene& scene, const std::function<Vec3(int ball)>& just_before);

  std::size_t size() const { return size_; }
  /// Set each ball's before calling `pull`.
  std::span<Padded> positions() { return positions_; }
  std::span<const Padded> positions() const { return positions_; }
  /// Finds the forces, and returns the energy dissipated since the last call.
  double pull();
  /// Adds up the forces on a stretch of balls, and then forgets them. Stretches may be taken at
  /// once.
  void take_forces(std::size_t first, std::span<Padded> forces);
  /// Breaks the links that `pull` found too long, and returns the energy that they held.
  double snap(double time, const OnSnap& on_snap);
  /// The scene must still have the time that the solver began at.
  void write_to(Scene& scene) const;

 private:
  /// Four links. An empty lane joins a ball to itself.
  struct Batch {
    std::array<std::uint32_t, kLanes> a{};
    std::array<std::uint32_t, kLanes> b{};
    std::array<double, kLanes> relaxed{};
    std::array<double, kLanes> length{};  ///< at the last pull; negated if it was returning
  };
  /// Batches that are made of the same stuff.
  struct Run {
    double stiffness = 0;
    double snap = 0;
    std::size_t end = 0;
  };
  /// One thread's share at a time, with its own sums for the balls from `first_ball` on.
  struct Chunk {
    std::vector<Batch> batches;
    std::vector<Run> runs;
    std::vector<std::array<std::uint32_t, kLanes>> links;  ///< each lane's place in the scene
    std::size_t first_ball = 0;
    std::vector<Padded> forces;
    double dissipated = 0;
    bool is_overstretched = false;
  };

  void add_chunk(const Scene& scene, std::span<const std::uint32_t> links,
                 const std::function<Vec3(int)>& just_before);
  Vec3 span_between(const Vec3& from, const Vec3& to) const {
    return period_ ? nearest_image(to - from, *period_) : to - from;
  }
  template <bool Wraps>
  void pull_batches(Chunk& chunk) const;
  void pull_chunk(Chunk& chunk) const;
  CAROM_WIDE void pull_chunk_wide(Chunk& chunk) const;

  std::vector<Chunk> chunks_;
  std::vector<Padded> positions_;
  std::vector<std::pair<std::uint32_t, double>>
      snapped_;  ///< links and when, since the solver began
  std::optional<Vec3> period_;
  double withheld_share_ = 0;
  std::size_t size_ = 0;
  bool is_wide_ = has_wide_lanes();
};

}  // namespace carom
