// LinkLaw for many links at once, in SIMD batches that are pipelined to hide their square roots.

#include "core/sim/dynamics/links.hpp"

#include "core/base/parallel.hpp"
#include "core/sim/forces/link.hpp"

namespace carom {
namespace {

constexpr std::size_t kLag = 4;  // batches
/// Added to a length that divides, so that 0 / 0 is 0.
constexpr double kTinyLength = 1e-300;

/// Most links vibrate more slowly than the bound for the fastest, and need more force to be
/// stopped.
constexpr double kLeastGain = 2;

/// The tensions of links that share a law and a threshold.
struct Tensions {
  LinkLaw law;
  double snap = 0;
  double gain = 0;      ///< the force that stops a unit of growth within a step, in stiffnesses
  SimdDouble work{};    ///< twice that of hysteresis
  SimdDouble excess{};  ///< positive once a link is long enough to snap

  /// The tension for each unit of length. Hysteresis acts like dry friction: within its
  /// bounds, it is whatever would stop the growth that the last two steps foretell.
  [[gnu::always_inline]] SimdDouble pull(const SimdDouble& size, LinkChunk& chunk,
                                         std::size_t batch) {
    const SimdDouble none{};
    const SimdDouble relaxed = simd_load(&chunk.relaxed[batch]);
    const SimdDouble stretch = relaxed < LinkChunk::kNoLink ? size - relaxed : none;
    SimdDouble tension = law.stiffness * stretch;
    if (law.lost_stiffness > 0) {
      const SimdDouble growth = size - simd_load(&chunk.lengths[batch]);
      const SimdDouble next = 2 * growth - simd_load(&chunk.growths[batch]);
      const SimdDouble last = simd_load(&chunk.hysteresis[batch]);
      const SimdDouble most = law.lost_stiffness * stretch;
      const SimdDouble hysteresis = simd_min(
          simd_max(last - gain * law.stiffness * next, simd_min(most, none)), simd_max(most, none));
      work += (last + hysteresis) * growth;
      simd_store(&chunk.growths[batch], growth);
      simd_store(&chunk.hysteresis[batch], hysteresis);
      tension -= hysteresis;
    }
    simd_store(&chunk.lengths[batch], size);
    excess = simd_max(size - relaxed * snap, excess);
    return tension / (size + kTinyLength);
  }
};

/// Each batch passes through four stages, some batches apart, so that the slow square roots and
/// divisions overlap the rest, and no load follows hard on a store that it partly overlaps.
template <bool Wraps>
[[gnu::always_inline]] inline void pull_run(LinkChunk& chunk, std::size_t first, std::size_t count,
                                            const Vec3Soa& all_positions, const Vec3& period,
                                            Tensions& tensions) {
  const auto positions = all_positions.simd().from(chunk.first_ball);
  const auto forces = chunk.forces.simd();
  const Vec3 frequency = Wraps ? 1.0 / period : Vec3(0);
  const LinkChunk::Ends* ends = &chunk.ends[first];
  std::array<std::array<SimdDouble, 4>, 4 * kLag> ring;  // spans and their lengths, then forces
  const auto at = [&](std::size_t i) -> auto& {
    return ring[i % ring.size()];
  };
  for (std::size_t k = 0; k < count + 3 * kLag; ++k) {
    if (k < count) {
      SimdVec3 span = positions.load(ends[k].b) - positions.load(ends[k].a);
      if constexpr (Wraps) span = nearest_images(span, period, frequency);
      at(k) = {span.x, span.y, span.z, simd_sqrt(dot(span, span))};
    }
    if (const std::size_t i = k - kLag; i < count)
      at(i)[3] = tensions.pull(at(i)[3], chunk, first + i);
    if (const std::size_t i = k - 2 * kLag; i < count) {
      auto& [x, y, z, scale] = at(i);
      forces.store(ends[i].a,
                   forces.load(ends[i].a) + SimdVec3{x *= scale, y *= scale, z *= scale});
    }
    if (const std::size_t i = k - 3 * kLag; i < count)
      forces.store(ends[i].b, forces.load(ends[i].b) - SimdVec3{at(i)[0], at(i)[1], at(i)[2]});
  }
}

}  // namespace

LinkForces::LinkForces(const Scene& scene, std::size_t balls, std::span<const StructureLink> links)
    : chunks_(chunks_of_links(links)),
      positions_(balls),
      box_(scene.box),
      springs_(scene.springs),
      size_(links.size()) {}

void LinkForces::list(std::vector<StructureLink>& links) const {
  for (const LinkChunk& chunk : chunks_) {
    const LinkChunk::Run* run = chunk.runs.data();
    for (std::size_t batch = 0; batch < chunk.ends.size(); ++batch) {
      if (batch == run->end) ++run;
      const auto first = static_cast<std::uint32_t>(chunk.first_ball);
      for (std::uint32_t lane = 0; lane < kSimdWidth; ++lane)
        if (chunk.relaxed[batch][lane] != LinkChunk::kNoLink)
          links.push_back({chunk.links[batch][lane],
                           {first + chunk.ends[batch].a + lane, first + chunk.ends[batch].b + lane},
                           run->stiffness,
                           chunk.relaxed[batch][lane],
                           run->snap});
    }
  }
}

void LinkForces::pull_chunk(LinkChunk& chunk) const {
  Tensions tensions;
  std::size_t first = 0;
  for (const LinkChunk::Run& run : chunk.runs) {
    tensions = {LinkLaw::of(run.stiffness, springs_), run.snap, gain_, tensions.work,
                tensions.excess};
    box_.walls == Walls::Wrap
        ? pull_run<true>(chunk, first, run.end - first, positions_, box_.size, tensions)
        : pull_run<false>(chunk, first, run.end - first, positions_, {}, tensions);
    first = run.end;
  }
  chunk.dissipated = -horizontal_sum(tensions.work) / 2;
  chunk.is_overstretched = horizontal_sum(tensions.excess) > 0;
}

CAROM_AVX2 void LinkForces::pull_chunk_avx2(LinkChunk& chunk) const {
  pull_chunk(chunk);
}

double LinkForces::pull(double phase) {
  gain_ = phase > 0 ? kLeastGain + 1 / squared(phase) : 0;
  parallel_for(chunks_.size(), [this](std::size_t i) {
    uses_avx2_ ? pull_chunk_avx2(chunks_[i]) : pull_chunk(chunks_[i]);
  });
  double dissipated = 0;
  for (const LinkChunk& chunk : chunks_) dissipated += chunk.dissipated;
  return dissipated;
}

double LinkForces::snap(double time, const OnSnap& on_snap) {
  double energy = 0;
  for (LinkChunk& chunk : chunks_) {
    const LinkChunk::Run* run = chunk.runs.data();
    for (std::size_t i = 0; chunk.is_overstretched && i < kSimdWidth * chunk.ends.size(); ++i) {
      const std::size_t batch = i / kSimdWidth;
      const std::size_t lane = i % kSimdWidth;
      if (batch == run->end) ++run;
      double& relaxed = chunk.relaxed[batch][lane];
      const double size = chunk.lengths[batch][lane];
      if (!(size > relaxed * run->snap)) continue;
      const double tension =
          run->stiffness * (size - relaxed) - std::exchange(chunk.hysteresis[batch][lane], 0);
      const auto a = static_cast<std::uint32_t>(chunk.first_ball + chunk.ends[batch].a + lane);
      const auto b = static_cast<std::uint32_t>(chunk.first_ball + chunk.ends[batch].b + lane);
      const Vec3 along = span_between(positions_[a], positions_[b]) / size;
      const double growth = dot(on_snap(a, b, tension * along), along);
      energy += run->stiffness * (size - relaxed) * (size - relaxed - growth) / 2;
      snapped_.emplace_back(chunk.links[batch][lane], time);
      relaxed = LinkChunk::kNoLink;
    }
    chunk.is_overstretched = false;
  }
  return energy;
}

void LinkForces::write_to(Scene& scene) const {
  for (const auto& [index, time] : snapped_) {
    Link& link = scene.links.edit()[index];
    link.snapped = true;
    link.snapped_at = scene.time + time;
  }
}

}  // namespace carom
