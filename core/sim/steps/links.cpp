#include "core/sim/steps/links.hpp"

#include "core/geometry/parallel.hpp"

namespace carom {
namespace {

constexpr std::size_t kLeastChunk = 8192;
constexpr std::size_t kMostChunks = 8;
constexpr std::size_t kBlock = 16;  // batches

std::pair<double, double> stuff_of(const Link& link, const Springs& springs) {
  return {link.stiffness.value_or(springs.stiffness),
          *link.relaxed > kShortestBreakable ? link.snap.value_or(springs.snap) : kInfinity};
}

}  // namespace

LinkForces::LinkForces(const Scene& scene, const std::function<Vec3(int)>& just_before)
    : period_(period_of(scene.box)), withheld_share_(1 - scene.springs.return_factor) {
  std::vector<std::uint32_t> links;
  for (std::uint32_t i = 0; i < scene.links.size(); ++i)
    if (!scene.links[i].snapped) links.push_back(i);
  size_ = links.size();
  if (links.empty()) return;
  positions_.resize(scene.balls.size());
  std::ranges::stable_sort(
      links, {}, [&](std::uint32_t i) { return stuff_of(scene.links[i], scene.springs); });
  const std::size_t count =
      std::bit_floor(std::clamp<std::size_t>(size_ / kLeastChunk, 1, kMostChunks));
  for (std::size_t i = 0; i < count; ++i)
    add_chunk(scene, std::span(links).first(size_ * (i + 1) / count).subspan(size_ * i / count),
              just_before);
}

// The lanes come from four quarters of a run, so that they seldom wait on sums for the same ball.
void LinkForces::add_chunk(const Scene& scene, std::span<const std::uint32_t> links,
                           const std::function<Vec3(int)>& just_before) {
  Chunk& chunk = chunks_.emplace_back(Chunk{.first_ball = scene.balls.size()});
  std::size_t end_ball = 0;
  for (const std::uint32_t link : links) {
    chunk.first_ball =
        std::min<std::size_t>(chunk.first_ball, std::ranges::min(scene.links[link].ends));
    end_ball = std::max<std::size_t>(end_ball, std::ranges::max(scene.links[link].ends) + 1);
  }
  chunk.forces.resize(end_ball - chunk.first_ball);
  while (!links.empty()) {
    const auto stuff = stuff_of(scene.links[links[0]], scene.springs);
    const auto count = static_cast<std::size_t>(
        std::ranges::find_if(
            links,
            [&](std::uint32_t i) { return stuff_of(scene.links[i], scene.springs) != stuff; }) -
        links.begin());
    const std::size_t batches = (count + kLanes - 1) / kLanes;
    for (std::size_t i = 0; i < batches; ++i) {
      Batch& batch = chunk.batches.emplace_back();
      batch.a.fill(static_cast<std::uint32_t>(chunk.first_ball));
      batch.b = batch.a;
      chunk.links.emplace_back();
      for (std::size_t lane = 0; lane < kLanes && i + lane * batches < count; ++lane) {
        const Link& link = scene.links[chunk.links.back()[lane] = links[i + lane * batches]];
        batch.a[lane] = link.ends[0];
        batch.b[lane] = link.ends[1];
        batch.relaxed[lane] = *link.relaxed;
        batch.length[lane] =
            length(span_between(just_before(link.ends[0]), just_before(link.ends[1])));
      }
    }
    chunk.runs.push_back({stuff.first, stuff.second, chunk.batches.size()});
    links = links.subspan(count);
  }
}

template <bool Wraps>
void LinkForces::pull_batches(Chunk& chunk) const {
  const Padded* positions = positions_.data();
  Padded* forces = chunk.forces.data();
  const std::size_t first_ball = chunk.first_ball;
  const Vec3 box = period_.value_or(Vec3(1));
  const Lanes period{box.x, box.y, box.z, 1};
  const Lanes frequency = 1 / period;
  const Lanes none{};
  Lanes work{};
  auto is_overstretched = none > 0;
  Batch* batch = chunk.batches.data();
  for (const Run run : chunk.runs) {
    const double withholding = withheld_share_ * run.stiffness;
    for (const Batch* end = chunk.batches.data() + run.end; batch != end;) {
      // Three short loops keep more square roots and divisions in flight than one long one.
      const auto count = static_cast<std::size_t>(std::min<std::ptrdiff_t>(end - batch, kBlock));
      std::array<std::array<Lanes, kLanes>, kBlock> spans;
      std::array<Lanes, kBlock> scales;
      for (std::size_t k = 0; k < count; ++k) {
        for (std::size_t i = 0; i < kLanes; ++i) {
          spans[k][i] =
              load_lanes(positions + batch[k].b[i]) - load_lanes(positions + batch[k].a[i]);
          if constexpr (Wraps)
            spans[k][i] -= period * (spans[k][i] * frequency + kRounder - kRounder);
        }
        scales[k] = lane_sqrt(squared_lengths(spans[k]));
      }
      for (std::size_t k = 0; k < count; ++k) {
        const Lanes size = scales[k];
        const Lanes relaxed = load_lanes(&batch[k].relaxed);
        const Lanes marked = load_lanes(&batch[k].length);
        const Lanes old_size = marked < 0 ? -marked : marked;
        const Lanes stretch = size - relaxed;
        const auto is_returning = (size - old_size) * stretch < 0;
        const Lanes withheld = is_returning ? withholding * stretch : none;
        work += ((marked < 0 ? withholding * (old_size - relaxed) : none) + withheld) *
                (size - old_size);
        store_lanes(&batch[k].length, is_returning ? -size : size);
        is_overstretched |= size > relaxed * run.snap;
        scales[k] = (run.stiffness * stretch - withheld) / (size + 1e-300);
      }
      for (std::size_t k = 0; k < count; ++k) {
        const Batch* ahead = batch + std::min<std::ptrdiff_t>(
                                         static_cast<std::ptrdiff_t>(k + kBlock), end - batch - 1);
        start_loading(ahead);
        start_loading(&ahead->length);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < kLanes; ++i) {
          const Lanes force = spans[k][i] * scales[k][i];
          Padded* on_a = forces + (batch[k].a[i] - first_ball);
          Padded* on_b = forces + (batch[k].b[i] - first_ball);
          store_lanes(on_a, load_lanes(on_a) + force);
          store_lanes(on_b, load_lanes(on_b) - force);
        }
      }
      batch += count;
    }
  }
  chunk.dissipated = -(work[0] + work[1] + work[2] + work[3]) / 2;
  chunk.is_overstretched =
      (is_overstretched[0] | is_overstretched[1] | is_overstretched[2] | is_overstretched[3]) != 0;
}

