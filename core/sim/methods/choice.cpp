#include "core/sim/methods/choice.hpp"

namespace carom {
namespace {

/// The most bodies that the smooth method takes: if any of them touches anything, and if they only
/// exchange forces. An impact on more contacts than the first makes a heap.
constexpr std::size_t kLargestTouching = 24;
constexpr std::size_t kLargestInField = 64;
/// And the most links, times their angular frequency in rad/s.
constexpr double kMostLinkWork = 2e4;
/// A dozen bodies that exchange forces leave it once they have had so many recent events.
constexpr double kMostChanges = 20;
/// More contacts than this are never solved to convergence if they may be a heap.
constexpr std::size_t kMostConvergedContacts = 1500;
/// A body is hit often above this many recent impacts, at restitution 0. Bouncier ones need more.
constexpr double kManyImpacts = 3;

bool is_heap(const IslandTraits& island) {
  if (island.last == Method::Stepped) return island.bodies >= kSmallestHeap;
  return island.may_be_heap && (island.colliding >= kSmallestHeap ||
                                (island.is_struck && island.mutual_contacts > kLargestTouching) ||
                                island.mutual_contacts > kMostConvergedContacts);
}

bool is_too_much_for_smooth(const IslandTraits& island) {
  if (island.has_hysteresis || island.link_work > kMostLinkWork) return true;
  if (island.contacts > 0 && island.bodies > kLargestTouching) return true;
  if (!island.exchanges_forces || island.bodies < kSmallestHeap) return false;
  return island.bodies > kLargestInField || island.changes > kMostChanges ||
         island.last == Method::Particles;
}

}  // namespace

Method choose_method(const IslandTraits& island) {
  if (is_heap(island)) return Method::Stepped;
  if (is_too_much_for_smooth(island)) return Method::Particles;
  if (island.bodies == 1 && island.contacts == 0 && island.is_steady) return Method::Flight;
  return Method::Smooth;
}

bool is_hit_often(double recent_impacts, double restitution) {
  const double liveliness = restitution / (1 - restitution);
  return recent_impacts > kManyImpacts + liveliness * liveliness;
}

}  // namespace carom
