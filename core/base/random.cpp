#include "core/base/random.hpp"

#include "core/base/math.hpp"

namespace carom {

Random::Random(std::int64_t seed, std::int64_t stream) : state_(static_cast<std::uint64_t>(seed)) {
  state_ = next() + static_cast<std::uint64_t>(stream);
  state_ = next();
}

std::uint64_t Random::next() {
  std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

double Random::uniform() {
  return static_cast<double>(next() >> 11U) * 0x1p-53;
}

double Random::uniform(const Interval& range) {
  return range.low + (range.high - range.low) * uniform();
}

Vec3 Random::within(const Vec3& half_size) {
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = uniform({-half_size[axis], half_size[axis]});
  return point;
}

// By rejection, which needs no sine or cosine and so gives the same bits everywhere.
Vec3 Random::direction(bool is_planar) {
  while (true) {
    const Vec3 point = within(Vec3(1, 1, is_planar ? 0 : 1)) + 0.0;
    if (squared(point) <= 1 && squared(point) > 1e-4) return point / length(point);
  }
}

// Box and Muller's transform.
double Random::normal() {
  const double radius = std::sqrt(-2 * math::log(1 - uniform()));
  return radius * math::cos(2 * kPi * uniform());
}

Color Random::color() {
  const auto index = static_cast<std::size_t>(uniform() * colors::kAll.size());
  return distinct_color(index, uniform({0.02, 0.25}));
}

}  // namespace carom
