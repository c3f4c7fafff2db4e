#include "core/check/grading/turning.hpp"

#include "core/export/recording.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

/// Whether a body turns during the assignment, while everything follows the same path if it cannot.
bool turns_to_no_effect(const Scene& start, std::size_t body) {
  Scene stiff = start;
  stiff.bodies.edit()[body].tumbles = false;
  std::array runs{Simulation(opening_frame(start)), Simulation(opening_frame(stiff))};
  const Sampling sampling(*start.assignment.duration, kUsualSampleInterval);
  const double tolerance = start.assignment.tolerance;
  bool turns = false;
  for (std::uint64_t sample = 0; sample < sampling.count(); ++sample) {
    const double time = start.time + sampling.time_of(sample);
    for (Simulation& run : runs) run.advance(time);
    const Scene turning = runs[0].sample(time).scene;
    const Scene still = runs[1].sample(time).scene;
    for (std::size_t i = 0; i < object_count(turning); ++i)
      if (distance(object_at(turning, i).position, object_at(still, i).position) > tolerance)
        return false;
    const Mat3 turn = placed(turning.bodies[body]).pose.axes - placed(still.bodies[body]).pose.axes;
    turns = turns || start.bodies[body].solid->radius *
                             std::max({length(turn[0]), length(turn[1]), length(turn[2])}) >
                         tolerance;
  }
  return turns;
}

}  // namespace

void refuse_unjudged_turning(const Scene& start) {
  for (std::size_t body = 0; start.assignment.duration && body < start.bodies.size(); ++body)
    if (start.bodies[body].tumbles && turns_to_no_effect(start, body))
      throw InputError(at_pointer(child_pointer("/bodies", body)), Problem::Conflict,
                       "this body turns, but only its path is judged, so a program that never "
                       "turned it would earn the marks",
                       "set its \"tumbles\" to false, or let it strike something so that its "
                       "turning changes its path");
}

}  // namespace carom
