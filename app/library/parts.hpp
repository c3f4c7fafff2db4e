#pragma once

// What the files that define Run share.

#include <map>

#include "app/library/include/carom/carom.hpp"
#include "core/io/platform.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/workbench/logged_run.hpp"

namespace carom {

struct Run::Parts {
  LoggedRun run;
  std::function<void(double share)> watcher;
  double last_report = 0;             ///< by `steady_seconds`
  std::vector<std::string> messages;  ///< of the warnings
  std::map<std::string, Observable> formulas;

  void report(double share) {
    constexpr double kReportInterval = 0.05;  // s
    if (!watcher || steady_seconds() < last_report + kReportInterval) return;
    watcher(share);
    last_report = steady_seconds();
  }

  /// For a call that goes from one time to another.
  LoggedRun::Poll poll(double from, double to) {
    return [this, from, to](double time) {
      report(to > from ? std::clamp((time - from) / (to - from), 0.0, 1.0) : 0);
    };
  }
};

/// Gives the caller an InputError as the type that the public header has for it.
template <class Work>
auto publicly(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Run::BadInput(error.what());
  }
}

inline Run::Vector plain(const Vec3& v) {
  return {v.x, v.y, v.z};
}

/// Its name, or else "#" and its id. A wall has neither.
std::string public_name(const Scene& scene, ObjectRef id);

/// Throws InputError unless it is from 0 to 1e12.
void check_seconds(double seconds, const char* call);
/// A sum of times, without the dust that it has if it should be a whole number of nanoseconds.
double time_after(double time, double seconds);

}  // namespace carom
