#include "core/geometry/immersion.hpp"

#include <algorithm>

#include "core/base/math.hpp"

namespace carom {
namespace {

// All but the last function work in the solid's own frame.

Immersion cap_of(double radius, const Vec3& up, double level) {
  const double depth = std::clamp(level + radius, 0.0, 2 * radius);
  return {kPi * depth * depth * (radius - depth / 3),
          -kPi / 4 * squared(depth * (2 * radius - depth)) * up};
}

/// The wet part of each face is the base of a pyramid whose apex is on the level, so that the
/// waterplane adds nothing.
Immersion immersed_polyhedron(const Polyhedron& surface, const Vec3& up, double level) {
  const Vec3 apex = level * up;
  Immersion sum;
  std::vector<Vec3> wet;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    wet.clear();
    Vec3 from = surface.vertices[surface.faces[face].back()] - apex;
    for (const std::uint32_t corner : surface.faces[face]) {
      const Vec3 to = surface.vertices[corner] - apex;
      if ((dot(from, up) < 0) != (dot(to, up) < 0))
        wet.push_back(mix(from, to, dot(from, up) / dot(from - to, up)));
      if (dot(to, up) < 0) wet.push_back(to);
      from = to;
    }
    for (std::size_t i = 2; i < wet.size(); ++i) {
      const double volume = dot(wet[0], cross(wet[i - 1], wet[i])) / 6;
      sum.volume += volume;
      sum.moment += volume * (apex + (wet[0] + wet[i - 1] + wet[i]) / 4.0);
    }
  }
  return sum;
}

/// A solid of revolution is the sum of the discs that its profile's outline bounds, which count
/// against it where the outline runs downward. The wet part of each is a segment of a circle.
class RevolvedImmersion {
 public:
  RevolvedImmersion(const Profile& profile, const Vec3& up, double level)
      : out_(radial(up)), up_(dot(up, out_), up.y), level_(level) {
    const std::size_t count = profile.corners.size();
    const auto heading_from = [&](std::size_t corner) {
      const Vec2 side = profile.corners[(corner + 1) % count] - profile.corners[corner % count];
      return math::atan2(-side.x, side.y);
    };
    for (std::size_t i = 0; i < count; ++i) {
      const double heading = heading_from(i);
      const Vec2 shift = profile.rounding * Vec2(math::cos(heading), math::sin(heading));
      const Vec2& next = profile.corners[(i + 1) % count];
      add_side(profile.corners[i] + shift, next + shift);
      const double turn = std::remainder(heading_from(i + 1) - heading - kPi, 2 * kPi) + kPi;
      if (profile.rounding > 0)
        add_arc(next, profile.rounding, {heading, heading + (count == 1 ? 2 * kPi : turn)});
    }
  }

  Immersion sum;

 private:
  void add_disc(const Vec2& rim, double thickness) {
    if (rim.x <= 0) return;
    const double depth = level_ - up_.y * rim.y;
    const double reach = up_.x * rim.x;
    const double cosine = depth >= reach ? 1 : depth <= -reach ? -1 : depth / reach;
    const double sine = std::sqrt(1 - cosine * cosine);
    const double volume = thickness * squared(rim.x) * (math::acos(-cosine) + cosine * sine);
    const double chord = rim.x * sine;
    sum.volume += volume;
    sum.moment += Vec3(0, volume * rim.y, 0) - thickness * 2 / 3 * chord * chord * chord * out_;
  }

  /// Gauss's rule between each two cuts, with its points drawn toward them, where the wet area is
  /// not smooth. `add(at, weight)` adds one disc.
  template <class Add>
  static void integrate(std::vector<double> cuts, const Add& add) {
    constexpr std::array<std::array<double, 2>, 4> kNodes{
        {{0.1834346424956498, 0.3626837833783620},
         {0.5255324099163290, 0.3137066458778873},
         {0.7966664774136267, 0.2223810344533745},
         {0.9602898564975363, 0.1012285362903763}}};
    constexpr int kPanels = 4;
    std::ranges::sort(cuts);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const double span = cuts[i] - cuts[i - 1];
      for (int point = 0; point < 8 * kPanels; ++point) {
        const auto [node, weight] = kNodes[point % 4];
        const double x =
            (std::floor(point / 8.0) + (1 + (point % 8 < 4 ? node : -node)) / 2) / kPanels;
        add(cuts[i - 1] + span * x * x * (3 - 2 * x), span * weight * 3 * x * (1 - x) / kPanels);
      }
    }
  }

  void add_side(const Vec2& from, const Vec2& to) {
    if (from.y == to.y || from.x + to.x <= 0) return;
    std::vector<double> cuts{0, 1};
    for (const Vec2& way : {up_, Vec2(-up_.x, up_.y)})
      if (const double share = (level_ - dot(way, from)) / dot(way, to - from);
          share > 0 && share < 1)
        cuts.push_back(share);
    integrate(cuts, [&](double share, double weight) {
      add_disc(mix(from, to, share), weight * (to.y - from.y));
    });
  }

  void add_arc(const Vec2& centre, double radius, const Interval& angles) {
    std::vector<double> cuts{angles.low, angles.high};
    const auto cut_at = [&](double angle) {
      angle -= 2 * kPi * std::floor((angle - angles.low) / (2 * kPi));
      if (angle < angles.high) cuts.push_back(angle);
    };
    for (const double side : {1.0, -1.0}) {
      cut_at(side * kPi / 2);
      for (const Vec2& way : {up_, Vec2(-up_.x, up_.y)})
        if (const double cosine = (level_ - dot(way, centre)) / radius; std::abs(cosine) < 1)
          cut_at(math::atan2(way.y, way.x) + side * math::acos(cosine));
    }
    integrate(cuts, [&](double angle, double weight) {
      const Vec2 spoke = radius * Vec2(math::cos(angle), math::sin(angle));
      add_disc(centre + spoke, weight * spoke.x);
    });
  }

  Vec3 out_;  ///< the way across the axis that leads upward
  Vec2 up_;   ///< along that, and along the axis
  double level_;
};

Immersion immersed_solid(const Solid& solid, const Vec3& up, double level) {
  if (solid.is_sphere()) return cap_of(solid.radius, up, level);
  if (!solid.profile.corners.empty()) return RevolvedImmersion(solid.profile, up, level).sum;
  if (solid.form != SolidForm::Compound) return immersed_polyhedron(solid.surface, up, level);
  Immersion sum;
  for (const auto& [part, pose] : solid.parts) {
    const Immersion own = immersed_solid(*part, up * pose.axes, level - dot(up, pose.position));
    sum.volume += own.volume;
    sum.moment += pose.axes * own.moment + own.volume * pose.position;
  }
  return sum;
}

}  // namespace

Immersion immersion_of(const Collider& object, const Mat3& axes, const Vec3& up, double level) {
  if (level <= -object.radius) return {};
  if (object.solid == nullptr) return cap_of(object.radius, up, level);
  const Immersion own = immersed_solid(*object.solid, up * axes, std::min(level, object.radius));
  return {own.volume, axes * own.moment};
}

}  // namespace carom
