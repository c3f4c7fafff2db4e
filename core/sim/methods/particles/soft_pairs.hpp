#pragma once

#include <unordered_set>

#include "core/sim/methods/particles/patch_trees.hpp"

namespace carom {

/// The pairs of a vertex and a triangle, or of two edges, that could soon meet. Two triangles
/// cannot come to cross unless one such pair does. They are kept for each two patches whose padded
/// boxes overlap, and are looked at only as often as those patches' own motion needs.
class SoftPairs {
 public:
  SoftPairs(const SoftState& soft, const World& world);

  /// Brings the pairs up to date, each time that the trees have been renewed. Once a step has
  /// contacts, no pair is forgotten until `remember`.
  void renew(const SoftState& soft, const PatchTrees& trees);
  /// After the vertices have drifted at the velocities of that time for some seconds.
  void follow(double seconds);
  void expire_all();

  /// Adds the contacts that the present velocities would close, and that it has not yet added.
  void add_contacts(const SoftState& soft, std::vector<SoftContact>& contacts);
  /// Appends the vertices of the pairs that could still cross before the horizon.
  void find_crossing(const SoftState& soft, std::vector<std::array<std::uint32_t, 4>>& found) const;
  /// Ends a step, with the contacts that it added.
  void remember(std::span<const SoftContact> contacts);

  /// Whether any soft body can touch itself or another.
  bool can_meet() const { return !rules_.empty(); }
  /// How many are being looked at in this step.
  std::size_t due() const { return due_.size(); }
  std::size_t bytes() const;

 private:
  /// For two pieces that collide, which may be the same one.
  struct Rule {
    std::array<std::size_t, 2> pieces{};
    double gap = 0;
    double margin = 0;
    double friction = 0;
    double static_friction = 0;
    bool is_of_cloth = false;
  };
  struct Pair {
    std::array<std::uint32_t, 4> vertices{};
    std::uint16_t first_count = 1;  ///< of its first side: 1 for a vertex, and 2 for an edge
    bool is_active = false;         ///< it has a contact in this step
    double clear_until = 0;         ///< the travel up to which it cannot close
    Vec3 normal;                    ///< toward its first side, as last found
    ContactMemory memory;
  };
  struct PatchPair {
    std::uint32_t rule = 0;
    std::array<std::uint32_t, 2> patches{};
    double speed = 0;   ///< the most that any vertex of one has against any of the other
    double travel = 0;  ///< its integral
    double listed_until = -kInfinity;  ///< the travel up to which no other pairs can close
    double clear_until = 0;            ///< and up to which none of these can
    std::vector<Pair> pairs;

    std::uint64_t key() const {
      return (std::uint64_t{rule} << 44U) + (std::uint64_t{patches[0]} << 22U) + patches[1];
    }
  };
  /// Where a pair's sides are closest.
  struct Approach {
    std::array<double, 4> weights{};
    Vec3 offset;  ///< from the second side to the first
  };
  /// For the patches that may meet one which is on some side of a rule.
  struct Query {
    std::uint32_t rule = 0;
    std::size_t side = 0;
    std::uint32_t patch = 0;
    Bounds box;
  };
  class Lister;

  // soft_search.cpp
  bool may_meet(const SoftState& soft, const PatchTrees& trees, const PatchPair& near) const;
  void search(const SoftState& soft, const PatchTrees& trees, const Query& query,
              const PatchNode& node);
  void find_partners(const SoftState& soft, const PatchTrees& trees);

  // soft_pairs.cpp
  static Approach approach_of(const Pair& pair, const std::array<Vec3, 4>& points);
  static double clearance_along(const Pair& pair, const std::array<Vec3, 4>& points);
  std::optional<SoftContact> contact_of(const SoftState& soft, const PatchPair& near,
                                        Pair& pair) const;
  static bool may_pass(const SoftState& soft, const Rule& rule, const Pair& pair);
  static bool may_cross(const SoftState& soft, const Pair& pair, double wanted);

  std::vector<Rule> rules_;
  std::vector<PatchPair> near_;
  std::unordered_set<std::uint64_t> known_;  ///< their keys
  std::vector<std::uint32_t> due_;           ///< those of them that have pairs which could close
  bool has_contacts_ = false;
};

}  // namespace carom
