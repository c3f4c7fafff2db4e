// Cholesky's A = L·Lᵀ, a column at a time, ordered by minimum degree (Tinney and Walker, 1967).

#include "core/sim/dynamics/block_cholesky.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace carom {
namespace {

constexpr int kSide = 6;

/// In place, into the lower triangle. The diagonal holds reciprocals.
bool factor_block(Block6& block) {
#pragma GCC unroll 6
  for (int j = 0; j < kSide; ++j) {
#pragma GCC unroll 6
    for (int i = j; i < kSide; ++i) {
      double sum = block[i][j];
#pragma GCC unroll 6
      for (int k = 0; k < j; ++k) sum -= block[i][k] * block[j][k];
      if (i == j && !(sum > 0)) return false;
      block[i][j] = i == j ? 1 / std::sqrt(sum) : sum * block[j][j];
    }
  }
  return true;
}

/// x ← L⁻¹·x
void solve_lower(const Block6& lower, Vector6& x) {
#pragma GCC unroll 6
  for (int i = 0; i < kSide; ++i) {
#pragma GCC unroll 6
    for (int k = 0; k < i; ++k) x[i] -= lower[i][k] * x[k];
    x[i] *= lower[i][i];
  }
}

/// x ← L⁻ᵀ·x
void solve_upper(const Block6& lower, Vector6& x) {
#pragma GCC unroll 6
  for (int i = kSide - 1; i >= 0; --i) {
#pragma GCC unroll 6
    for (int k = i + 1; k < kSide; ++k) x[i] -= lower[k][i] * x[k];
    x[i] *= lower[i][i];
  }
}

/// row ← row − x·matrix
void subtract_product(Vector6& row, const Vector6& x, const Block6& matrix) {
  Vector6 sum = row;
  for (int k = 0; k < kSide; ++k)
    for (int j = 0; j < kSide; ++j) sum[j] -= x[k] * matrix[k][j];
  row = sum;
}

Block6 transposed_block(const Block6& block) {
  Block6 result;
  for (int i = 0; i < kSide; ++i)
    for (int j = 0; j < kSide; ++j) result[i][j] = block[j][i];
  return result;
}

}  // namespace

// Eliminating a node joins all its neighbours to each other; they are its column's rows.
bool BlockCholesky::analyse(std::size_t nodes, std::span<const Edge> edges,
                            std::size_t max_products) {
  neighbours_.resize(std::max(neighbours_.size(), nodes));
  for (std::size_t i = 0; i < nodes; ++i) neighbours_[i].clear();
  for (const auto& [a, b] : edges) {
    const auto place = std::ranges::lower_bound(neighbours_[a], b);
    if (place != neighbours_[a].end() && *place == b) continue;
    neighbours_[a].insert(place, b);
    neighbours_[b].insert(std::ranges::lower_bound(neighbours_[b], a), a);
  }
  order_.resize(nodes);
  places_.resize(nodes);
  std::iota(order_.begin(), order_.end(), 0);
  products_ = 0;
  for (auto next = order_.begin(); next != order_.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, order_.end(), {}, [&](std::uint32_t node) {
                     return neighbours_[node].size();
                   }));
    const std::vector<std::uint32_t>& clique = neighbours_[*next];
    places_[*next] = static_cast<std::uint32_t>(next - order_.begin());
    if ((products_ += 1 + clique.size() * (clique.size() + 2) / 2) > max_products) return false;
    for (const std::uint32_t node : clique) {
      merged_.clear();
      std::ranges::set_union(neighbours_[node], clique, std::back_inserter(merged_));
      std::erase_if(merged_, [&](std::uint32_t other) { return other == node || other == *next; });
      neighbours_[node].swap(merged_);
    }
  }
  starts_.assign(1, 0);
  rows_.clear();
  for (const std::uint32_t node : order_) {
    rows_.push_back(places_[node]);
    for (const std::uint32_t other : neighbours_[node]) rows_.push_back(places_[other]);
    std::sort(rows_.begin() + starts_.back(), rows_.end());
    starts_.push_back(static_cast<std::uint32_t>(rows_.size()));
  }
  blocks_.resize(rows_.size());
  return true;
}

void BlockCholesky::clear() {
  std::ranges::fill(blocks_, Block6{});
}

bool BlockCholesky::factor() {
  for (std::size_t column = 0; column < order_.size(); ++column) {
    Block6& diagonal = blocks_[starts_[column]];
    const std::uint32_t end = starts_[column + 1];
    if (!factor_block(diagonal)) return false;
    for (std::uint32_t i = starts_[column] + 1; i < end; ++i)
      for (Vector6& row : blocks_[i]) solve_lower(diagonal, row);
    for (std::uint32_t j = starts_[column] + 1; j < end; ++j) {
      const Block6 right = transposed_block(blocks_[j]);
      std::uint32_t target = starts_[rows_[j]];
      for (std::uint32_t i = j; i < end; ++i) {
        while (rows_[target] != rows_[i]) ++target;
        for (int row = 0; row < kSide; ++row)
          subtract_product(blocks_[target][row], blocks_[i][row], right);
      }
    }
  }
  return true;
}

void BlockCholesky::solve(std::span<Vector6> values) const {
  for (std::size_t column = 0; column < order_.size(); ++column) {
    Vector6& own = values[order_[column]];
    solve_lower(blocks_[starts_[column]], own);
    for (std::uint32_t i = starts_[column] + 1; i < starts_[column + 1]; ++i)
      subtract_product(values[order_[rows_[i]]], own, transposed_block(blocks_[i]));
  }
  for (std::size_t column = order_.size(); column-- > 0;) {
    Vector6& own = values[order_[column]];
    for (std::uint32_t i = starts_[column] + 1; i < starts_[column + 1]; ++i)
      subtract_product(own, values[order_[rows_[i]]], blocks_[i]);
    solve_upper(blocks_[starts_[column]], own);
  }
}

}  // namespace carom
