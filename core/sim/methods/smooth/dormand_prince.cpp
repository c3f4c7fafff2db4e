#include "core/sim/methods/smooth/dormand_prince.hpp"

#include <algorithm>

#include "core/base/interval.hpp"

namespace carom {

// Each slope is taken less the first, whose own part the caller adds. A steady slope is then
// followed exactly.
const DormandPrince::State& DormandPrince::change_by(const tableau::Weights& weights) {
  const State& first = slopes_[0];
  sum_.assign(start_.size(), 0);
  for (std::size_t stage = 1; stage < tableau::kStages; ++stage)
    if (const double weight = seconds_ * weights[stage]; weight != 0)
      for (std::size_t i = 0; i < sum_.size(); ++i)
        sum_[i] += weight * (slopes_[stage][i] - first[i]);
  return sum_;
}

double DormandPrince::growth_after(double error) {
  constexpr double kSafety = 0.9;
  constexpr Interval kGrowth{0.1, 5};
  if (std::isnan(error)) return kGrowth.low;
  return std::clamp(kSafety / std::sqrt(std::sqrt(std::sqrt(error))), kGrowth.low, kGrowth.high);
}

// y = y₀ + θ·(F₀ + (1 − θ)·(F₁ + θ·(F₂ + (1 − θ)·(F₃ + …)))), multiplied out from the inside.
DenseOutput DormandPrince::output() {
  DenseOutput found{seconds_, std::vector<DenseOutput::Polynomial>(start_.size())};
  const auto set_terms = [&](std::size_t term, const tableau::Weights& weights) {
    change_by(weights);
    for (std::size_t i = 0; i < start_.size(); ++i) found.numbers[i][term] = sum_[i];
  };
  set_terms(0, tableau::kStageWeights[tableau::kEnd]);
  for (std::size_t k = 0; k < tableau::kOutputWeights.size(); ++k)
    set_terms(3 + k, tableau::kOutputWeights[k]);
  for (std::size_t i = 0; i < start_.size(); ++i) {
    DenseOutput::Polynomial terms = found.numbers[i];
    const double beyond = terms[0];  // the change, less that of the first slope
    terms[0] += seconds_ * slopes_[0][i];
    terms[1] = -beyond;
    terms[2] = 2 * beyond - seconds_ * (slopes_[tableau::kEnd][i] - slopes_[0][i]);
    DenseOutput::Polynomial& sum = found.numbers[i] = {};
    for (std::size_t k = DenseOutput::kTerms - 1; k-- > 0;) {
      sum[0] += terms[k];
      for (std::size_t j = DenseOutput::kTerms - 1; j > 0; --j)
        sum[j] = k % 2 == 0 ? sum[j - 1] : sum[j] - sum[j - 1];
      if (k % 2 == 0) sum[0] = 0;
    }
    sum[0] = start_[i];
  }
  return found;
}

}  // namespace carom
