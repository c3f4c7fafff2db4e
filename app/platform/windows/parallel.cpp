// OpenMP, because oneTBB cannot be linked into one file.

#include "core/base/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>

namespace carom {

namespace {

/// OpenMP's own setting holds only for the thread that made it.
std::atomic<int>& thread_limit() {
  static std::atomic<int> limit = omp_get_num_procs();
  return limit;
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work) {
  if (count == 1) return work(0);
  std::exception_ptr failure;  // none may leave the loop
#pragma omp parallel for schedule(static) num_threads(thread_limit().load())
  for (std::size_t chunk = 0; chunk < count; ++chunk) {
    try {
      work(chunk);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

struct ThreadLimit::Control {
  int old_limit = thread_limit();
};

ThreadLimit::ThreadLimit(int threads) : control_(std::make_unique<Control>()) {
  thread_limit() = std::min(threads, omp_get_num_procs());
}

ThreadLimit::~ThreadLimit() {
  thread_limit() = control_->old_limit;
}

}  // namespace carom