void LinkForces::pull_chunk(Chunk& chunk) const {
  period_ ? pull_batches<true>(chunk) : pull_batches<false>(chunk);
}

CAROM_WIDE void LinkForces::pull_chunk_wide(Chunk& chunk) const {
  pull_chunk(chunk);
}

double LinkForces::pull() {
  parallel_for(chunks_.size(), [this](std::size_t i) {
    is_wide_ ? pull_chunk_wide(chunks_[i]) : pull_chunk(chunks_[i]);
  });
  double dissipated = 0;
  for (const Chunk& chunk : chunks_) dissipated += chunk.dissipated;
  return dissipated;
}

void LinkForces::take_forces(std::size_t first, std::span<Padded> forces) {
  for (Padded& force : forces) store_lanes(&force, Lanes{});
  for (Chunk& chunk : chunks_) {
    const std::size_t end = std::min(first + forces.size(), chunk.first_ball + chunk.forces.size());
    for (std::size_t ball = std::max(first, chunk.first_ball); ball < end; ++ball) {
      Padded* own = &chunk.forces[ball - chunk.first_ball];
      store_lanes(&forces[ball - first], load_lanes(&forces[ball - first]) + load_lanes(own));
      store_lanes(own, Lanes{});
    }
  }
}

double LinkForces::snap(double time, const OnSnap& on_snap) {
  double energy = 0;
  for (Chunk& chunk : chunks_) {
    const Run* run = chunk.runs.data();
    for (std::size_t i = 0; chunk.is_overstretched && i < kLanes * chunk.batches.size(); ++i) {
      if (i / kLanes == run->end) ++run;
      Batch& batch = chunk.batches[i / kLanes];
      const std::size_t lane = i % kLanes;
      const double size = std::abs(batch.length[lane]);
      if (!(size > batch.relaxed[lane] * run->snap)) continue;
      const double stretch = size - batch.relaxed[lane];
      const double tension =
          run->stiffness * stretch * (batch.length[lane] < 0 ? 1 - withheld_share_ : 1);
      on_snap(batch.a[lane], batch.b[lane],
              tension / size *
                  span_between(positions_[batch.a[lane]].xyz, positions_[batch.b[lane]].xyz));
      energy += run->stiffness * stretch * stretch / 2;
      snapped_.emplace_back(chunk.links[i / kLanes][lane], time);
      batch.b[lane] = batch.a[lane];
      batch.relaxed[lane] = batch.length[lane] = 0;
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
