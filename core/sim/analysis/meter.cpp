#include "core/sim/analysis/meter.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "core/scene/joint_queries.hpp"
#include "core/scene/queries.hpp"

namespace carom {
namespace {

/// In seconds, unless the scene's time step is shorter, or is one for planets.
constexpr double kLongestSampleInterval = 1.0 / 120;
/// A step with at most this many impacts is cut at each, since values jump there.
constexpr std::size_t kMostCuts = 8;
/// Among more objects than this, only the impacts of those that have names count.
constexpr std::size_t kMostFollowed = 32;
/// As shares of a step: how long before an impact's date it surely has not happened, and how near
/// each end of the run a second sample finds the slope.
constexpr double kBeforeImpact = 1e-7;
constexpr double kSlopeSample = 1e-4;
/// Gauss and Legendre's two points, as shares of an interval.
constexpr std::array kGaussPoints{0.21132486540518713, 0.7886751345948129};
/// Of a Budget, a copy and a sample of a run cost a unit for so many bytes.
constexpr std::size_t kBytesPerWork = 1000;

/// A search closes in on one time, so each replay goes on from the nearest before it.
class Checkpoints {
 public:
  /// `start` is used if none is kept from before that time.
  SolverChain before(double time, const SolverChain& start) {
    std::erase_if(kept_, [&](const auto& each) { return each.first > time; });
    return kept_.empty() ? start : kept_.back().second;
  }

  void keep(double time, SolverChain chain) {
    constexpr std::size_t kMostKept = 4;
    constexpr std::size_t kMostBytes = 10'000'000;
    if (chain.bytes() > kMostBytes) return;
    if (kept_.size() == kMostKept) kept_.pop_front();
    kept_.emplace_back(time, std::move(chain));
  }

