#include "core/sim/impact_log.hpp"

namespace carom {
namespace {

/// An impact is dated late by a share of its time and some seconds: just enough that neither
/// rounding nor the steps solver's shortest cut leaves it undone.
constexpr double kLateShare = 1e-13;
constexpr double kLateSeconds = 5e-11;

double scene_time(const Impact& impact, double origin) {
  return (origin + impact.time) * (1 + kLateShare) + kLateSeconds;
}

}  // namespace

ImpactLog::ImpactLog(const Frame& from)
    : capacity_(from.impacts_kept), time_step_(from.scene.time_step) {
  const Scene& scene = from.scene;
  constexpr std::size_t kAlwaysCounted = 2000;
  if (object_count(scene) <= kAlwaysCounted || !scene.measures.empty() || !scene.graphs.empty())
    counts_.resize(object_count(scene));
}

void ImpactLog::forget_times_before(double time) {
  std::erase_if(times_, [&](double each) { return each < time; });
  times_.reserve(2 * times_.size());
}

void ImpactLog::write_to(Frame& frame, double elapsed) const {
  frame.impacts_in_step =
      std::ranges::count_if(times_, [&](double each) { return each > elapsed - time_step_; });
  for (std::size_t i = 0; i < counts_.size(); ++i)
    if (const Object& object = object_at(frame.scene, i); counts_[i] > 0 && !object.name.empty())
      frame.impact_counts[object.id] += counts_[i];
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    Impact& impact = frame.impacts.emplace_back(kept(i));
    impact.time = scene_time(impact, frame.scene.time);
    for (ObjectRef* id : {&impact.a.id, &impact.b.id})
      *id = id_of(*id) < object_count(frame.scene) ? object_at(frame.scene, id_of(*id)).id
                                                   : kNoObject;
  }
  if (frame.impacts.size() > capacity_)
    frame.impacts.erase(frame.impacts.begin(),
                        frame.impacts.end() - static_cast<std::ptrdiff_t>(capacity_));
}

std::optional<double> ImpactLog::first_after(double time, double origin) const {
  for (std::size_t i = 0; i < ring_.size(); ++i)
    if (const double when = scene_time(kept(i), origin); when > time) return when;
  return std::nullopt;
}

}  // namespace carom
