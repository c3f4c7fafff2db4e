// Calls that take a long part of a run, or many runs.

#include <fmt/format.h>

#include <chrono>
#include <future>

#include "app/library/parts.hpp"
#include "core/base/words.hpp"
#include "core/sim/analysis/fit.hpp"
#include "core/sim/analysis/sweep.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostImpacts = 1'000'000;

}  // namespace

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
