#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "core/scene/parameters.hpp"
#include "core/sim/analysis/sample_plan.hpp"

namespace carom {

inline constexpr std::size_t kMaxSweepRuns = 100'000;

class Sampler;

struct SweepAxis {
  std::string parameter;
  std::vector<double> values;

  /// Both ends are included, so the last step may be short. Throws InputError.
  static SweepAxis in_steps(std::string parameter, const Interval& range, double step);
};

/// What one run gave.
struct SweepRow {
  bool is_done = false;
  std::vector<std::optional<double>> measures;
  std::string failure;                       ///< why it gave nothing
  std::string warning;                       ///< the first, of loading the scene or of running it
  std::vector<std::vector<double>> samples;  ///< of each formula of the plan
};

/// Runs of one start, for every combination of some parameters' values. Any thread may ask how far
/// it has got, or cancel it.
class Sweep {
 public:
  /// With a plan it takes samples in place of the measures. With no axes it is one run. Throws
  /// InputError.
  Sweep(Scene start, std::vector<SweepAxis> axes, double seconds, SamplePlan plan = {});

  /// On all cores. `poll` is called now and then, from any of them, and may cancel.
  void run(const std::function<void()>& poll = {});
  /// Does a few milliseconds of it on this thread, in place of `run`.
  void run_a_little();
  void cancel() { is_cancelled_ = true; }

  const Scene& start() const { return start_; }
  const std::vector<SweepAxis>& axes() const { return axes_; }
  /// The last axis changes fastest.
  Constants values_of(std::size_t run) const;
  std::size_t size() const { return rows_.size(); }
  std::size_t done() const { return done_; }
  bool is_cancelled() const { return is_cancelled_; }
  std::vector<SweepRow> rows() const;
  /// Calls `read` on each row in turn, without copying it.
  void for_each_row(const std::function<void(std::size_t run, const SweepRow&)>& read) const;
  /// Why a row has no value for a measure; empty if it has one.
  std::string reason_for_gap(const SweepRow& row, std::size_t measure) const;

 private:
  /// A run that is under way.
  struct Trial {
    std::size_t run = 0;
    std::shared_ptr<Sampler> sampler;
    Warnings warnings;
  };

  /// Works on it a little. Returns whether it is over, and its row filled in.
  bool advance(Trial& trial);

  Scene start_;
  std::vector<SweepAxis> axes_;
  double seconds_;
  SamplePlan plan_;
  mutable std::mutex mutex_;  ///< guards the rows' contents
  std::vector<SweepRow> rows_;
  Trial trial_;  ///< of `run_a_little`
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace carom
