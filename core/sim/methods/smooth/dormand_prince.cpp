#include "core/sim/methods/smooth/dormand_prince.hpp"

#include <algorithm>

#include "core/base/interval.hpp"
#include "core/base/simd.hpp"

namespace carom {
namespace {

/// So many numbers are summed at once, in registers.
constexpr std::size_t kBlock = 4 * kSimdWidth;

/// Gives `sums` each stage's slopes times its weight and some seconds. Their length is `stride`.
[[gnu::always_inline]] inline void weigh(const tableau::Weights& weights, double seconds,
                                         const double* slopes, std::size_t stride, double* sums) {
  for (std::size_t first = 0; first < stride; first += kBlock) {
    std::array<SimdDouble, kBlock / kSimdWidth> lanes{};
#pragma GCC unroll 16
    for (std::size_t stage = 1; stage < tableau::kStages; ++stage) {
      if (weights[stage] == 0) continue;
      const double* own = slopes + stage * stride + first;
      for (std::size_t i = 0; i < lanes.size(); ++i)
        lanes[i] += seconds * weights[stage] * simd_load(own + i * kSimdWidth);
    }
    for (std::size_t i = 0; i < lanes.size(); ++i)
      simd_store(sums + first + i * kSimdWidth, lanes[i]);
  }
}

CAROM_AVX2 void weigh_with_avx2(const tableau::Weights& weights, double seconds,
                                const double* slopes, std::size_t stride, double* sums) {
  weigh(weights, seconds, slopes, stride, sums);
}

}  // namespace

void DormandPrince::begin(double seconds) {
  seconds_ = seconds;
  stride_ = (start_.size() + kBlock - 1) / kBlock * kBlock;
  slopes_.resize(tableau::kStages * stride_);
  rate_.resize(start_.size());
  sum_.resize(stride_);
}

void DormandPrince::keep_slope(std::size_t stage) {
  std::ranges::transform(rate_, first_slope_, &slopes_[stage * stride_], std::minus());
}

const DormandPrince::State& DormandPrince::state_at(std::size_t stage) {
  change_by(tableau::kStageWeights[stage]);
  const double time = tableau::kTimes[stage] * seconds_;
  for (std::size_t i = 0; i < start_.size(); ++i) sum_[i] += start_[i] + time * first_slope_[i];
  return sum_;
}

// The caller adds the first slope's own part.
const DormandPrince::State& DormandPrince::change_by(const tableau::Weights& weights) {
  if (has_avx2())
    weigh_with_avx2(weights, seconds_, slopes_.data(), stride_, sum_.data());
  else
    weigh(weights, seconds_, slopes_.data(), stride_, sum_.data());
  return sum_;
}

double DormandPrince::growth_after(double error) {
  constexpr double kSafety = 0.9;
  constexpr Interval kGrowth{0.1, 5};
  if (std::isnan(error)) return kGrowth.low;
  return std::clamp(kSafety / std::sqrt(std::sqrt(std::sqrt(error))), kGrowth.low, kGrowth.high);
}

// y = y₀ + θ·(F₀ + (1 − θ)·(F₁ + θ·(F₂ + (1 − θ)·(F₃ + …)))), multiplied out.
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
    terms[0] += seconds_ * first_slope_[i];
    terms[1] = -beyond;
    terms[2] = 2 * beyond - seconds_ * slopes_[tableau::kEnd * stride_ + i];
    const auto [f0, f1, f2, f3, f4, f5, f6, unused] = terms;
    found.numbers[i] = {start_[i],
                        f0 + f1,
                        f2 + f3 - f1,
                        f4 + f5 - f2 - 2 * f3,
                        f3 + f6 - 2 * f4 - 3 * f5,
                        f4 + 3 * (f5 - f6),
                        3 * f6 - f5,
                        -f6};
  }
  return found;
}

}  // namespace carom
