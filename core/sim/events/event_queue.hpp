#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/geometry/vec.hpp"

namespace carom {

/// A priority queue that holds one time for each ball: a tournament tree, in which each node is the
/// earlier of its two children. Equal times go to the lower index.
class EventQueue {
 public:
  struct Entry {
    double time = kNever;
    std::uint32_t ball = 0;
  };

  explicit EventQueue(std::size_t balls = 0)
      : leaves_(std::bit_ceil(std::max<std::size_t>(balls, 1))), nodes_(2 * leaves_) {}

  const Entry& earliest() const { return nodes_[1]; }

  void schedule(std::uint32_t ball, double time) {
    std::size_t node = leaves_ + ball;
    nodes_[node] = {time, ball};
    for (node /= 2; node > 0; node /= 2) {
      const std::size_t left = 2 * node;
      nodes_[node] = nodes_[left + (nodes_[left + 1].time < nodes_[left].time ? 1 : 0)];
    }
  }

 private:
  std::size_t leaves_;
  std::vector<Entry> nodes_;
};

}  // namespace carom
