#include "core/sim/dynamics/anderson_acceleration.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/sim/dynamics/constants.hpp"

namespace carom {

// A residual that grows means that contacts have changed, so that the history no longer fits.
void AndersonAcceleration::next(std::span<const double> x, std::span<double> image) {
  std::rotate(history_.begin(), history_.end() - 1, history_.end());
  Iterate& now = history_[0];
  now.image.assign(image.begin(), image.end());
  now.residual.resize(x.size());
  std::ranges::transform(image, x, now.residual.begin(), std::minus());
  const double size =
      std::inner_product(now.residual.begin(), now.residual.end(), now.residual.begin(), 0.0);
  if (size > std::exchange(last_residual_, size)) count_ = std::min<std::size_t>(count_, 1);
  const std::size_t used = std::min(count_++, kMemory);

  const std::array<std::uint32_t, kMemory> firsts{};
  matrix_.lay_out(std::span(firsts).first(used));
  matrix_.clear();
  std::array<double, kMemory> shares{};
  for (std::uint32_t j = 0; j < used; ++j) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double change = now.residual[i] - history_[j + 1].residual[i];
      shares[j] += change * now.residual[i];
      for (std::size_t k = j; k < used; ++k)
        matrix_.column(j)[k - j] += change * (now.residual[i] - history_[k + 1].residual[i]);
    }
  }
  matrix_.factor(kAcceptableError * kRedundantPivot);
  matrix_.solve(std::span(shares).first(used));
  for (std::size_t j = 0; j < used; ++j)
    for (std::size_t i = 0; i < x.size(); ++i)
      image[i] -= shares[j] * (now.image[i] - history_[j + 1].image[i]);
}

}  // namespace carom
