// Coulomb's friction under a patch that slides and twists, by Gauss's quadrature. The direction of
// slip turns sharply at the one place that does not slip, so the nodes fan out from there.

#include "core/base/math.hpp"
#include "core/base/simd.hpp"
#include "core/geometry/tolerances.hpp"
#include "core/sim/contact/patch.hpp"

namespace carom {
namespace {

struct GaussNode {
  double place = 0;  ///< from 0 to 1
  double weight = 0;
};

constexpr std::array<GaussNode, 4> kGaussFour{{{0.06943184420297371, 0.17392742256872687},
                                               {0.33000947820757187, 0.32607257743127305},
                                               {0.6699905217924281, 0.32607257743127305},
                                               {0.9305681557970262, 0.17392742256872687}}};
constexpr std::array<GaussNode, 8> kGaussEight{{{0.019855071751231856, 0.05061426814518809},
                                                {0.10166676129318658, 0.11119051722668723},
                                                {0.2372337950418355, 0.1568533229389437},
                                                {0.4082826787521751, 0.181341891689181},
                                                {0.591717321247825, 0.181341891689181},
                                                {0.7627662049581645, 0.1568533229389437},
                                                {0.8983332387068135, 0.11119051722668723},
                                                {0.9801449282487682, 0.05061426814518809}}};
constexpr int kRaysInDisc = 40;
/// A twist of under this share of the slip is what rounding leaves.
constexpr double kNegligibleTwist = 1e-13;
/// The loaded part is found for a centre of pressure at least this share of the radius inside.
constexpr double kNarrowestLoad = 1e-3;

[[gnu::always_inline]] inline SimdDouble lanes_of(std::span<const GaussNode, kSimdWidth> nodes,
                                                  double GaussNode::*part) {
  return SimdDouble{nodes[0].*part, nodes[1].*part, nodes[2].*part, nodes[3].*part};
}

Vec2 nearest_on_segment(const Vec2& point, const Vec2& from, const Vec2& to) {
  return mix(from, to,
             std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0));
}

Vec2 nearest_in_polygon(const Vec2& point, std::span<const Vec2> corners) {
  bool is_inside = true;
  Vec2 best = corners[0];
  const Vec2* from = &corners.back();
  for (const Vec2& to : corners) {
    const Vec2 inward(from->y - to.y, to.x - from->x);
    is_inside = is_inside && dot(point - to, inward) >= 0;
    if (const Vec2 near = nearest_on_segment(point, *from, to);
        distance(near, point) < distance(best, point))
      best = near;
    from = &to;
  }
  return is_inside ? point : best;
}

}  // namespace

class PatchShape::Quadrature {
 public:
  Quadrature(const PatchShape& shape, const Vec3& slip)
      : shape_(shape),
        slide_(slip),
        spin_(slip.z / shape.radius),
        still_(Vec2(-slide_.y, slide_.x) / spin_) {}

  /// The integral over the corners of a line or a polygon, or over the radii of a ring.
  template <class Region>
  Mat3 over(const Region& region) {
    return has_avx2() ? integrate_with_avx2(region) : integrate(region);
  }

 private:
  template <class Region>
  CAROM_AVX2 Mat3 integrate_with_avx2(const Region& region) {
    return integrate(region);
  }

  Mat3 integrate(std::span<const Vec2> corners) {
    shape_.dimensions == 1 ? add_line(corners) : add_polygon(corners);
    return take_sum();
  }

  Mat3 integrate(const Interval& ring) {
    add_disc(ring.high, 1);
    if (ring.low > 0) add_disc(ring.low, -1);
    return take_sum();
  }

  /// Four nodes, some shares of the way from the apex to an end.
  [[gnu::always_inline]] void add(const Vec2& apex, const Vec2& end, const SimdDouble& shares,
                                  const SimdDouble& weights) {
    constexpr double kStill = 1e-300;  // keeps a node that does not slip from dividing by zero
    const SimdDouble x = apex.x + shares * (end.x - apex.x);
    const SimdDouble y = apex.y + shares * (end.y - apex.y);
    const std::array slip{slide_.x - spin_ * y, slide_.y + spin_ * x};
    const SimdDouble scale = weights / simd_sqrt(slip[0] * slip[0] + slip[1] * slip[1] + kStill);
    const std::array direction{scale * slip[0], scale * slip[1],
                               scale * (x * slip[1] - y * slip[0])};
    for (std::size_t i = 0; i < 3; ++i) {
      sums_[0][i] += direction[i];
      sums_[1][i] += x * direction[i];
      sums_[2][i] += y * direction[i];
    }
  }

  /// The modes are linear in the place, so they are applied once, to the sums.
  Mat3 take_sum() {
    Mat3 by_place;
    for (int k = 0; k < 3; ++k)
      by_place[k] = {horizontal_sum(sums_[k][0]), horizontal_sum(sums_[k][1]),
                     horizontal_sum(sums_[k][2]) / shape_.radius};
    sums_ = {};
    const glm::dmat2& modes = shape_.to_modes_;
    return {by_place[0], modes[0].x * by_place[1] + modes[1].x * by_place[2],
            modes[0].y * by_place[1] + modes[1].y * by_place[2]};
  }

  /// A thin triangle of some area.
  void add_ray(const Vec2& apex, const Vec2& end, double area) {
    const SimdDouble places = lanes_of(kGaussFour, &GaussNode::place);
    add(apex, end, places, 2 * area * places * lanes_of(kGaussFour, &GaussNode::weight));
  }

