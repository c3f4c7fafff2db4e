#pragma once

#include "core/scene/queries.hpp"

namespace carom {

/// A plain fixed-step program, such as a student writes, with a choice of faults.
struct Sketch {
  enum class Method : std::uint8_t { Exact, Explicit, SemiImplicit };

  int steps = 1;
  Method method = Method::Exact;
  bool moves_before_forces = true;  ///< otherwise each step uses the forces at its start
  bool lacks_factor_two = false;
  bool hits_when_overlapping = false;  ///< as well as at a root
  bool snaps_to_walls = false;
  bool friction_reverses = false;
};

/// The scene after it has run for some seconds.
Scene run_sketch(const Sketch& sketch, Scene scene, double seconds);

}  // namespace carom
