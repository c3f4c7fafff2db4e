#include "core/sim/forces/pair_potential.hpp"

#include "core/base/parallel.hpp"
#include "core/geometry/cell_list.hpp"
#include "core/sim/forces/formula_force.hpp"
#include "core/sim/forces/live_formula.hpp"

namespace carom {
namespace {

/// Derivatives are central differences over this share of the distance, good to about 1e-10.
constexpr double kDifferenceShare = 4e-6;
constexpr std::size_t kMostKinds = 4;
/// Among many particles, a step covers up to this many radians of the stiffest pair's vibration.
constexpr double kVibrationStepAmongMany = 0.25;
/// No particle crosses more than this share of the range in a step.
constexpr double kRangeStep = 0.1;

}  // namespace

/// One thread's share of the cells.
class PairLaw::Sum {
 public:
  Sum(const PairLaw& law, const Particles& particles, const CellList& cells,
      std::span<const Vec3> sorted)
      : forces(sorted.size()),
        law_(law),
        particles_(particles),
        cells_(cells),
        sorted_(sorted),
        near_(sorted.size() + 1) {}

  void add_cell(std::size_t index) {
    const CellList::Run own = cells_.cell(index);
    cells_.find_later_neighbours(index, runs_);
    for (std::uint32_t i = own.first; i < own.end; ++i) {
      near_count_ = 0;
      find_near(i, {i + 1, own.end});
      for (const CellList::Run& run : runs_) find_near(i, run);
      for (const std::uint32_t j : std::span(near_).first(near_count_)) add_pair(i, j);
    }
  }

  std::vector<Vec3> forces;  ///< in the cells' order
  double potential = 0;
  double vibration_rate = 0;  ///< squared, as is the next
  double pass_rate = 0;

 private:
  /// Both are in the box, so one turn of it at most lies between them.
  Vec3 apart(std::uint32_t i, std::uint32_t j) const {
    Vec3 span = sorted_[j] - sorted_[i];
    for (int axis = 0; particles_.period && axis < 3; ++axis)
      if (const double side = (*particles_.period)[axis]; std::abs(span[axis]) > side / 2)
        span[axis] -= std::copysign(side, span[axis]);
    return span;
  }

  // With no branch on the distance, since none could be foreseen.
  void find_near(std::uint32_t i, const CellList::Run& run) {
    const double reach = squared(law_.range_);
    for (std::uint32_t j = run.first; j < run.end; ++j) {
      near_[near_count_] = j;
      near_count_ += static_cast<std::size_t>(squared(apart(i, j)) < reach);
    }
  }

  void add_pair(std::uint32_t i, std::uint32_t j) {
    const auto [first, second] = std::minmax(cells_.order()[i], cells_.order()[j]);
    if (first >= particles_.dynamic_count) return;
    const Particle& a = particles_.all[first];
    const Particle& b = particles_.all[second];
    const Vec3 span = apart(i, j);
    const double square = squared(span);
    std::optional<PotentialAt> found;
    if (!law_.tables_.empty())
      found = law_.tables_[law_.kinds_[first] * law_.kind_count_ + law_.kinds_[second]].at(square);
    if (!found) found = law_.exact(a, b, std::sqrt(square));
    forces[i] += found->slope_over_r * span;
    forces[j] -= found->slope_over_r * span;
    potential += found->energy;
    const double stiffness = std::max(std::abs(found->curvature), std::abs(found->slope_over_r));
    const double mass = second < particles_.dynamic_count ? std::min(a.mass, b.mass) / 2 : a.mass;
    if (stiffness > vibration_rate * mass) vibration_rate = stiffness / mass;
    if (sorted_.size() <= kFewParticles && square > 0)
      pass_rate = std::max(pass_rate, squared(a.velocity - b.velocity) / square);
  }

