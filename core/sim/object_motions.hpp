#pragma once

#include "core/geometry/inertia.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// How a scene's objects have moved, noted as cheaply as can be. A StateReader, which may be on
/// another thread, works out the rest.
struct ObjectMotions {
  struct Move {
    std::size_t object = 0;
    Vec3 position;
    Vec3 velocity;
  };

  /// Of an object that has some seconds still to turn freely.
  struct Turn {
    std::size_t object = 0;
    Quat orientation;
    Vec3 angular_momentum;
    Inertia inertia;
    double seconds = 0;
    Quat unturned;  ///< the orientation that its angles in the scene stand for
  };

  /// With nothing moved.
  void reset(const Scene& scene);

  SharedList<Ball> balls;
  SharedList<Body> bodies;
  std::vector<Move> moves;
  std::vector<Turn> turns;
  double spun_seconds = 0;  ///< for which each ball that has moved has kept its spin
};

/// A ball's angles once it has kept its spin for some seconds.
Vec3 rotation_after(const Ball& ball, double seconds);

/// Gives objects' states to the same bits as a frame has them.
class StateReader {
 public:
  /// In the file's units.
  struct State {
    Vec3 position;
    Vec3 velocity;
    Vec3 rotation;
    Vec3 spin;
  };

  /// Of the balls and then the bodies, until the next call.
  const std::vector<State>& read(const ObjectMotions& motions);

 private:
  std::vector<State> states_;
  /// Each object's last orientation, with its angles, which need not be found again while it rests.
  std::vector<std::pair<Quat, Vec3>> angles_;
};

}  // namespace carom
