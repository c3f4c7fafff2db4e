#pragma once

#include <vector>

#include "core/base/disjoint_sets.hpp"
#include "core/sim/steps/tolerances.hpp"
#include "core/sim/steps/world.hpp"

namespace carom {

inline bool are_near(const Sphere& a, const Sphere& b) {
  return squared(a.centre - b.centre) <
         squared(a.radius + b.radius + kNearShare * std::min(a.radius, b.radius));
}

/// The bodies that have been near the same crowded contacts in this substep, and the work that each
/// group has cost.
class Clusters {
 public:
  /// Fewer bodies than this are never a crowd.
  static constexpr std::size_t kSmallestCrowd = 12;

  /// A contact is crowded if its island, and the bodies near that, are at least this many.
  static constexpr std::size_t kFewestNear = 6;

  struct Totals {
    std::size_t bodies = 1;
    double work = 0;
    bool has_impacts = false;
  };

  void reset(std::size_t objects) {
    sets_ = DisjointSets(objects);
    totals_.assign(objects, {});
  }

  BodyIndex root(BodyIndex body) { return sets_.root(body); }
  Totals& of(BodyIndex body) { return totals_[root(body)]; }

  void join(BodyIndex a, BodyIndex b) {
    if (root(a) == root(b)) return;
    const Totals added = of(b);
    sets_.join(a, b);
    Totals& sum = of(a);
    sum = {sum.bodies + added.bodies, sum.work + added.work, sum.has_impacts || added.has_impacts};
  }

  /// The work in a substep past which so many bodies should have their impacts merged. It is more
  /// in a small scene, which can afford it, and where impacts are lively, which merging would dull.
  static double budget(const World& world, std::size_t bodies, double restitution, double substep) {
    constexpr double kLeastWork = 60;
    constexpr double kMostLeeway = 20;
    constexpr double kSharedWork = 30'000;
    if (!world.may_merge || bodies < kSmallestCrowd || restitution == 1) return kInfinity;
    const double liveliness = squared(restitution / (1 - restitution));
    return std::max(60 * substep, 0.25) *
           (kLeastWork +
            kSharedWork * std::min(1 + squared(liveliness), kMostLeeway) / world.object_count +
            static_cast<double>(bodies) * liveliness);
  }

 private:
  DisjointSets sets_{0};
  std::vector<Totals> totals_;
};

}  // namespace carom
