#include "core/sim/events/neighbour_lists.hpp"

#include <algorithm>

#include "core/scene/queries.hpp"
#include "core/sim/events/tolerances.hpp"

namespace carom {
namespace {

/// A thicker skin means fewer new lists but longer ones. In radii.
constexpr double kSkin = 0.75;
constexpr double kLeastPacking = 0.4;
constexpr double kMaxSizeRatio = 1.2;
/// More balls than this do not fit in the cache with their lists.
constexpr std::size_t kMaxListedBalls = 16'000;
/// A narrower box, in radii, could bring two images of a ball within reach.
constexpr double kNarrowestBox = 10;

}  // namespace

bool NeighbourLists::suit(const Box& box, std::span<const Sphere> balls) {
  if (box.walls == Walls::None || balls.empty() || balls.size() > kMaxListedBalls) return false;
  const auto [least, most] = std::ranges::minmax(balls, {}, &Sphere::radius);
  double volume = 0;
  for (const Sphere& ball : balls) volume += 4 * kPi / 3 * ball.radius * squared(ball.radius);
  return most.radius <= kMaxSizeRatio * least.radius &&
         smallest(box.size) > kNarrowestBox * most.radius &&
         volume > kLeastPacking * box.size.x * box.size.y * box.size.z;
}

NeighbourLists::NeighbourLists(const Box& box, std::span<const Sphere> balls)
    : grid_(balls.size(), period_of(box)), lists_(balls.size()) {
  const double radius = std::ranges::max(balls, {}, &Sphere::radius).radius;
  skin_ = kSkin * radius;
  if (box.walls == Walls::Wrap) inner_ = box.size / 2.0 - 2 * (1 + kCellMargin) * (radius + skin_);
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) place(ball, balls[ball]);
}

void NeighbourLists::add(std::uint32_t ball, std::uint32_t other) {
  List& list = lists_[ball];
  if (list.count + kSimdWidth < list.balls.size())
    list.balls[list.count++] = other;
  else
    has_overflowed_ = true;
}

void NeighbourLists::place(std::uint32_t ball, const Sphere& where) {
  for (const std::uint32_t other : neighbours(ball)) {
    List& theirs = lists_[other];
    std::uint32_t* const end = theirs.balls.data() + theirs.count;
    if (std::uint32_t* const found = std::find(theirs.balls.data(), end, ball); found != end)
      *found = theirs.balls[--theirs.count];
  }
  lists_[ball].count = 0;
  lists_[ball].sees_round_the_box = largest(abs(where.centre) - inner_) > 0;
  const Sphere shell{where.centre, (1 + kCellMargin) * (where.radius + skin_)};
  grid_.place(ball, shell);
  grid_.for_each_overlap(shell, [&](std::uint32_t other, const Vec3& /*shift*/) {
    if (other == ball) return;
    add(ball, other);
    add(other, ball);
  });
}

}  // namespace carom
