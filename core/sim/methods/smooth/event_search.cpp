// Each margin is sampled along the step's polynomials, and the first to turn negative is traced to
// its root. Points that no margin follows are caught by searching the pairs again.

#include "core/sim/methods/smooth/event_search.hpp"

#include "core/sim/contact/constants.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/methods/smooth/constants.hpp"

namespace carom {
namespace {

constexpr double kMaxSearchesPerStep = 32;

bool has_negative(std::span<const double> margins) {
  return std::ranges::any_of(margins, [](double margin) { return margin < 0; });
}

/// The share of an interval at which the parabola through a margin's three samples dips below zero.
std::optional<double> dip_of(double first, double middle, double last) {
  const double curving = 2 * (first + last) - 4 * middle;
  const double slope = last - first - curving;
  const double share = -slope / (2 * curving);
  return curving > 0 && share > 0 && share < 1 && first + share * slope / 2 < 0
             ? std::optional(share)
             : std::nullopt;
}

/// The time at which a test that holds at the start of an interval first fails, by halving.
template <class Test>
double first_failure(const Test& holds, Interval times, double tolerance) {
  while (times.high - times.low > tolerance)
    (holds((times.low + times.high) / 2) ? times.low : times.high) = (times.low + times.high) / 2;
  return times.high;
}

/// Convex shapes that touch bring new points near only by turning, and round ones not even so.
double search_rate_of(const World& world, const IslandSystem& system, const Pair& pair,
                      bool is_closed) {
  const Collider& a = world.bodies[pair.a].collider;
  const Collider& b = world.bodies[pair.b].collider;
  const RigidBody& of_a = system.bodies[system.slot_of(pair.a)];
  const RigidBody& of_b = system.bodies[system.slot_of(pair.b)];
  const Vec3 turn_a = a.is_round() ? Vec3(0) : of_a.spin;
  const Vec3 turn_b = b.is_round() ? Vec3(0) : of_b.spin;
  const auto is_pieces = [](const Collider& shape) {
    return !shape.is_convex() && !shape.is(SolidForm::Hollow);
  };
  double rate = distance(turn_a, turn_b);
  if (b.is_half_space() && !is_closed)
    rate += std::abs(dot(of_a.velocity, of_b.pose.axes[2])) / a.radius;
  if (!b.is_half_space() && (!is_closed || is_pieces(a) || is_pieces(b)))
    rate = (distance(of_a.velocity, of_b.velocity) + length(turn_a) * a.radius +
            length(turn_b) * b.radius) /
           std::min(a.radius, b.radius);
  return rate / smooth::kSearchStride;
}

/// A manifold of a rim lists only the points that are all but touching, so no margin foretells the
/// rest.
bool may_hide_points(const World& world, const Pair& pair) {
  const Collider& a = world.bodies[pair.a].collider;
  const Collider& b = world.bodies[pair.b].collider;
  const auto is_plain = [](const Collider& shape) {
    return shape.is_round() || shape.is(SolidForm::Spheres) || shape.is_half_space();
  };
  return !is_plain(a) && !is_plain(b) && !(a.solid->is_small_hull() && b.solid->is_small_hull());
}

double top_search_rate(const EventSearch::Step& step) {
  double rate = 0;
  for (const PairIndex pair : step.system.pairs())
    rate = std::max(rate, search_rate_of(step.state.world, step.system, step.state.pairs[pair],
                                         step.set.is_closed(pair)));
  return rate;
}

}  // namespace

void EventSearch::place(const Step& step, double time) {
  y_.resize(output_->numbers.size());
  for (std::size_t i = 0; i < y_.size(); ++i) y_[i] = output_->at(i, time);
  step.equations.place(time, y_);
}

void EventSearch::find_motion_margins(const Step& step, Margins& margins) {
  margins.clear();
  step.equations.forces.add_motion_margins(step.system, step.set, step.pace.still_speed(), margins);
  step.equations.add_margins(margins);
}

void EventSearch::find_force_margins(const Step& step, Margins& margins) const {
  margins.clear();
  if (step.system.rows.size() > 0)
    step.equations.forces.add_force_margins(step.system, step.set, step.pace.acceleration, margins);
}

bool EventSearch::begin(const Step& step) {
  find_force_margins(step, forces_);
  find_motion_margins(step, motion_);
  for (double& margin : motion_) margin = std::max(margin, 0.0);
  search_rate_ = top_search_rate(step);
  return has_negative(forces_);
}

double EventSearch::longest_step() const {
  return kMaxSearchesPerStep / search_rate_;
}

// False position on the margin that a straight line makes the first, Illinois's way.
// The time given is just past the root.
double EventSearch::root_between(const MarginsAt& margins_at, Margins low, Margins high,
                                 Interval times) const {
  const double tolerance = smooth::kEventTolerance * output_->seconds;
  Margins found;
  int run = 0;  // of tries that moved the same end; negative for the low one
  while (times.high - times.low > tolerance) {
    double share = 1;
    for (std::size_t i = 0; i < low.size(); ++i)
      if (low[i] >= 0 && high[i] < 0) {
        const double lower = std::ldexp(low[i], -std::max(run - 1, 0));
        const double higher = std::ldexp(high[i], std::min(run + 1, 0));
        share = std::min(share, lower / (lower - higher));
      }
    const double span = times.high - times.low;
    const double time = std::clamp(times.low + (std::abs(run) > 2 ? 0.5 : share) * span,
                                   times.low + tolerance / 2, times.high - tolerance / 2);
    margins_at(time, found);
    bool is_past = false;
    for (std::size_t i = 0; i < low.size(); ++i) is_past = is_past || (low[i] >= 0 && found[i] < 0);
    (is_past ? high : low).swap(found);
    (is_past ? times.high : times.low) = time;
    run = is_past ? std::max(run, 0) + 1 : std::min(run, 0) - 1;
  }
  return times.high;
}

/// Of the margins that are not negative at first. If there is none, `first` is left as the last.
std::optional<double> EventSearch::first_root(const MarginsAt& margins_at, Margins& first,
                                              Interval times) {
  if (first.empty()) return std::nullopt;
  const auto has_crossed = [&](const Margins& margins) {
    for (std::size_t i = 0; i < first.size(); ++i)
      if (first[i] >= 0 && margins[i] < 0) return true;
    return false;
  };
  const double halfway = (times.low + times.high) / 2;
  margins_at(halfway, middle_);
  if (has_crossed(middle_)) return root_between(margins_at, first, middle_, {times.low, halfway});
  margins_at(times.high, last_);
  for (std::size_t i = 0; i < first.size(); ++i) {
    const std::optional<double> share = dip_of(first[i], middle_[i], last_[i]);
    if (!share || first[i] < 0 || last_[i] < 0) continue;
    const double time = glm::mix(times.low, times.high, *share);
    Margins lowest;
    margins_at(time, lowest);
    if (has_crossed(lowest)) return root_between(margins_at, first, lowest, {times.low, time});
  }
  if (has_crossed(last_)) return root_between(margins_at, middle_, last_, {halfway, times.high});
  first.swap(last_);
  return std::nullopt;
}

bool EventSearch::has_new_overlap(const Step& step, double time, bool is_due, bool& has_parted) {
  bool is_placed = false;
  for (const PairIndex index : step.system.pairs()) {
    const Pair& pair = step.state.pairs[index];
    const bool is_closed = step.set.is_closed(index);
    if ((is_closed && touches_at_one_point(step.state.world, pair)) ||
        (!is_due && !may_hide_points(step.state.world, pair)))
      continue;
    if (!std::exchange(is_placed, true)) place(step, time);
    double lowest = 0;
    for (const PointContact& known : step.set.contacts)
      if (known.pair == index) lowest = std::min(lowest, known.gap);
    const double parted = is_closed ? 0 : kPartedGap * step.state.size_of(pair);
    found_.clear();
    has_parted |=
        step.system.find_contacts(step.state, index, parted, found_) > parted && !is_closed;
    if (std::ranges::any_of(found_, [&](const PointContact& contact) {
          return contact.gap < lowest - contact.band / 2;
        }))
      return true;
  }
  return false;
}

std::optional<double> EventSearch::first_change_of_motion(const Step& step) {
  const MarginsAt margins_at = [&](double time, Margins& margins) {
    place(step, time);
    find_motion_margins(step, margins);
  };
  const double seconds = output_->seconds;
  if (!step.system.pairs().empty()) {
    place(step, seconds);
    search_rate_ = std::max(search_rate_, top_search_rate(step));
  }
  const int pieces =
      static_cast<int>(std::clamp(std::ceil(search_rate_ * seconds), 1.0, 2 * kMaxSearchesPerStep));
  for (int piece = 0; piece < pieces; ++piece) {
    Interval times{seconds * piece / pieces, seconds * (piece + 1) / pieces};
    const std::optional<double> root = first_root(margins_at, motion_, times);
    times.high = root.value_or(times.high);
    bool has_parted = false;
    const bool is_due = step.set.is_due_for_search(search_rate_ * times.high) ||
                        step.equations.forces.has_stale_contact();
    if (step.set.strides + search_rate_ * times.high > kFeatureMargin &&
        has_new_overlap(step, times.high, is_due, has_parted))
      return first_failure(
          [&](double time) { return !has_new_overlap(step, time, true, has_parted); }, times,
          kTouchingBand * (times.high - times.low));
    if (root || has_parted) return times.high;
  }
  return std::nullopt;
}

bool EventSearch::holds_now(const Step& step) {
  step.equations.forces.spread_forces(step.set);
  const std::span<const PointContact> contacts = step.equations.forces.contacts();
  found_.assign(contacts.begin(), contacts.end());
  active_.clear();
  for (const Patch& patch : step.set.closed)
    std::ranges::copy(step.set.patches.points_of(patch), std::back_inserter(active_));
  const double seconds = kShortestStep * step.pace.seconds;
  if (!solver_.solve(step.state, step.system, found_, active_, step.equations.free_accelerations(),
                     seconds, {smooth::kForceTolerance}))
    return false;
  const double still =
      std::max(smooth::kHoldTolerance * seconds * step.pace.acceleration, 10 * solver_.error());
  for (std::uint32_t i = 0; i < step.set.is_active.size(); ++i)
    if (step.set.is_active[i] && !step.system.rows[i].is(Row::Kind::Equality) &&
        solver_.is_active(i) && std::abs(solver_.final_rate_of(i)) > still)
      return false;
  std::size_t next = 0;
  for (const ClosedPatch& patch : step.set.closed)
    for (std::uint32_t i = 0; i < patch.count; ++i, ++next)
      if (patch.gives_way(solver_.outcome_of(next).velocity, solver_.outcome_of(next).spin,
                          found_[active_[next]].normal, still))
        return false;
  return true;
}

// What gives way usually does so just after the least-energy forces have left their bounds.
std::optional<double> EventSearch::first_giving_way(const Step& step, double seconds) {
  const auto holds = [&](double time) {
    place(step, time);
    step.equations.accelerate(time, true);
    return holds_now(step);
  };
  if (holds(seconds)) return std::nullopt;
  Interval times{0, smooth::kHoldTolerance * output_->seconds};
  while (times.high < seconds && holds(times.high)) times = {times.high, 16 * times.high};
  times.high = std::min(times.high, seconds);
  return first_failure(holds, times, smooth::kHoldTolerance * output_->seconds + times.high / 4096);
}

Plan EventSearch::search(const Step& step, const DenseOutput& output) {
  output_ = &output;
  const std::optional<double> change = first_change_of_motion(step);
  double seconds = change.value_or(output.seconds);
  bool is_event = change.has_value();
  const bool was_out_of_bounds = has_negative(forces_);
  const MarginsAt margins_at = [&](double time, Margins& margins) {
    place(step, time);
    step.equations.accelerate(time, true);
    find_force_margins(step, margins);
  };
  // Redundant rows may still hold past such a root, which the next step finds out. Where that is
  // being found out already, a margin that hovers at zero must not cut every step short.
  constexpr double kLeastShare = 1.0 / 16;
  if (const std::optional<double> root = first_root(margins_at, forces_, {0, seconds});
      root && !(was_out_of_bounds && *root < kLeastShare * seconds))
    std::tie(seconds, is_event) = std::pair(*root, !step.system.is_redundant());
  if (was_out_of_bounds)
    if (const std::optional<double> failure = first_giving_way(step, seconds))
      std::tie(seconds, is_event) = std::pair(*failure, true);
  return {step.state.now + seconds, is_event};
}

}  // namespace carom
