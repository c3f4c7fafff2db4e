#include "core/view/numerals.hpp"

#include <string>
#include <string_view>

#include "core/geometry/segment.hpp"

namespace carom {
namespace {

/// The x and y of each control point. A repeated point makes a corner.
constexpr std::array<std::string_view, 10> kDigits{"20 40 48 08 00 20",
                                                   "12 30 30 38",
                                                   "02 00 40 43 08 08 48",
                                                   "01 10 40 44 14 14 44 48 18 07",
                                                   "38 30 30 06 06 46",
                                                   "40 10 10 04 04 23 44 48 18 07",
                                                   "30 01 08 48 43 13 05",
                                                   "00 40 40 18",
                                                   "24 43 40 00 03 45 48 08 05 24",
                                                   "18 47 40 00 05 35 43"};
constexpr double kAdvance = 6;

/// Cuts each corner, by Chaikin's rule, and keeps the ends.
std::vector<Vec2> smoothed(const std::vector<Vec2>& points) {
  std::vector<Vec2> finer{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i)
    for (const double share : {0.25, 0.75}) finer.push_back(mix(points[i - 1], points[i], share));
  finer.push_back(points.back());
  return finer;
}

}  // namespace

Numeral::Numeral(int number) {
  for (const char digit : std::to_string(number)) {
    const std::string_view code = kDigits.at(digit - '0');
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < code.size(); i += 3)
      points.emplace_back(width_ + code[i] - '0', code[i + 1] - '0');
    points = smoothed(smoothed(points));
    for (std::size_t i = 1; i < points.size(); ++i)
      if (points[i - 1] != points[i]) segments_.push_back({points[i - 1], points[i]});
    width_ += kAdvance;
  }
}

double Numeral::distance_to(const Vec2& point) const {
  double nearest = 1;
  if (point.x < -1 || point.x > width_ || point.y < -1 || point.y > 9) return nearest;
  for (const auto& [from, to] : segments_)
    nearest = std::min(nearest, distance_to_segment(point, from, to));
  return nearest;
}

}  // namespace carom
