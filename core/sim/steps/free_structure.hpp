#pragma once

#include "core/sim/steps/links.hpp"
#include "core/sim/steps/world.hpp"

namespace carom {

/// The same substep for linked balls that nothing can touch, under steady forces. With no contacts
/// to serve, each ball needs a tenth of a Mover's memory, and all can be moved at once.
class FreeStructure {
 public:
  /// Whether a world, with its first loads found, is such a one.
  static bool suits(const World& world);

  FreeStructure(const World& world, LinkForces& links);

  /// `time` is the solver's when the substep ends.
  void take(double seconds, double time, LinkForces& links, Tally& tally);
  void write_to(Scene& scene, const LinkForces& links) const;

 private:
  struct Node {
    Vec3 velocity;
    double inverse_mass = 0;
    Vec3 acceleration;
  };

  /// Calls work(first, end) on stretches of the balls, and adds up what it returns in their order.
  double for_each_stretch(const std::function<double(std::size_t, std::size_t)>& work);
  double apply_drag(Node& node, double kept) const;

  std::vector<Node> nodes_;
  std::vector<double> sums_;
  Vec3 steady_;
  double drag_ = 0;
};

}  // namespace carom
