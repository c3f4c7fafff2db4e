#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

namespace carom {

using Vector6 = std::array<double, 6>;
using Block6 = std::array<Vector6, 6>;  ///< by rows

/// Solves sparse symmetric positive definite systems of 6×6 blocks, in minimum-degree order.
class BlockCholesky {
 public:
  using Edge = std::array<std::uint32_t, 2>;

  /// Lays out a matrix with a diagonal block for each node and two for each edge. Returns false if
  /// factoring it would take more than `max_products` products of blocks.
  bool analyse(std::size_t nodes, std::span<const Edge> edges, std::size_t max_products);
  std::size_t products() const { return products_; }

  /// Where the block that joins two nodes is kept. A node joins itself.
  std::uint32_t block_of(std::uint32_t a, std::uint32_t b) const {
    const auto [column, row] = std::minmax(places_[a], places_[b]);
    std::uint32_t found = starts_[column];
    for (; rows_[found] != row; ++found) assert(found + 1 < starts_[column + 1]);
    return found;
  }
  /// Whether that block has a's rows and b's columns, and not the reverse.
  bool has_rows_of(std::uint32_t a, std::uint32_t b) const { return places_[a] >= places_[b]; }
  Block6& block(std::uint32_t index) { return blocks_[index]; }
  void clear();

  /// Returns false if rounding has left the matrix indefinite.
  bool factor();
  /// Replaces the right-hand side, given for each node, with the solution.
  void solve(std::span<Vector6> values) const;

 private:
  std::vector<std::uint32_t> order_;   ///< the nodes, as they are eliminated
  std::vector<std::uint32_t> places_;  ///< of each node in that order
  std::vector<std::uint32_t> starts_;  ///< of each column's blocks, the diagonal first
  std::vector<std::uint32_t> rows_;    ///< of each block, as a place
  std::vector<Block6> blocks_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<std::uint32_t> merged_;
  std::size_t products_ = 0;
};

}  // namespace carom
