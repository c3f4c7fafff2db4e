#pragma once

// A scene's equations, stepped as a student's program would step them.

#include "core/check/slips.hpp"
#include "core/check/states.hpp"

namespace carom {

inline constexpr std::array kStepMethods{StepMethod::Euler, StepMethod::SemiImplicit,
                                         StepMethod::Verlet, StepMethod::Midpoint,
                                         StepMethod::RungeKutta};

/// As in a sentence: "semi-implicit Euler".
std::string_view words_for(StepMethod method);
int order_of(StepMethod method);

struct Stepping {
  StepMethod method = StepMethod::RungeKutta;
  int steps = 1;
  /// A body's state may hold its angular momentum in place of its spin. Both ways are right.
  bool holds_momentum = false;
};

/// At least one.
int steps_in(double seconds, double step);

/// Where objects that begin in some states are after some seconds. Nothing collides but with the
/// platform. There is no result if a rope, a limit or a motor changes what it does meanwhile.
std::optional<States> run_steps(const Scene& scene, States from, double seconds,
                                const Stepping& stepping, const Slips& slips = {});

}  // namespace carom
