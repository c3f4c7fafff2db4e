// Calls that take a long part of a run, or many runs.

#include <fmt/format.h>

#include <chrono>
#include <future>
#include <unordered_map>

#include "app/library/parts.hpp"
#include "core/base/words.hpp"
#include "core/export/recording.hpp"
#include "core/sim/analysis/fit.hpp"
#include "core/sim/analysis/sweep.hpp"

namespace carom {
namespace {

constexpr std::size_t kStateNumbers = 12;
constexpr double kMostSampledNumbers = 5e8;
constexpr std::size_t kMostImpacts = 1'000'000;

/// Gives each object a block of the states when it is first seen.
class SampleTable {
 public:
  SampleTable(std::size_t times, std::size_t objects) : times_(times) {
    check_size(std::max<std::size_t>(objects, 1));
    samples.states.reserve(objects * times * kStateNumbers);
  }

  void add(const Scene& scene) {
    const std::size_t row = samples.times.size();
    samples.times.push_back(scene.time);
    for (std::size_t i = 0; i < object_count(scene); ++i) {
      if (!is_present(scene, i)) continue;
      const Object& object = object_at(scene, i);
      double* next = &samples.states[(block_of(scene, i) * times_ + row) * kStateNumbers];
      for (const Vec3& vector :
           {object.position, velocity_of(scene, i), object.rotation, object.spin})
        for (int axis = 0; axis < 3; ++axis) *next++ = vector[axis];
    }
  }

  Run::Samples samples;

 private:
  void check_size(std::size_t objects) const {
    if (static_cast<double>(objects) * static_cast<double>(times_) * kStateNumbers >
        kMostSampledNumbers)
      throw InputError({}, Problem::Limit,
                       fmt::format("{} of {} are past the limit of 4 GB", counted(times_, "sample"),
                                   counted(objects, "object")),
                       "sample less often");
  }

  std::size_t block_of(const Scene& scene, std::size_t object) {
    const ObjectRef id = object_at(scene, object).id;
    if (object < ids_.size() && ids_[object] == id) return object;
    const auto [found, is_new] = blocks_.try_emplace(id, ids_.size());
    if (is_new) {
      check_size(ids_.size() + 1);
      ids_.push_back(id);
      samples.objects.push_back(public_name(scene, id));
      samples.states.resize(ids_.size() * times_ * kStateNumbers, std::nan(""));
    }
    return found->second;
  }

  std::size_t times_;
  std::vector<ObjectRef> ids_;  ///< of each block
  std::unordered_map<ObjectRef, std::size_t> blocks_;
};

}  // namespace

Run::Samples Run::sample(double seconds, double every) {
  return publicly([&] {
    check_seconds(seconds, "the run's length");
    if (!(every > 0))
      throw InputError(at_source("every"), Problem::Value, fmt::format("{} is not above 0", every));
    const Sampling sampling(seconds, std::min(every, 1e12));
    SampleTable table(sampling.count(), object_count(parts_->run.frame().scene));
    LoggedRun run = parts_->run;
    const LoggedRun::Poll poll = parts_->poll(time(), time() + seconds);
    for (std::uint64_t i = 0; i < sampling.count(); ++i) {
      run.go_to(time_after(time(), sampling.time_of(i)), poll);
      table.add(run.frame().scene);
      poll(run.time());
    }
    parts_->run = std::move(run);
    return std::move(table.samples);
  });
}

std::vector<std::vector<double>> Run::values(const std::vector<std::string>& formulas,
                                             const std::vector<double>& times) const {
  return publicly([&] {
    const Scene& scene = parts_->run.frame().scene;
    std::vector<Observable> observables;
    observables.reserve(formulas.size());
    for (const std::string& formula : formulas)
      observables.emplace_back(formula, scene, "", answer_context(scene));
    std::vector<std::vector<double>> columns(formulas.size());
    LoggedRun run = parts_->run;
    for (const double time : times) {
      const LoggedRun::Poll poll = parts_->poll(times.front(), times.back());
      run.go_to(time, poll);
      for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].push_back(observables[i](run.frame()));
      poll(time);
    }
    return columns;
  });
}

