#pragma once

#include "core/sim/frame.hpp"

namespace carom {

struct SolverDecision {
  SolverKind solver = SolverKind::Events;
  std::string_view reason;
};

/// Throws InputError if the scene asks for `events` and is not one that it can run.
SolverDecision choose_solver(const Scene& scene);

}  // namespace carom