 private:
  std::list<std::pair<double, SolverChain>> kept_;  ///< in order of time
};

/// In rad/s, of the springs, links, spins and motors that a scene begins with. Gershgorin's theorem
/// bounds the vibrations.
double top_frequency(const Scene& scene) {
  std::vector<double> stiffness(object_count(scene));
  double top = 0;
  for (const Link& link : scene.links)
    for (const ObjectRef end : link.ends)
      if (!link.snapped)
        stiffness[index_of(scene, end)] += link.stiffness.value_or(scene.springs.stiffness);
  for (const Joint& joint : scene.joints) {
    if (const auto* hinge = std::get_if<HingeJoint>(&joint); hinge != nullptr && hinge->motor)
      top = std::max(top, std::abs(hinge->motor->speed) * kDegree);
    if (const auto* spring = std::get_if<SpringJoint>(&joint))
      for (const std::optional<std::size_t> end : ends_of(joint, scene))
        if (end) stiffness[*end] += spring->stiffness;
  }
  for (std::size_t i = 0; i < stiffness.size(); ++i)
    if (const Object& object = object_at(scene, i); is_dynamic(scene, i))
      top =
          std::max({top, std::sqrt(2 * stiffness[i] / object.mass), length(object.spin) * kDegree});
  return top;
}

/// With fewer samples than these to a cycle, a fast one could pass for a slow one.
double measuring_interval(const Scene& scene) {
  constexpr double kSamplesPerCycle = 6;
  const double frequency = scene.measures.empty() ? 0 : top_frequency(scene);
  return std::min(sample_interval(scene),
                  frequency > 0 ? 2 * kPi / (kSamplesPerCycle * frequency) : kInfinity);
}

/// Each measure of the moment is worked out in turn, since it may use those before it.
void write_readings(const std::vector<Gauge>& gauges, Frame& frame) {
  frame.readings.clear();
  for (Gauge gauge : gauges) {
    if (gauge.take() == Take::Now) gauge.feed(frame, 0, {});
    frame.readings.push_back(gauge.state());
  }
}

/// Leaves their first readings in the frame.
std::vector<Gauge> gauges_for(Frame& first) {
  std::vector<Gauge> gauges;
  first.readings.resize(first.scene.measures.size());
  for (std::size_t i = 0; i < first.readings.size(); ++i) {
    gauges.emplace_back(first, i).feed(first, 0, {});
    first.readings[i] = gauges.back().state();
  }
  return gauges;
}

}  // namespace

double sample_interval(const Scene& scene) {
  return scene.time_step > 1 ? scene.time_step : std::min(scene.time_step, kLongestSampleInterval);
}

Meter::Meter(Frame first, const SolverChain& chain)
    : gauges_(gauges_for(first)),
      step_(measuring_interval(first.scene)),
      first_time_(first.scene.time),
      time_(first_time_) {
  if (std::ranges::any_of(gauges_, &Gauge::is_watching))
    earlier_ = latest_ = std::make_shared<const SolverChain>(chain);
}

void Meter::take_first_readings(Frame& frame) {
  gauges_for(frame);
}

double Meter::due() const {
  return latest_ ? std::max((std::floor(time_ / step_ + kSlopeSample) + 1) * step_,
                            std::nextafter(time_, kNever))
                 : kNever;
}

/// After `time_`, in order, up to the end's own.
std::vector<Meter::Node> Meter::nodes_until(const Frame& end, bool is_last) const {
  std::vector<double> cuts{end.scene.time};
  const auto is_new = [&](const Impact& impact) {
    return impact.time > time_ &&
           (object_count(end.scene) <= kMostFollowed || end.impact_counts.contains(impact.a.id) ||
            end.impact_counts.contains(impact.b.id));
  };
  if (static_cast<std::size_t>(std::ranges::count_if(end.impacts, is_new)) <= kMostCuts)
    for (const Impact& impact : end.impacts)
      if (is_new(impact))
        cuts.insert(cuts.end(), {impact.time * (1 - 1e-12) - kBeforeImpact * step_, impact.time});
  for (const Gauge& gauge : gauges_)
    if (const double from = std::max(gauge.from(), first_time_); gauge.is_watching())
      cuts.insert(cuts.end(), {from, from + kSlopeSample * step_});
  if (is_last) cuts.push_back(end.scene.time - kSlopeSample * step_);
  std::ranges::sort(cuts);
  const bool has_mean = std::ranges::count(gauges_, Take::Mean, &Gauge::take) > 0;
  std::vector<Node> nodes;
  double last = time_;
  for (const double cut : cuts) {
    if (cut <= last || cut > end.scene.time) continue;
    for (const double share : kGaussPoints)
      if (has_mean)
        nodes.push_back({std::clamp(glm::mix(last, cut, share), last, cut), (cut - last) / 2});
    nodes.push_back({last = cut});
  }
  return nodes;
}

void Meter::follow(const Frame& end, bool is_last) {
  Checkpoints checkpoints;
  const bool needs_readings = std::ranges::any_of(
      gauges_, [](const Gauge& gauge) { return gauge.is_watching() && gauge.uses_measures(); });
  const Gauge::Replay replay = [&](double time) {
    SolverChain copy = checkpoints.before(time, time < time_ ? *earlier_ : *latest_);
    const std::uint64_t before = copy.work();
    copy.advance(time);
    work_ += 1 + copy.work() - before + copy.bytes() / kBytesPerWork;
    Frame frame = copy.sample(time);
    checkpoints.keep(time, std::move(copy));
    if (needs_readings) write_readings(gauges_, frame);
    return frame;
  };
  for (const auto& [time, weight] : nodes_until(end, is_last)) {
    const std::optional<Frame> own =
        time < end.scene.time || needs_readings ? std::optional(replay(time)) : std::nullopt;
    for (Gauge& gauge : gauges_)
      if (gauge.is_watching() && (weight == 0 || gauge.take() == Take::Mean))
        gauge.feed(own ? *own : end, weight, replay);
  }
}

void Meter::take_step(const SolverChain& chain) {
  const double time = due();
  follow(chain.sample(time), false);
  time_ = time;
  work_ += 1 + chain.bytes() / kBytesPerWork;
  earlier_ = std::exchange(latest_, std::ranges::any_of(gauges_, &Gauge::is_watching)
                                        ? std::make_shared<const SolverChain>(chain)
                                        : nullptr);
}

void Meter::write_to(Frame& frame) const {
  if (gauges_.empty()) return;
  Meter closing = *this;
  if (latest_) closing.follow(frame, true);
  write_readings(closing.gauges_, frame);
}

}  // namespace carom
