#include "core/base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

namespace carom {

void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work) {
  if (count == 1) return work(0);
  tbb::parallel_for(std::size_t{0}, count, work, tbb::static_partitioner());
}

struct ThreadLimit::Control : tbb::global_control {
  using global_control::global_control;
};

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_unique<Control>(tbb::global_control::max_allowed_parallelism, threads)) {}
ThreadLimit::~ThreadLimit() = default;

}  // namespace carom
