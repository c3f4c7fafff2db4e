#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace carom {

enum class Method : std::uint8_t { Flight, Smooth, Particles, Stepped };

/// So many objects that keep colliding make a heap.
inline constexpr std::size_t kSmallestHeap = 12;

/// All that the choice of an island's method depends on. It is all about the island, and what has
/// lately hit it.
struct IslandTraits {
  std::size_t bodies = 0;
  std::size_t contacts = 0;         ///< the pairs that touch
  std::size_t mutual_contacts = 0;  ///< those of which both can move
  bool is_steady = true;            ///< no joint or link acts on it, and no force but a uniform one
  bool exchanges_forces = false;    ///< at a distance
  /// Links that lose energy, or the platform. Their forces jump whenever a motion turns back.
  bool has_hysteresis = false;
  double link_work = 0;  ///< its links, times the angular frequency of their fastest vibration

  bool is_struck = false;    ///< impacts within it are about to be solved
  bool may_be_heap = false;  ///< the scene allows heaps, and the contacts lose energy
  /// How many objects, from this island on, have lately been hitting each other again and again.
  std::size_t colliding = 0;
  double changes = 0;          ///< its recent count of events
  std::optional<Method> last;  ///< the most approximate one that any of it had until now
};

Method choose_method(const IslandTraits& island);

/// Whether a body has been hit so often that the method for heaps would be worth while. Lively ones
/// wait longer, since that method dulls them.
bool is_hit_often(double recent_impacts, double restitution);

}  // namespace carom
