#pragma once

#include "core/sim/methods/particles/patch_trees.hpp"

namespace carom {

/// The pairs of a vertex and a triangle, or of two edges, that could meet while the trees hold. Two
/// triangles cannot come to cross unless one such pair does.
class SoftPairs {
 public:
  SoftPairs(const SoftState& soft, const World& world);

  /// Lists them afresh, once the trees have been refitted.
  void search(const SoftState& soft, const PatchTrees& trees);
  /// The same in the middle of a step, whose contacts go on naming the old ones.
  void extend(const SoftState& soft, const PatchTrees& trees);
  /// After the vertices have drifted at their velocities for some seconds.
  void follow(const SoftState& soft, double seconds) { path_length_ += soft.spread * seconds; }

  /// Adds the contacts that the present velocities would close, and that it has not yet added.
  void add_contacts(const SoftState& soft, std::vector<SoftContact>& contacts);
  /// Appends the vertices of the pairs that could still cross before the horizon.
  void find_crossing(const SoftState& soft, std::vector<std::array<std::uint32_t, 4>>& found) const;
  /// Ends a step, with the contacts that it added.
  void remember(std::span<const SoftContact> contacts);

  std::size_t size() const { return pairs_.size(); }
  std::size_t bytes() const { return pairs_.size() * (sizeof(Pair) + sizeof(double)); }

 private:
  /// For two pieces that collide, which may be the same one.
  struct Rule {
    std::array<std::size_t, 2> pieces{};
    double gap = 0;
    double friction = 0;
    double static_friction = 0;
    bool is_of_cloth = false;
  };
  struct Pair {
    std::array<std::uint32_t, 4> vertices{};
    std::uint16_t first_count = 1;  ///< of its first side: 1 for a vertex, and 2 for an edge
    std::uint16_t rule = 0;
    bool is_active = false;  ///< it has a contact in this step
    Vec3 normal;             ///< toward its first side, as last found
    ContactMemory memory;

    auto key() const { return std::tie(vertices, first_count); }
  };
  /// Where a pair's sides are closest.
  struct Approach {
    std::array<double, 4> weights{};
    Vec3 offset;  ///< from the second side to the first
  };
  class Search;

  static Approach approach_of(const Pair& pair, const std::array<Vec3, 4>& points);
  static double clearance_along(const Pair& pair, const Vec3& normal,
                                const std::array<Vec3, 4>& points);
  bool may_cross(const SoftState& soft, const Pair& pair) const;

  std::vector<Rule> rules_;
  std::vector<Pair> pairs_;
  /// No vertex has gone further than this in all, besides the common drift.
  double path_length_ = 0;
  std::vector<double> clear_until_;  ///< for each pair, the path length up to which it cannot close
};

}  // namespace carom
