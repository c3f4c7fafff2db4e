// Sampling every object at even times. A second thread works out and stores each batch of samples
// while the solver goes on with the next.

#include <fmt/format.h>

#include <future>
#include <unordered_map>

#include "app/library/parts.hpp"
#include "core/base/words.hpp"
#include "core/export/recording.hpp"

namespace carom {
namespace {

constexpr std::size_t kStateNumbers = 12;
constexpr double kMostSampledNumbers = 5e8;
/// A batch has about so many states. That hides the cost of starting a thread.
constexpr std::size_t kBatchStates = 25'000;

struct Sample {
  double time = 0;
  ObjectMotions motions;
};

/// Gives each object a column when it is first seen.
class SampleTable {
 public:
  SampleTable(std::size_t times, std::size_t objects) : times_(times) {
    check_size(std::max<std::size_t>(objects, 1));
    samples_.states.reserve(objects * times * kStateNumbers);
  }

  void add(const Sample& sample) {
    find_columns(sample.motions);
    samples_.times.push_back(sample.time);
    row_.assign(samples_.objects.size() * kStateNumbers, std::nan(""));
    const std::vector<StateReader::State>& states = reader_.read(sample.motions);
    for (const auto& [object, column] : columns_) {
      double* next = &row_[column * kStateNumbers];
      const auto& [position, velocity, rotation, spin] = states[object];
      for (const Vec3* vector : {&position, &velocity, &rotation, &spin})
        for (int axis = 0; axis < 3; ++axis) *next++ = (*vector)[axis];
    }
    samples_.states.insert(samples_.states.end(), row_.begin(), row_.end());
    widths_.push_back(row_.size());
  }

  /// Widens the rows from before the last object came.
  Run::Samples finish() && {
    std::vector<double>& states = samples_.states;
    std::size_t end = states.size();
    states.resize(widths_.size() * row_.size());
    for (std::size_t row = widths_.size(); end < row * row_.size();) {
      double* first = states.data() + --row * row_.size();
      const double* last = states.data() + end;
      end -= widths_[row];
      if (first != states.data() + end)
        std::copy_backward(last - widths_[row], last, first + widths_[row]);
      std::fill(first + widths_[row], first + row_.size(), std::nan(""));
    }
    return std::move(samples_);
  }

 private:
  void check_size(std::size_t objects) const {
    if (static_cast<double>(objects) * static_cast<double>(times_) * kStateNumbers >
        kMostSampledNumbers)
      throw InputError({}, Problem::Limit,
                       fmt::format("{} of {} are past the limit of 4 GB", counted(times_, "sample"),
                                   counted(objects, "object")),
                       "sample less often");
  }

  /// Scenes share a list until one of them changes it, so most samples have the last one's.
  void find_columns(const ObjectMotions& motions) {
    if (motions.balls.begin() == cast_.balls.begin() &&
        motions.bodies.begin() == cast_.bodies.begin())
      return;
    std::tie(cast_.balls, cast_.bodies) = std::tie(motions.balls, motions.bodies);
    columns_.clear();
    for (std::size_t i = 0; i < object_count(cast_); ++i) {
      if (!is_present(cast_, i)) continue;
      const ObjectRef id = object_at(cast_, i).id;
      const auto [found, is_new] = column_of_.try_emplace(id, column_of_.size());
      if (is_new) samples_.objects.push_back(public_name(cast_, id));
      columns_.emplace_back(i, found->second);
    }
    check_size(column_of_.size());
  }

  std::size_t times_;
  Run::Samples samples_;
  StateReader reader_;
  Scene cast_;  ///< has only the objects of the last sample
  std::unordered_map<ObjectRef, std::size_t> column_of_;
  std::vector<std::pair<std::size_t, std::size_t>> columns_;  ///< of each object that is there now
  std::vector<double> row_;
  std::vector<std::size_t> widths_;  ///< of each row, as it was added
};

}  // namespace

Run::Samples Run::sample(double seconds, double every) {
  return publicly([&] {
    check_seconds(seconds, "the run's length");
    if (!(every > 0))
      throw InputError(at_source("every"), Problem::Value, fmt::format("{} is not above 0", every));
    const Sampling sampling(seconds, std::min(every, 1e12));
    const std::size_t objects = object_count(parts_->run.frame().scene);
    SampleTable table(sampling.count(), objects);
    LoggedRun run = parts_->run;
    const LoggedRun::Poll poll = parts_->poll(time(), time() + seconds);
    std::vector<Sample> taking;
    std::vector<Sample> storing;
    std::future<void> stored;  // waits when it is destroyed, so it comes after all that it uses
    for (std::uint64_t taken = 0; taken < sampling.count();) {
      const std::size_t batch = 1 + kBatchStates / (1 + object_count(run.cast()));
      taking.resize(std::min<std::uint64_t>(batch, sampling.count() - taken));
      for (Sample& sample : taking) {
        run.go_to(sample.time = time_after(time(), sampling.time_of(taken++)), poll);
        run.sample(sample.motions);
        poll(run.time());
      }
      if (stored.valid()) stored.get();
      storing.swap(taking);
      stored =
          std::async(taken < sampling.count() ? std::launch::async : std::launch::deferred, [&] {
            for (const Sample& sample : storing) table.add(sample);
          });
    }
    stored.get();
    parts_->run = std::move(run);
    return std::move(table).finish();
  });
}

}  // namespace carom
