#pragma once

// The frame that a scene is seen from.

#include "core/sim/analysis/force_report.hpp"
#include "core/sim/analysis/history.hpp"

namespace carom {

/// Where its origin and axes are, and how they move. Without its observer it is the box's.
ObjectState rest_frame_of(const Scene& scene);
/// The same at a moment of the past.
ObjectState rest_frame_at(const Moment& moment, const Scene& scene, const ObjectState& now);

inline bool is_turning(RestFrame frame) {
  return frame == RestFrame::TurningObserver || frame == RestFrame::Turning;
}

/// An object's velocity as a rest frame sees it, along the box's axes.
Vec3 relative_velocity(const ObjectState& rest, const Vec3& position, const Vec3& velocity);

/// The forces that seem to act on objects because the rest frame turns and accelerates.
class FictitiousForces {
 public:
  explicit FictitiousForces(const Frame& frame);

  std::vector<NamedForce> on(const Object& object) const;
  Vec3 sum_on(const Object& object) const;

 private:
  ObjectState rest_;
  Vec3 acceleration_;
  Vec3 spin_rate_;  ///< rad/s²
};

/// An object's variable in the rest frame's own axes, if it is one that depends on the frame.
std::optional<double> relative_value(const Frame& frame, std::size_t object,
                                     std::string_view variable);

}  // namespace carom
