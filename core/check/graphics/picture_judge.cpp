#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/math.hpp"
#include "core/check/graphics/graphics.hpp"

// Programs differ in where edges fall, and in highlights and tessellation. So a pixel is right if
// it lies between the darkest and the brightest that any right picture has near it.

namespace carom {
namespace {

/// Of 255, in each channel.
constexpr int kLevelTolerance = 10;
/// An edge may be off by a pixel, and by one more for each this many of the picture's shorter side.
constexpr int kPixelsPerEdgePixel = 300;
/// Lines and stray pixels may be wrong, up to this share of all,
constexpr double kMostWrong = 0.015;
/// but only this share may lie inside a wrong patch, with every neighbour wrong too.
constexpr double kMostInPatches = 5e-5;

void widen(Picture& low, Picture& high, const Picture& lower, const Picture& higher, int dx,
           int dy) {
  for (int y = 0; y < low.height; ++y)
    for (int x = 0; x < low.width; ++x) {
      const int from_x = std::clamp(x + dx, 0, low.width - 1);
      const int from_y = std::clamp(y + dy, 0, low.height - 1);
      for (int channel = 0; channel < 3; ++channel) {
        low.pixel(x, y)[channel] =
            std::min(low.pixel(x, y)[channel], lower.pixel(from_x, from_y)[channel]);
        high.pixel(x, y)[channel] =
            std::max(high.pixel(x, y)[channel], higher.pixel(from_x, from_y)[channel]);
      }
    }
}

/// The range of each channel at each pixel.
class Envelope {
 public:
  explicit Envelope(const std::vector<Picture>& right) : low_(right[0]), high_(right[0]) {
    for (const Picture& each : right) widen(low_, high_, each, each, 0, 0);
    for (int i = 0; i <= std::min(low_.width, low_.height) / kPixelsPerEdgePixel; ++i)
      for (const auto& [dx, dy] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}})
        widen(low_, high_, Picture(low_), Picture(high_), dx, dy);
  }

  bool holds(const std::uint8_t* color, int x, int y) const {
    for (int channel = 0; channel < 3; ++channel)
      if (color[channel] + kLevelTolerance < low_.pixel(x, y)[channel] ||
          color[channel] - kLevelTolerance > high_.pixel(x, y)[channel])
        return false;
    return true;
  }

 private:
  Picture low_;
  Picture high_;
};

class WrongPixels {
 public:
  WrongPixels(const Envelope& envelope, const Picture& found)
      : width_(found.width), height_(found.height) {
    for (int y = 0; y < height_; ++y)
      for (int x = 0; x < width_; ++x)
        is_wrong_.push_back(!envelope.holds(found.pixel(x, y), x, y));
    for (int y = 1; y + 1 < height_; ++y)
      for (int x = 1; x + 1 < width_; ++x)
        if (is_in_patch(x, y)) in_patches_.emplace_back(x, y);
  }

  bool has(int x, int y) const { return is_wrong_[static_cast<std::size_t>(y) * width_ + x]; }
  double share() const {
    return static_cast<double>(std::count(is_wrong_.begin(), is_wrong_.end(), true)) / area();
  }
  bool are_few() const {
    return share() <= kMostWrong &&
           static_cast<double>(in_patches_.size()) <= kMostInPatches * area();
  }
  /// One that is plainly wrong.
  glm::ivec2 example() const {
    const auto first =
        static_cast<int>(std::find(is_wrong_.begin(), is_wrong_.end(), true) - is_wrong_.begin());
    return in_patches_.empty() ? glm::ivec2(first % width_, first / width_)
                               : in_patches_[in_patches_.size() / 2];
  }

 private:
  double area() const { return static_cast<double>(is_wrong_.size()); }
  bool is_in_patch(int x, int y) const {
    for (int cell = 0; cell < 9; ++cell)
      if (!has(x - 1 + cell % 3, y - 1 + cell / 3)) return false;
    return true;
  }

  int width_;
  int height_;
  std::vector<bool> is_wrong_;
  std::vector<glm::ivec2> in_patches_;
};

using PixelColor = std::array<std::uint8_t, 4>;

