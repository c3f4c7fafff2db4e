#pragma once

#include "core/sim/analysis/equilibrium.hpp"

namespace carom {

struct NormalMode {
  double frequency = 0;  ///< Hz; or if it is unstable, minus the rate at which it grows, over 2π
  /// Of each object, the shift and the turn in radians, to some scale.
  std::vector<std::array<Vec3, 2>> shape;
};

/// Finds the undamped small vibrations of a scene about a resting state, a little at a time.
///
/// A small perturbation u, in coordinates weighted by mass, has become cos(Ωτ)·u after a time τ,
/// less what the joints and contacts forbid. Short runs give that matrix, whose eigenvectors are
/// the modes. Those too slow to tell apart are perturbed again, for longer.
class ModeSearch {
 public:
  /// Throws InputError.
  explicit ModeSearch(const Scene& scene);

  /// Returns the share that is done. Throws InputError or RunError.
  double advance();
  const Scene& rest() const { return equilibrium_.scene(); }
  /// The slowest first.
  const std::vector<NormalMode>& modes() const { return modes_; }
  /// The ways in which it can move with no force to bring it back.
  std::size_t free_motions() const { return basis_.size(); }

 private:
  using Perturbation = std::vector<double>;
  /// One way for an object to move, at a speed that gives it half a joule.
  struct Coordinate {
    std::size_t object = 0;
    Vec3 velocity;
    Vec3 spin;  ///< rad/s
  };

  void list_coordinates();
  void begin();
  std::vector<std::array<Vec3, 2>> motion_of(const Perturbation& perturbation) const;
  /// What a perturbation has become after some seconds, to first order.
  Perturbation response(const Perturbation& perturbation, double seconds) const;
  void sort_out();
  void add_mode(const Perturbation& perturbation, double cosine);

  EquilibriumSearch equilibrium_;
  std::vector<Coordinate> coordinates_;
  std::vector<Perturbation> basis_;  ///< of the motions that are yet to be told apart
  std::vector<Perturbation> responses_;
  int passes_ = 0;  ///< begun
  double seconds_ = 0;
  std::vector<NormalMode> modes_;
};

/// The resting scene, moved along a mode by a share of a swing that is easy to see.
Scene displaced(Scene rest, const NormalMode& mode, double share);

}  // namespace carom
