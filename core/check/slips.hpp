#pragma once

#include <cstdint>
#include <vector>

#include "core/base/rotation.hpp"

namespace carom {

/// The ways for a program to go wrong that no change to the scene can show. The defaults are right.
struct Slips {
  /// How a vector or a tensor is taken from a body's frame to the world's.
  enum class Frame : std::uint8_t { Turned, Unturned, TurnedBack, TurnedTwice };
  /// A step that is none of the textbook's methods, or is one that Carom does not offer.
  enum class Step : std::uint8_t {
    Right,
    PositionFirst,
    DriftKickDrift,
    OldAcceleration,
    WithoutHalf,
    WholeSquare,
    LastAtHalf,
    Heun,
    EqualWeights,
    ThirdFromFirst,
    WholeStages,
    OneAtATime
  };
  enum class Joints : std::uint8_t { Held, Drifting, VelocitiesDrifting };
  /// These are for springs as well.
  enum class Links : std::uint8_t {
    Right,
    OnlyPulling,
    LongDirection,
    ByStrain,
    FirstEndOnly,
    SecondEndOnly,
    Massless,
    FirstMass
  };
  enum class Damper : std::uint8_t { Right, Sideways, AtCentres, FirstEndAlone, SecondEndAlone };

  double pace = 1;             ///< of the motion, against the clock
  double response_to_all = 1;  ///< the share of their true effect that all forces have
  Step step = Step::Right;
  bool holds_time = false;  ///< through each step
  /// One kind of generator is multiplied by each object's factor, if there are any.
  std::size_t generator = 0;
  std::vector<double> factors;
  Frame thrust_direction = Frame::Turned;
  Frame thrust_offset = Frame::Turned;

  double torque = 1;
  Frame torque_frame = Frame::Turned;
  double gyroscopic = 1;
  Frame tensor = Frame::Turned;
  std::vector<Quat> tensor_orientations;  ///< that it keeps for each object, if any
  bool keeps_momentum = false;            ///< by that tensor, and finds the spin from it
  double turning = 1;                     ///< of the quaternion, against the spin
  bool multiplies_on_right = false;
  double written_spin = 1;       ///< as a share of the true one
  bool writes_own_spin = false;  ///< in the body's frame

  Joints joints = Joints::Held;
  bool lacks_centripetal = false;
  Links links = Links::Right;
  Damper damper = Damper::Right;

  /// The force of a link or a spring that should have this tension.
  double tension(double right, double length, double relaxed) const {
    if (links == Links::OnlyPulling && length < relaxed) return 0;
    return links == Links::LongDirection ? right * length
           : links == Links::ByStrain    ? right / relaxed
                                         : right;
  }
  /// The acceleration that a unit of that force gives one end, from the ends' inverse masses.
  double response(std::size_t end, double first, double second) const {
    const double own = end == 0 ? first : second;
    if (own == 0 || links == (end == 0 ? Links::SecondEndOnly : Links::FirstEndOnly)) return 0;
    return links == Links::Massless ? 1 : links == Links::FirstMass && first > 0 ? first : own;
  }
};

}  // namespace carom