template <class ColorAt>
Picture painted(int width, int height, const ColorAt& color_at) {
  Picture picture(width, height);
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) std::ranges::copy(color_at(x, y), picture.pixel(x, y));
  return picture;
}

PixelColor opaque(const std::uint8_t* color) {
  return {color[0], color[1], color[2], 255};
}

/// The third is a faint copy of the first, with the wrong pixels in red.
Picture strip_of(const Picture& expected, const Picture& found, const WrongPixels& wrong) {
  return painted(3 * found.width, found.height, [&](int strip_x, int y) {
    const int x = strip_x % found.width;
    if (strip_x < 2 * found.width) return opaque((strip_x == x ? expected : found).pixel(x, y));
    const auto faint = static_cast<std::uint8_t>(190 + expected.pixel(x, y)[1] / 4);
    return wrong.has(x, y) ? PixelColor{215, 25, 28, 255} : PixelColor{faint, faint, faint, 255};
  });
}

std::string name_picture_mistake(const Envelope& envelope, const Picture& found) {
  const auto is_mended_by = [&](const auto& color_at) {
    return WrongPixels(envelope, painted(found.width, found.height, color_at)).are_few();
  };
  if (is_mended_by([&](int x, int y) { return opaque(found.pixel(x, found.height - 1 - y)); }))
    return "the picture is upside down: a PNG's rows run from the top";
  if (is_mended_by([&](int x, int y) { return opaque(found.pixel(found.width - 1 - x, y)); }))
    return "left and right are swapped: coordinates are right-handed";
  if (is_mended_by([&](int x, int y) {
        return PixelColor{found.pixel(x, y)[2], found.pixel(x, y)[1], found.pixel(x, y)[0]};
      }))
    return "red and blue are swapped";
  std::array<std::uint8_t, 256> linear{};
  for (std::size_t level = 0; level < linear.size(); ++level)
    linear[level] = static_cast<std::uint8_t>(
        std::lround(255 * math::pow(static_cast<double>(level) / 255, 2.2)));
  if (is_mended_by([&](int x, int y) {
        return PixelColor{linear[found.pixel(x, y)[0]], linear[found.pixel(x, y)[1]],
                          linear[found.pixel(x, y)[2]]};
      }))
    return "gamma is applied, which the handout look has none of";
  return {};
}

/// Without Carom's own lines and labels.
DrawList bare(DrawList list, const std::function<void(Material&)>& restyle) {
  list.lines = list.marks = list.strokes = {};
  list.labels = {};
  for (Batch& batch : list.opaque.batches) restyle(batch.material);
  return list;
}

}  // namespace

std::vector<Picture> right_pictures(Frame end, const glm::ivec2& size, const LabStyle& style,
                                    const ListPainter& paint) {
  end.scene.look.handout = true;
  const DrawList list = Artist().draw(end, {.camera = end.scene.camera,
                                            .size = size,
                                            .pixels_per_point = usual_pixels_per_point(size.y),
                                            .style = style});
  return paint({bare(list, [](Material& material) { material.gloss = 0; }),
                bare(list, [](Material& material) { material.shading = Shading::PerPixel; }),
                list});
}

Finding judge_picture(const std::vector<Picture>& right, const Picture& found) {
  const Envelope envelope(right);
  const WrongPixels wrong(envelope, found);
  Finding finding = finding_of(wrong.are_few() ? Verdict::Pass : Verdict::Differs,
                               fmt::format("{:.2f}% of its pixels are off", 100 * wrong.share()));
  finding.strip = strip_of(right[0], found, wrong);
  if (wrong.are_few()) return finding;
  const glm::ivec2 at = wrong.example();
  const auto shown = [&](const Picture& picture) {
    return fmt::format("red, green and blue {}",
                       fmt::join(std::span(picture.pixel(at.x, at.y), 3), ", "));
  };
  finding.details = {{"pixel", fmt::format("{} from the left, {} from the top", at.x, at.y)},
                     {"expected", shown(right[0])},
                     {"found", shown(found)}};
  finding.mistake = name_picture_mistake(envelope, found);
  if (!finding.mistake.empty()) finding.details.push_back({"mistake", finding.mistake});
  return finding;
}

}  // namespace carom
