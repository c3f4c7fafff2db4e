// LinkLaw for many links at once, in SIMD batches that are pipelined to hide their square roots.

#include "core/sim/steps/springs/links.hpp"

#include "core/base/parallel.hpp"
#include "core/sim/forces/link.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr std::size_t kLag = 4;  // batches

/// The tensions of links that share a law and a threshold.
struct Tensions {
  LinkLaw law;
  double snap = 0;
  SimdDouble work{};    ///< twice that of the forces withheld
  SimdDouble excess{};  ///< positive once a link is long enough to snap

  /// The tension for each unit of length. Notes the new lengths over the old.
  [[gnu::always_inline]] SimdDouble pull(const SimdDouble& size, const SimdStorage& relaxed_lengths,
                                         SimdStorage& lengths) {
    const SimdDouble none{};
    const SimdDouble relaxed = simd_load(&relaxed_lengths);
    const SimdDouble marked = simd_load(&lengths);
    const SimdDouble old_size = simd_abs(marked);
    const SimdDouble growth = size - old_size;
    const SimdDouble stretch = relaxed < LinkChunk::kNoLink ? size - relaxed : none;
    const auto is_returning = LinkLaw::is_returning(stretch, growth);
    work += (law.withheld(old_size - relaxed, marked < 0) + law.withheld(stretch, is_returning)) *
            growth;
    simd_store(&lengths, negated_where(is_returning, size));
    excess = simd_max(size - relaxed * snap, excess);
    return law.tension(stretch, is_returning) / (size + kTinyLength);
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
  const SimdStorage* relaxed = &chunk.relaxed[first];
  SimdStorage* lengths = &chunk.lengths[first];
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
      at(i)[3] = tensions.pull(at(i)[3], relaxed[i], lengths[i]);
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

LinkForces::LinkForces(const Scene& scene, const std::function<Vec3(std::size_t)>& just_before)
    : box_(scene.box),
      springs_(scene.springs),
      size_(std::ranges::count(scene.links, false, &Link::snapped)) {
  chunks_ = chunks_of_links(scene, [&](const Link& link) {
    const auto [a, b] = ends_of(link, scene);
    return length(span_between(just_before(a), just_before(b)));
  });
  if (size_ > 0) positions_ = Vec3Soa(scene.balls.size());
}

void LinkForces::pull_chunk(LinkChunk& chunk) const {
  Tensions tensions;
  std::size_t first = 0;
  for (const LinkChunk::Run& run : chunk.runs) {
    tensions = {LinkLaw::of(run.stiffness, springs_), run.snap, tensions.work, tensions.excess};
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

double LinkForces::pull() {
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
      double& marked = chunk.lengths[batch][lane];
      const double size = std::abs(marked);
      if (!(size > relaxed * run->snap)) continue;
      const LinkLaw law = LinkLaw::of(run->stiffness, springs_);
      const double tension = law.tension(size - relaxed, marked < 0);
      const auto a = static_cast<std::uint32_t>(chunk.first_ball + chunk.ends[batch].a + lane);
      const auto b = static_cast<std::uint32_t>(chunk.first_ball + chunk.ends[batch].b + lane);
      on_snap(a, b, tension / size * span_between(positions_[a], positions_[b]));
      energy += law.potential(size - relaxed);
      snapped_.emplace_back(chunk.links[batch][lane], time);
      relaxed = LinkChunk::kNoLink;
      marked = 0;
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
