// Newton's gravitation with Plummer's softening: the potential of a pair is −G·m₁·m₂ / √(r² + ε²).

#include "core/base/parallel.hpp"
#include "core/base/simd_vec.hpp"
#include "core/sim/forces/mutual.hpp"

namespace carom {
namespace {

/// Among many particles, a step covers up to this many radians of the tightest orbit.
constexpr double kOrbitStepAmongMany = 0.15;

/// A particle is pulled by nothing nearer than this, in m², such as itself.
constexpr double kSameSpot = 1e-100;

MutualForces among_few(const Gravitation& law, const Particles& particles) {
  const std::vector<Particle>& all = particles.all;
  MutualForces sum{std::vector<Vec3>(all.size())};
  double orbit_rate = 0;  // squared, as is the next
  double pass_rate = 0;
  for (std::size_t i = 0; i < particles.dynamic_count; ++i) {
    for (std::size_t j = i + 1; j < all.size(); ++j) {
      const Vec3 span = all[j].position - all[i].position;
      const Vec3 apart = particles.period ? nearest_image(span, *particles.period) : span;
      const double square = squared(apart) + squared(law.softening);
      if (square < kSameSpot) continue;
      const double rate = law.strength / (square * std::sqrt(square));
      sum.accelerations[i] += rate * all[j].mass * apart;
      sum.accelerations[j] -= rate * all[i].mass * apart;
      sum.potential -= rate * square * all[i].mass * all[j].mass;
      orbit_rate = std::max(orbit_rate, rate * (all[i].mass + all[j].mass));
      pass_rate = std::max(pass_rate, squared(all[i].velocity - all[j].velocity) / square);
    }
  }
  sum.longest_step = std::min(kOrbitStep / std::sqrt(orbit_rate), kPassStep / std::sqrt(pass_rate));
  return sum;
}

/// The sums for a G of 1, four pairs at a time.
class DirectSum {
 public:
  struct Chunk {
    Vec3Soa accelerations;
    double potential = 0;
    double orbit_rate = 0;  ///< squared
  };

  DirectSum(const Particles& particles, double softening)
      : particles_(particles),
        positions_(particles.all.size()),
        masses_(particles.all.size() + kSimdWidth),
        softening_(softening) {
    for (std::size_t i = 0; i < particles.all.size(); ++i) {
      positions_.set(i, particles.all[i].position);
      masses_[i] = particles.all[i].mass;
    }
  }

  /// Each takes every few rows, so that all are of one size.
  Chunk chunk(std::size_t index) const {
    Chunk sums{Vec3Soa(positions_.size())};
    for (std::size_t i = index; i < particles_.dynamic_count; i += kParticleChunks)
      add_row(i, sums);
    return sums;
  }
  CAROM_AVX2 Chunk chunk_avx2(std::size_t index) const { return chunk(index); }

 private:
  void add_row(std::size_t i, Chunk& sums) const {
    const auto positions = positions_.simd();
    const auto accelerations = sums.accelerations.simd();
    const SimdVec3 own = splat(positions_[i]);
    const double own_mass = masses_[i];
    const double softness = squared(softening_);
    const Vec3 period = particles_.period.value_or(Vec3(0));
    const Vec3 frequency = 1.0 / period;
    SimdVec3 pull;
    SimdDouble potential{};
    SimdDouble orbit_rate{};
    for (std::size_t j = i + 1; j < positions_.size(); j += kSimdWidth) {
      SimdVec3 apart = positions.load(j) - own;
      if (period.x > 0) apart = nearest_images(apart, period, frequency);
      const SimdDouble mass = simd_load(&masses_[j]);
      const SimdDouble square = dot(apart, apart) + softness;
      const SimdDouble rate =
          ((square >= kSameSpot) & (mass > 0)) ? 1 / (square * simd_sqrt(square)) : SimdDouble{};
      pull = pull + rate * mass * apart;
      accelerations.store(j, accelerations.load(j) - rate * own_mass * apart);
      potential += rate * mass * square;
      orbit_rate = simd_max(orbit_rate, rate * (mass + own_mass));
    }
    sums.accelerations.set(
        i, sums.accelerations[i] +
               Vec3(horizontal_sum(pull.x), horizontal_sum(pull.y), horizontal_sum(pull.z)));
    sums.potential -= own_mass * horizontal_sum(potential);
    sums.orbit_rate =
        std::max({sums.orbit_rate, orbit_rate[0], orbit_rate[1], orbit_rate[2], orbit_rate[3]});
  }

  const Particles& particles_;
  Vec3Soa positions_;
  std::vector<double> masses_;  ///< with zeros after the last
  double softening_;
};

}  // namespace

MutualForces gravitation_among(const Gravitation& law, const Particles& particles) {
  if (particles.all.size() <= kFewParticles) return among_few(law, particles);
  const DirectSum direct(particles, law.softening);
  std::array<DirectSum::Chunk, kParticleChunks> chunks;
  parallel_for(chunks.size(), [&](std::size_t i) {
    chunks[i] = has_avx2() ? direct.chunk_avx2(i) : direct.chunk(i);
  });
  MutualForces sum{std::vector<Vec3>(particles.all.size())};
  for (const DirectSum::Chunk& chunk : chunks) {
    for (std::size_t i = 0; i < particles.all.size(); ++i)
      sum.accelerations[i] += law.strength * chunk.accelerations[i];
    sum.potential += law.strength * chunk.potential;
    sum.longest_step = std::min(sum.longest_step,
                                kOrbitStepAmongMany / std::sqrt(law.strength * chunk.orbit_rate));
  }
  return sum;
}

}  // namespace carom
