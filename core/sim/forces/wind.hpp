#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

/// A wind at one of a scene's times. Its gusts are a fixed pattern that it carries along.
class Air {
 public:
  Air(const Wind& wind, double time);

  Vec3 velocity_at(const Vec3& position) const {
    if (!has_gusts_) return mean_;
    const Vec3 phases = kGustFrequencies * (time_ - dot(position, delay_));
    return mean_ + gusts_ * Vec3(wave(phases.x), wave(phases.y), wave(phases.z));
  }

  /// On a triangle that it passes at some velocity. `area` is along its normal. A sheet has the air
  /// on both sides, and a solid's face only on its outside.
  Vec3 force_on(const Vec3& flow, const Vec3& area, bool is_sheet) const {
    if (area == Vec3(0)) return {};
    const double through = dot(flow, area) / squared(area);
    const double friction = (is_sheet ? 2 : 1) * kSkinFriction;
    const double scale = density_ / 2 * std::sqrt(squared(flow) * squared(area));
    return scale * through * ((is_sheet || through < 0 ? kPlateDrag : 0) - friction) * area +
           scale * friction * flow;
  }

 private:
  // Drag coefficients, at the Reynolds numbers of a classroom.
  static constexpr double kPlateDrag = 1.2;
  static constexpr double kSkinFriction = 0.01;            // of each side
  static constexpr Vec3 kGustFrequencies{0.43, 1.1, 2.3};  // Hz

  /// Much like a sine with a period of 1, and quicker to find.
  static double wave(double phase) {
    constexpr double kRounder =
        0x1.8p52;  // adding this and taking it away rounds to a whole number
    const double x = 2 * (phase - (phase + kRounder - kRounder));
    return 3.49 * x * squared(1 - x * x);
  }

  Vec3 mean_;
  double density_;
  double time_;
  bool has_gusts_;
  Vec3 delay_;     ///< of the pattern, in seconds for each metre
  Mat3 gusts_{0};  ///< the velocity of each wave at its crest
};

/// A ball or a body has the drag of a sphere of its volume. The work of still air is dissipated,
/// and that of a wind is input.
template <>
struct ForceLaw<Wind> : LawTraits {
  static SpecificForce at(const Wind& wind, const KinematicState& object,
                          const Surroundings& around);
};

}  // namespace carom
