// OpenMP, because oneTBB cannot be linked into one file.

#include "core/base/parallel.hpp"

#include <omp.h>

#include <exception>

namespace carom {

void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work) {
  if (count == 1) return work(0);
  std::exception_ptr failure;  // none may leave the loop
#pragma omp parallel for schedule(static)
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
  int old_limit = omp_get_max_threads();
};

ThreadLimit::ThreadLimit(int threads) : control_(std::make_unique<Control>()) {
  omp_set_num_threads(std::min(threads, omp_get_num_procs()));
}

ThreadLimit::~ThreadLimit() {
  omp_set_num_threads(control_->old_limit);
}

}  // namespace carom
