#pragma once

#include <span>

#include "core/geometry/inertia.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// The states of a scene's objects at one time, to the same bits as a frame has them. Turning is
/// most of the cost, so it is left to `finish`, which another thread may call.
class ObjectStates {
 public:
  /// In the file's units.
  struct State {
    Vec3 position;
    Vec3 velocity;
    Vec3 rotation;
    Vec3 spin;
  };

  /// An object that has some seconds still to turn freely.
  struct Turning {
    std::size_t object = 0;
    Quat orientation;
    Vec3 angular_momentum;
    Inertia inertia;
    double seconds = 0;
    Quat unturned;  ///< the orientation that its angles stand for
  };

  /// Takes them all as a scene has them.
  void assign(const Scene& scene);
  void set_path(std::size_t object, const Vec3& position, const Vec3& velocity) {
    states_[object].position = position;
    states_[object].velocity = velocity;
  }
  void set_rotation(std::size_t object, const Vec3& rotation) {
    states_[object].rotation = rotation;
  }
  void set_turning(const Turning& turning) { turnings_.push_back(turning); }

  std::span<const State> finish();

 private:
  std::vector<State> states_;
  std::vector<Turning> turnings_;
};

}  // namespace carom