  const PairLaw& law_;
  const Particles& particles_;
  const CellList& cells_;
  std::span<const Vec3> sorted_;
  std::vector<CellList::Run> runs_;
  std::vector<std::uint32_t> near_;
  std::size_t near_count_ = 0;
};

PairLaw::PairLaw(const PairPotential& pair, const Particles& particles, const Constants& parameters,
                 const std::string& pointer)
    : formula_(pair.potential.text, PairPotential::kVariables, pointer + "/potential", parameters),
      range_(pair.range.value_or(kInfinity)),
      fault_(formula_fault(pointer + "/potential", pair.potential.text)) {
  if (pair.range && particles.all.size() > kFewParticles) tabulate(particles);
}

PotentialAt PairLaw::exact(const Particle& first, const Particle& second, double r) const {
  const auto energy = [&](double distance) {
    return formula_(std::array{distance, first.mass, second.mass, first.charge, second.charge});
  };
  const double middle = energy(r);
  const double level = range_ < kInfinity ? energy(range_) : 0;
  if (r == 0) return {middle - level};
  const double step = kDifferenceShare * r;
  const double inner = energy(r - step);
  const double outer = energy(r + step);
  return {middle - level, (outer - inner) / (2 * step * r),
          (outer - 2 * middle + inner) / (step * step)};
}

/// Particles are of one kind if they are alike in all that the formula asks about.
void PairLaw::tabulate(const Particles& particles) {
  const bool by_mass = formula_.uses(1) || formula_.uses(2);
  const bool by_charge = formula_.uses(3) || formula_.uses(4);
  std::vector<Particle> examples;
  for (const Particle& each : particles.all) {
    const auto like = std::ranges::find_if(examples, [&](const Particle& other) {
      return (!by_mass || other.mass == each.mass) && (!by_charge || other.charge == each.charge);
    });
    kinds_.push_back(static_cast<std::uint8_t>(like - examples.begin()));
    if (like == examples.end()) examples.push_back(each);
    if (examples.size() > kMostKinds) return;
  }
  kind_count_ = examples.size();
  for (const Particle& first : examples)
    for (const Particle& second : examples)
      tables_.emplace_back(range_, [&](double r) { return exact(first, second, r); });
}

MutualForces PairLaw::among(const Particles& particles) const {
  std::vector<Vec3> points;
  double fastest = 0;
  for (const Particle& each : particles.all) {
    points.push_back(particles.period ? nearest_image(each.position, *particles.period)
                                      : each.position);
    fastest = std::max(fastest, squared(each.velocity));
  }
  const CellList cells(points, range_, particles.period);
  std::vector<Vec3> sorted;
  for (const std::uint32_t i : cells.order()) sorted.push_back(points[i]);
  std::vector<Sum> sums(tables_.empty() ? 1 : kParticleChunks,
                        Sum(*this, particles, cells, sorted));
  parallel_for(sums.size(), [&](std::size_t chunk) {
    for (std::size_t i = chunk * cells.size() / sums.size();
         i < (chunk + 1) * cells.size() / sums.size(); ++i)
      sums[chunk].add_cell(i);
  });
  MutualForces total{std::vector<Vec3>(points.size()), 0, kRangeStep * range_ / std::sqrt(fastest)};
  const double radians = points.size() <= kFewParticles ? kOrbitStep : kVibrationStepAmongMany;
  for (const Sum& sum : sums) {
    for (std::size_t i = 0; i < points.size(); ++i)
      total.accelerations[cells.order()[i]] += sum.forces[i] / particles.all[cells.order()[i]].mass;
    total.potential += sum.potential;
    total.longest_step = std::min({total.longest_step, radians / std::sqrt(sum.vibration_rate),
                                   kPassStep / std::sqrt(sum.pass_rate)});
  }
  const auto is_finite = [](const Vec3& each) { return std::isfinite(squared(each)); };
  if (std::isfinite(total.potential) && std::ranges::all_of(total.accelerations, is_finite))
    return total;
  return {.accelerations = std::vector<Vec3>(points.size()), .fault = &fault_};
}

}  // namespace carom
