#pragma once

#include <functional>
#include <memory>

namespace carom {

/// Calls work(chunk) for each chunk below `count`, on any threads and in any order. So that results
/// do not depend on the threads, cut work into chunks by its size alone, and add up in their order.
void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work);

/// While this lives, `parallel_for` uses at most that many threads.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();

 private:
  struct Control;
  std::unique_ptr<Control> control_;
};

}  // namespace carom
