#pragma once

#include "core/scene/queries.hpp"

namespace carom {

/// A plain fixed-step program, such as a student writes, with a choice of faults.
struct Sketch {
  enum class Method : std::uint8_t { Exact, Explicit, SemiImplicit };

  /// What is done with an object that a step has taken into a wall.
  enum class AtWall : std::uint8_t { Mirror, Snap, Stay, TurnBack };
  enum class Response : std::uint8_t {
    ByRule,
    Swap,
    Reverse,
    FirstOnly,
    SecondOnly,
    Halved,
    LongNormal
  };
  enum class Friction : std::uint8_t { Stops, Reverses, Backward, EachAxis };

  Method method = Method::Exact;
  bool moves_before_forces = true;  ///< otherwise each step uses the forces at its start
  bool lacks_factor_two = false;
  bool hits_when_overlapping = false;  ///< as well as at a root
  bool waits_for_overlap = false;      ///< and looks for no root
  Response response = Response::ByRule;
  AtWall at_wall = AtWall::Mirror;
  bool lacks_half_force = false;
  Friction friction = Friction::Stops;
};

/// The scene after it has run for some seconds, in about that many steps.
Scene run_sketch(const Sketch& sketch, Scene scene, double seconds, double steps);

}  // namespace carom