  // The nodes crowd toward the apex, by the square of their place.
  void add_line(std::span<const Vec2> corners) {
    const Vec2 apex = nearest_on_segment(still_, corners[0], corners[1]);
    for (const Vec2& end : corners)
      for (const std::span half :
           {std::span(kGaussEight).first<4>(), std::span(kGaussEight).last<4>()}) {
        const SimdDouble places = lanes_of(half, &GaussNode::place);
        add(apex, end, places * places,
            2 * distance(apex, end) * places * lanes_of(half, &GaussNode::weight));
      }
  }

  void add_polygon(std::span<const Vec2> corners) {
    const Vec2 apex = nearest_in_polygon(still_, corners);
    const Vec2* from = &corners.back();
    for (const Vec2& to : corners) {
      const Vec2 side = to - *from;
      const double area = (side.y * (to.x - apex.x) - side.x * (to.y - apex.y)) / 2;
      for (const auto& [place, weight] : kGaussEight)
        add_ray(apex, *from + place * side, weight * area);
      from = &to;
    }
  }

  // A still point outside is replaced by its image in the circle.
  void add_disc(double outer, double sign) {
    const double out = length(still_);
    const Vec2 apex = out > outer ? squared(outer / out) * still_ : still_;
    const Vec2 step(math::cos(2 * kPi / kRaysInDisc), math::sin(2 * kPi / kRaysInDisc));
    Vec2 spoke = out > 0 ? still_ / out : Vec2(1, 0);
    for (int ray = 0; ray < kRaysInDisc; ++ray) {
      add_ray(apex, outer * spoke, sign * kPi / kRaysInDisc * outer * (outer - dot(apex, spoke)));
      spoke = {spoke.x * step.x - spoke.y * step.y, spoke.x * step.y + spoke.y * step.x};
    }
  }

  const PatchShape& shape_;
  Vec2 slide_;
  double spin_;
  Vec2 still_;  ///< the place that does not slip
  /// Of the direction of slip, times 1 and each coordinate of the place.
  std::array<std::array<SimdDouble, 3>, 3> sums_{};
};

/// The integrals of the modes' products over part of it, by rules that are exact for them.
Mat3 PatchShape::moments_of(std::span<const Vec2> part) const {
  Mat3 sum(0);
  const auto add = [&](const Vec2& place, double weight) {
    sum += outerProduct(weight * modes_at(place), modes_at(place));
  };
  if (dimensions == 1) {
    for (const auto& [place, weight] : kGaussFour)
      add(mix(part[0], part[1], place), weight * distance(part[0], part[1]));
    sum[2].z = 1;
  }
  for (std::size_t i = 2; i < part.size(); ++i) {
    const Vec2 first = part[i - 1] - part[0];
    const Vec2 second = part[i] - part[0];
    for (const Vec2& twice : {first, second, first + second})
      add(part[0] + twice / 2.0, (first.x * second.y - first.y * second.x) / 6);
  }
  return sum;
}

bool PatchShape::is_partly_loaded(const Vec3& pressure) const {
  return pressure.x > 0 && std::ranges::any_of(corners_, [&](const Vec2& corner) {
           return dot(pressure, modes_at(corner)) < 0;
         });
}

// Newton's method: find the linear pressure on the part so far that has the same force and moments,
// and keep where that is positive.
std::vector<Vec2> PatchShape::loaded_part(Vec3 pressure) const {
  constexpr int kMaxRounds = 40;
  pressure /= pressure.x;
  const double inside = tipping_margin({1, 0, 0});
  if (const double margin = tipping_margin(pressure) - (ring_ ? kRimPolygonSag * inside : 0);
      margin < kNarrowestLoad)
    pressure = mix(Vec3(1, 0, 0), pressure, (inside - kNarrowestLoad) / (inside - margin));
  std::vector<Vec2> best = corners_;
  std::vector<Vec2> part;
  Vec3 level = pressure;
  for (int round = 0; round < kMaxRounds; ++round) {
    part.clear();
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const Vec2& next = corners_[(i + 1) % corners_.size()];
      const Vec2 heights(dot(level, modes_at(corners_[i])), dot(level, modes_at(next)));
      if (heights.x >= 0) part.push_back(corners_[i]);
      if ((heights.x >= 0) != (heights.y >= 0) && (dimensions == 2 || i == 0))
        part.push_back(mix(corners_[i], next, heights.x / (heights.x - heights.y)));
    }
    const Vec3 last = std::exchange(level, extent * (inverse(moments_of(part)) * pressure));
    if (!std::isfinite(squared(level))) break;  // a sliver can be left with no area
    best = part;
    if (distance(last, level) < kContactNewtonStep * kFeatureReach * length(level)) break;
  }
  return best;
}

Mat3 PatchShape::slip_directions(const Vec3& slip, const Vec3& pressure) const {
  if (dimensions == 0) return {unit_or(slip, Vec3(0)), Vec3(0), Vec3(0)};
  if (std::abs(slip.z) > kNegligibleTwist * length(slip)) {
    Quadrature quadrature(*this, slip);
    const auto mean_over = [&](std::span<const Vec2> part) {
      return quadrature.over(part) * inverse(moments_of(part));
    };
    if (!is_partly_loaded(pressure))
      return (ring_ ? quadrature.over(*ring_) : quadrature.over(corners_)) / extent;
    // A round patch changes by as much as the polygon of its points does.
    const Mat3 loaded = mean_over(loaded_part(pressure));
    return ring_ ? quadrature.over(*ring_) / extent + loaded - mean_over(corners_) : loaded;
  }
  const Vec3 direction = unit_or({slip.x, slip.y, 0}, Vec3(0));
  const auto twist_under = [&](const Vec2& moment) {
    return Vec3(0, 0, (moment.x * direction.y - moment.y * direction.x) / radius);
  };
  return {direction, twist_under(spread[0]), twist_under(spread[1])};
}

}  // namespace carom
