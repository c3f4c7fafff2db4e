#include "core/sim/methods/stepped/effort.hpp"

namespace carom {
namespace {

/// The height of the part that has settled, in mean widths.
double layers_in(const World& world, const HeapBodies& heap, double step) {
  Vec3 down;
  Interval heights{kInfinity, -kInfinity};
  double widths = 0;
  double count = 0;
  for (std::size_t i = 0; i < heap.members.size(); ++i) {
    const HeapBody& body = heap.bodies[i];
    if (dot(body.velocity, body.velocity) >= squared(2 * step * body.pull)) continue;
    if (count++ == 0) down = unit_or(world.bodies[heap.members[i]].load.acceleration, {});
    heights = {std::min(heights.low, dot(body.position, down)),
               std::max(heights.high, dot(body.position, down))};
    widths += body.width();
  }
  return count > 0 ? (heights.high - heights.low) * count / widths : 0;
}

/// Of the heaviest member to the lightest.
double mass_ratio_in(const World& world, const HeapBodies& heap) {
  Interval masses{kInfinity, 0};
  for (const BodyIndex member : heap.members)
    if (const BodyState& body = world.bodies[member]; body.is_dynamic())
      masses = {std::min(masses.low, body.mass), std::max(masses.high, body.mass)};
  return std::max(masses.high / masses.low, 1.0);
}

}  // namespace

double longest_substep(const HeapBodies& heap) {
  float fastest = 0;
  for (const HeapBody& body : std::span(heap.bodies).first(heap.members.size()))
    fastest = std::max(fastest, (length(body.velocity) + body.rim_speed) /
                                    (body.width() * (body.is_ball ? stepped::kMaxBallStride
                                                                  : stepped::kMaxBodyStride)));
  return 1 / fastest;
}

HeapEffort::HeapEffort(const World& world, const HeapBodies& heap, const FixedStep& step)
    : step_(step.nominal),
      layers_(layers_in(world, heap, step.nominal)),
      mass_spread_(std::sqrt(mass_ratio_in(world, heap))) {
  for (const HeapBody& body : std::span(heap.bodies).first(heap.members.size())) {
    pull_ = std::max<double>(pull_, body.pull);
    size_ = std::min<double>(size_, body.size);
    width_ = std::min<double>(width_, body.width());
  }
}

double HeapEffort::fewest_substeps() const {
  return std::clamp<double>(std::floor(layers_ / stepped::kLayersPerSubstep), 1,
                            stepped::kMostSubsteps - 1);
}

// Sweeps that start from the last forces hold a load as a spring would, whose stiffness is the
// lighter body's mass over the square of the substep. A heavy body rings on that spring for longer.
double HeapEffort::longest_substep_under(double compression) const {
  return std::max(std::sqrt(stepped::kMaxCompression / (mass_spread_ * compression)),
                  stepped::kShortestCompressed * step_);
}

BatchSolver::Effort HeapEffort::for_substep(double seconds, double courant,
                                            std::size_t manifolds) const {
  const double affordable = std::min(stepped::kSweptManifolds / static_cast<double>(manifolds),
                                     stepped::kMostSweeps / 2.0);
  const double in_step = std::max({2 * (layers_ - 2), affordable, 2.0 * stepped::kFewestSweeps});
  const double wanted =
      std::max(in_step * seconds / step_, stepped::kFewestSweeps * math::cbrt(mass_spread_));
  return {static_cast<int>(std::min<double>(std::round(wanted), stepped::kMostSweeps)),
          stepped::kTolerance * seconds * pull_, stepped::kSlop * size_,
          std::clamp(courant * stepped::kWorstSink, stepped::kRestingSink, stepped::kWorstSink) *
              width_};
}

}  // namespace carom