std::vector<Run::Impact> Run::impacts(double from, double to) const {
  return publicly([&] {
    parts_->run.frame();
    Draft draft = parts_->run.history();
    Frame first = *draft.now;
    first.impacts_kept = kMostImpacts;
    draft.now = std::make_shared<const Frame>(std::move(first));
    LoggedRun run(std::move(draft), {});
    run.go_to(to, parts_->poll(run.first_time(), to));
    const Frame& end = run.frame();
    if (end.impacts.size() >= kMostImpacts && end.impacts[0].time > from)
      throw InputError({}, Problem::Limit, "there are more than a million impacts",
                       "ask for a shorter time");
    std::vector<Impact> all;
    for (const carom::Impact& each : end.impacts)
      if (each.time > from)
        all.push_back({each.time, public_name(end.scene, each.a.id),
                       public_name(end.scene, each.b.id), plain(each.position), plain(each.normal),
                       each.impulse});
    return all;
  });
}

// The work is on other threads, so that this one is always free to call the watcher.
std::vector<Run::Outcome> Run::sweep(const std::vector<Axis>& axes, double seconds) const {
  return publicly([&] {
    check_seconds(seconds, "time");
    std::vector<SweepAxis> own;
    for (const auto& [parameter, values] : axes) {
      if (values.empty() ||
          !std::ranges::all_of(values, [](double each) { return std::isfinite(each); }))
        throw InputError(at_source(printable(parameter)), Problem::Value,
                         "it needs one or more values, all finite");
      own.push_back({parameter, values});
    }
    Sweep sweep(parts_->run.start(), std::move(own), seconds);
    std::future<void> work = std::async(std::launch::async, [&] { sweep.run(); });
    try {
      while (work.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
        parts_->report(static_cast<double>(sweep.done()) / static_cast<double>(sweep.size()));
    } catch (...) {
      sweep.cancel();
      throw;
    }
    work.get();
    std::vector<Outcome> outcomes;
    sweep.for_each_row([&](std::size_t /*run*/, const SweepRow& row) {
      Outcome& outcome = outcomes.emplace_back(Outcome{row.measures, row.failure});
      for (std::size_t i = 0; i < outcome.measures.size(); ++i)
        outcome.gaps.push_back(sweep.reason_for_gap(row, i));
      if (!row.warning.empty() && std::ranges::count(warnings(), row.warning) == 0)
        parts_->messages.push_back(row.warning);
    });
    return outcomes;
  });
}

Run::Estimate Run::fit(const std::vector<Curve>& curves,
                       const std::vector<std::string>& parameters) const {
  return publicly([&] {
    if (parameters.empty())
      throw InputError({}, Problem::Value, "there is no parameter to vary", "name one");
    std::vector<FitCurve> own;
    for (const auto& [formula, times, values] : curves) {
      const auto is_finite = [](double each) { return std::isfinite(each); };
      if (times.size() != values.size() || !std::ranges::all_of(times, is_finite) ||
          !std::ranges::all_of(values, is_finite))
        throw InputError(at_source(printable(formula)), Problem::Value,
                         "it needs a value for each time, and all must be finite");
      FitCurve& curve = own.emplace_back(FitCurve{formula});
      for (std::size_t i = 0; i < times.size(); ++i) curve.points.emplace_back(times[i], values[i]);
    }
    Fit fit(parts_->run.history().start, own, parameters);
    for (double share = 0; share < 1; share = fit.advance()) parts_->report(share);
    const FitResult result = fit.result();
    Estimate estimate{{}, result.errors, result.rms};
    for (const NamedNumber& each : result.values) estimate.values.push_back(each.value);
    return estimate;
  });
}

}  // namespace carom
