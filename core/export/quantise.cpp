#include "core/export/quantise.hpp"

#include <span>

#include "core/base/vec.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxColors = 255;

/// The pixels whose colours agree in their top six bits.
struct Bin {
  Vec3 sum;
  double count = 0;
  std::size_t key = 0;

  Vec3 mean() const { return sum / count; }
};

struct Cluster {
  std::span<Bin> bins;
  Vec3 mean;
  Vec3 spread;

  /// A rare colour counts for more than its area, so that small bright objects keep theirs.
  explicit Cluster(std::span<Bin> members) : bins(members) {
    double count = 0;
    for (const Bin& bin : bins) {
      mean += bin.sum;
      count += bin.count;
    }
    mean /= count;
    for (const Bin& bin : bins)
      spread += std::sqrt(bin.count) * (bin.mean() - mean) * (bin.mean() - mean);
  }
};

std::size_t key_of(const Vec3& color) {
  const glm::ivec3 cell = clamp(color, 0.0, 255.0) / 4.0;
  return (cell.r * 64 + cell.g) * 64 + cell.b;
}

std::vector<Cluster> cut(std::span<Bin> bins) {
  std::vector<Cluster> clusters{Cluster(bins)};
  while (clusters.size() < kMaxColors) {
    Cluster& widest = *std::ranges::max_element(
        clusters, {}, [](const Cluster& each) { return largest(each.spread); });
    const int axis = largest_axis(widest.spread);
    const std::span<Bin> upper(
        std::partition(widest.bins.begin(), widest.bins.end(),
                       [&](const Bin& bin) { return bin.mean()[axis] < widest.mean[axis]; }),
        widest.bins.end());
    if (upper.empty() || upper.size() == widest.bins.size()) break;
    widest = Cluster(widest.bins.first(widest.bins.size() - upper.size()));
    clusters.emplace_back(upper);
  }
  return clusters;
}

Vec3 dithered(const Picture& picture, int x, int y) {
  constexpr std::array kPattern{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  const std::uint8_t* bytes = picture.pixel(x, y);
  return Vec3(bytes[0], bytes[1], bytes[2]) + (kPattern[y % 4 * 4 + x % 4] - 7.5) * 0.35;
}

}  // namespace

IndexedPicture with_palette(const Picture& picture) {
  std::vector<Bin> bins(1U << 18U);
  std::vector<std::uint32_t> keys;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Vec3 color = dithered(picture, x, y);
      Bin& bin = bins[keys.emplace_back(key_of(color))];
      bin = {bin.sum + color, bin.count + 1, keys.back()};
    }
  }
  std::vector<std::uint8_t> index_of_key(bins.size());
  std::erase_if(bins, [](const Bin& bin) { return bin.count == 0; });
  IndexedPicture result;
  for (const Cluster& cluster : cut(bins)) {
    for (const Bin& bin : cluster.bins)
      index_of_key[bin.key] = static_cast<std::uint8_t>(result.colors.size() / 3);
    for (int i = 0; i < 3; ++i)
      result.colors.push_back(
          static_cast<std::uint8_t>(std::clamp(cluster.mean[i] + 0.5, 0.0, 255.0)));
  }
  for (const std::uint32_t key : keys) result.indices.push_back(index_of_key[key]);
  return result;
}

}  // namespace carom
