#pragma once

#include <glm/mat2x2.hpp>

#include "core/sim/contact/contact.hpp"

namespace carom {

/// The points where one face, edge or point rests on another. It sticks and slides as a whole.
struct Patch {
  std::uint32_t first = 0;    ///< of its points in `Patches::points`
  std::uint32_t count = 0;    ///< of them
  std::uint32_t corners = 0;  ///< how many of the first are its outline, anticlockwise
  std::uint32_t dimensions = 0;
  std::array<std::uint32_t, 3> basis{};  ///< the contacts that span it, one more than it has those
  std::optional<std::size_t> rim_side;   ///< whose whole rim it is, if it is a disc or a ring
};

/// Some contacts, sorted into patches.
struct Patches {
  /// `chosen` are indices of contacts, with each pair's together.
  void find(std::span<const PointContact> contacts, std::span<const std::uint32_t> chosen);

  std::span<const std::uint32_t> points_of(const Patch& patch) const {
    return std::span(points).subspan(patch.first, patch.count);
  }

  std::vector<Patch> all;
  std::vector<std::uint32_t> points;
};

/// A patch as it lies now. Its pressure is linear, as on an elastic bed: a sum of up to three
/// modes, which are uniform, and tilted along each axis of its `spread`. Their amounts are forces,
/// and the first is the whole normal force.
class PatchShape {
 public:
  /// A point's first tangent is the one nearest `tangent`.
  void measure(const Patches& patches, const Patch& patch, std::span<const PointContact> contacts,
               const Vec3& tangent);

  /// Of a place in its plane, from its centre.
  Vec3 offset_of(const Vec2& place) const { return place.x * axes[0] + place.y * axes[1]; }
  Vec2 place_of(const Vec3& arm_from_a) const {
    return {dot(arm_from_a - arm, axes[0]), dot(arm_from_a - arm, axes[1])};
  }
  /// What to multiply a value at each contact of the basis by, for a linear field's value there.
  Vec3 weights_at(const Vec2& place) const {
    const Vec2 shares = to_basis_ * (place - basis_origin_);
    return {1 - shares.x - shares.y, shares.x, shares.y};
  }
  /// The values of the pressure's modes.
  Vec3 modes_at(const Vec2& place) const { return {1, to_modes_ * place}; }

  /// For a slip of its centre along each axis and a twist times `radius`: the mean direction of
  /// slip in those three, under each mode of pressure. Friction is minus μ times that. A bed cannot
  /// pull, so only the part that a pressure leaves loaded counts.
  Mat3 slip_directions(const Vec3& slip, const Vec3& pressure = {1, 0, 0}) const;
  /// Whether a pressure would leave part of it unloaded.
  bool is_partly_loaded(const Vec3& pressure) const;
  /// The mean distance from its centre, under a uniform pressure.
  double mean_distance() const { return radius * slip_directions({0, 0, 1})[0].z; }
  /// How far inside it the centre of pressure is, times the normal force, as a share of `radius`.
  double tipping_margin(const Vec3& pressure) const;

  Vec3 arm;  ///< from a's centre to its own
  Vec3 normal;
  std::array<Vec3, 2> axes;
  std::uint32_t dimensions = 0;
  double extent = 0;     ///< its area, or its length
  glm::dmat2 spread{0};  ///< S, where S·Sᵀ is the covariance of its points
  double radius = 0;     ///< of gyration

 private:
  class Quadrature;

  void measure_line();
  void measure_polygon();
  void measure_ring(const Patches& patches, const Patch& patch,
                    std::span<const PointContact> contacts);
  std::vector<Vec2> loaded_part(Vec3 pressure) const;
  Mat3 moments_of(std::span<const Vec2> part) const;
  void move_centre(const Vec2& place);

  std::vector<Vec2> corners_;
  std::optional<Interval> ring_;  ///< its two radii, if it is round
  Vec2 basis_origin_;
  glm::dmat2 to_basis_{0};
  glm::dmat2 to_modes_{0};
};

}  // namespace carom
