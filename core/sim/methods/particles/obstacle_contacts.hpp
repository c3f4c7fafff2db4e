#pragma once

#include "core/base/scratch.hpp"
#include "core/geometry/convex_distance.hpp"
#include "core/sim/methods/particles/patch_trees.hpp"

namespace carom {

/// Finds where soft bodies meet rigid things, and where they are pinned to them. Vertices, edges
/// and the faces between are all tried, so nothing small or sharp slips through the mesh.
class ObstacleContacts {
 public:
  ObstacleContacts(const SoftState& soft, const World& world);

  bool holds_pins(BodyIndex body) const {
    return std::ranges::binary_search(pins_, body, {}, &Anchor::body);
  }
  /// Adds the step's contacts: pins, then those with objects, then those with fixed surfaces.
  /// It marks the obstacles that are near.
  void add_contacts(const SoftState& soft, const PatchTrees& trees, const World& world,
                    std::span<Obstacle> obstacles, std::vector<SoftContact>& contacts);
  /// Ends a step, with the contacts that it added.
  void remember(std::span<const SoftContact> contacts);

  /// Of the fastest thing that was then about to touch, against the soft bodies.
  double top_speed() const { return top_speed_; }

 private:
  struct Anchor {
    BodyIndex body = 0;
    std::uint32_t vertex = 0;
    Vec3 place;  ///< in the body's frame
    ContactMemory memory;
  };
  struct Remembered {
    std::uint64_t key = 0;
    ContactMemory memory;
  };
  /// Each vertex's clearance from the part that last asked.
  struct Workspace {
    std::vector<Clearance> clearances;
    std::vector<std::uint64_t> askers;
    std::uint64_t asker = 0;
  };
  class Finder;

  void add_pins(const SoftState& soft, std::span<const Obstacle> obstacles,
                std::vector<SoftContact>& contacts) const;

  std::vector<Anchor> pins_;        ///< in order of their bodies
  std::vector<Remembered> loaded_;  ///< in order of their keys
  double top_speed_ = 0;
  double striking_speed_ = 0;  ///< the same, against the world
  Scratch<Workspace> work_;
};

}  // namespace carom
