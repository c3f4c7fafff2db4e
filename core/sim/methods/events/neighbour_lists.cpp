#include "core/sim/methods/events/neighbour_lists.hpp"

#include <algorithm>

#include "core/base/math.hpp"
#include "core/scene/queries.hpp"
#include "core/sim/methods/events/constants.hpp"

namespace carom {
namespace {

/// A thicker skin means fewer new lists but longer ones. It is chosen to give about this many.
constexpr double kUsualNeighbours = 17;
constexpr double kLeastPacking = 0.4;
constexpr double kMaxSizeRatio = 1.2;
/// More balls than this do not fit in the cache with their lists.
constexpr std::size_t kMaxListedBalls = 16'000;
/// A narrower box, in radii, could bring two images of a ball within reach.
constexpr double kNarrowestBox = 10;

double largest_radius(std::span<const Sphere> balls) {
  return std::ranges::max(balls, {}, &Sphere::radius).radius;
}

double skin_for(const Box& box, std::span<const Sphere> balls) {
  constexpr double kThinnest = 0.25;  // radii
  const double room = box.size.x * box.size.y * box.size.z / static_cast<double>(balls.size());
  const double radius = largest_radius(balls);
  return std::max(math::cbrt(kUsualNeighbours * room / (4 * kPi / 3)) / 2 - radius,
                  kThinnest * radius);
}

/// Compares every place, which is quicker than stopping early.
bool has(const NeighbourLists::List& list, NeighbourLists::Index ball) {
  std::uint16_t found = 0;
  constexpr auto kPlaces = static_cast<std::uint16_t>(sizeof(list.balls) / sizeof(ball));
  for (std::uint16_t i = 0; i < kPlaces; ++i)
    found |= static_cast<std::uint16_t>(static_cast<int>(list.balls[i] == ball) &
                                        static_cast<int>(i < list.count));
  return found != 0;
}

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
    : skin_(skin_for(box, balls)),
      grid_(box.size, box.walls == Walls::Wrap, 2 * (largest_radius(balls) + skin_), balls.size()),
      centres_(balls.size()),
      lists_(balls.size()) {
  if (box.walls == Walls::Wrap)
    inner_ = box.size / 2.0 - 2 * (1 + kCellMargin) * (largest_radius(balls) + skin_);
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) place(ball, balls[ball].centre);
}

void NeighbourLists::add(List& list, Index other) {
  if (list.count < list.balls.size())
    list.balls[list.count++] = other;
  else
    has_overflowed_ = true;
}

/// Most neighbours stay, and their own lists are left alone.
void NeighbourLists::relist(Index ball) {
  const List old = lists_[ball];
  List fresh{.sees_round_the_box = largest(abs(centres_[ball]) - inner_) > 0};
  grid_.for_each_overlap(centres_[ball], [&](Index other) {
    if (other != ball) add(fresh, other);
  });
  lists_[ball] = fresh;
  for (const Index other : std::span(old.balls).first(old.count)) {
    if (has(fresh, other)) continue;
    List& theirs = lists_[other];
    Index* const end = theirs.balls.data() + theirs.count;
    if (Index* const found = std::find(theirs.balls.data(), end, ball); found != end)
      *found = theirs.balls[--theirs.count];
  }
  for (const Index other : neighbours(ball))
    if (!has(old, other)) add(lists_[other], ball);
}

CAROM_AVX2 void NeighbourLists::relist_avx2(Index ball) {
  relist(ball);
}

void NeighbourLists::place(std::uint32_t ball, const Vec3& centre) {
  const auto index = static_cast<Index>(ball);
  centres_[ball] = centre;
  grid_.place(index, centre);
  uses_avx2_ ? relist_avx2(index) : relist(index);
}

}  // namespace carom
