#include "core/sim/dynamics/link_chunks.hpp"

#include <span>
#include <tuple>

namespace carom {
namespace {

constexpr std::size_t kMinChunk = 8192;
constexpr std::size_t kMaxChunks = 8;

/// A link, in the order of the batches.
struct Entry {
  double stiffness = 0;
  double snap = 0;
  std::uint32_t reach = 0;  ///< from its lower end to its higher
  std::uint32_t ball = 0;   ///< the lower
  std::uint32_t link = 0;

  auto key() const { return std::tie(stiffness, snap, reach, ball, link); }
};

std::vector<Entry> entries_of(std::span<const StructureLink> links) {
  std::vector<Entry> entries;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    const auto [low, high] = std::ranges::minmax(links[i].ends);
    entries.push_back({links[i].stiffness, links[i].snap, high - low, low, i});
  }
  return entries;
}

/// The lane of the chunk's last batch that a link goes in, after adding a batch if it must.
std::size_t lane_for(const Entry& entry, LinkChunk& chunk) {
  const std::size_t lane = entry.ball % kSimdWidth;
  const auto a = static_cast<std::uint32_t>(entry.ball - lane - chunk.first_ball);
  if (chunk.runs.empty() || chunk.runs.back().stiffness != entry.stiffness ||
      chunk.runs.back().snap != entry.snap) {
    chunk.runs.push_back({entry.stiffness, entry.snap});
  } else {
    const LinkChunk::Ends& last = chunk.ends.back();
    if (last.a == a && last.b == a + entry.reach &&
        chunk.relaxed.back()[lane] == LinkChunk::kNoLink)
      return lane;
  }
  chunk.ends.push_back({a, a + entry.reach});
  chunk.relaxed.emplace_back().fill(LinkChunk::kNoLink);
  chunk.lengths.emplace_back();
  chunk.links.emplace_back();
  chunk.runs.back().end = chunk.ends.size();
  return lane;
}

/// The entries come in the order of their lower ends.
LinkChunk chunk_of(std::span<Entry> entries, std::span<const StructureLink> links) {
  LinkChunk chunk{.first_ball = entries.front().ball / kSimdWidth * kSimdWidth};
  std::ranges::sort(entries, {}, &Entry::key);
  std::size_t last_ball = 0;
  for (const Entry& entry : entries) {
    const std::size_t lane = lane_for(entry, chunk);
    chunk.relaxed.back()[lane] = links[entry.link].relaxed;
    chunk.lengths.back()[lane] = links[entry.link].length;
    chunk.links.back()[lane] = links[entry.link].index;
    last_ball = std::max<std::size_t>(last_ball, entry.ball + entry.reach);
  }
  chunk.growths = chunk.hysteresis = std::vector<SimdStorage>(chunk.ends.size());
  chunk.forces = Vec3Soa(last_ball + 1 - chunk.first_ball);
  return chunk;
}

}  // namespace

std::vector<LinkChunk> chunks_of_links(std::span<const StructureLink> links) {
  std::vector<Entry> entries = entries_of(links);
  std::ranges::stable_sort(entries, {}, &Entry::ball);
  const std::size_t size = entries.size();
  const std::size_t count =
      std::bit_floor(std::clamp<std::size_t>(size / kMinChunk, 1, kMaxChunks));
  std::vector<LinkChunk> chunks;
  for (std::size_t i = 0; i < count && size > 0; ++i)
    chunks.push_back(chunk_of(
        std::span(entries).first(size * (i + 1) / count).subspan(size * i / count), links));
  return chunks;
}

}  // namespace carom
