#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>

namespace carom {

/// Calls work(chunk) for each chunk below `count`, on any threads and in any order. So that results
/// do not depend on the threads, cut work into chunks by its size alone, and add up in their order.
void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work);

/// Calls work(i) for each i below `count`, on any threads.
template <class Work>
void for_each_in_parallel(std::size_t count, const Work& work) {
  constexpr std::size_t kChunk = 256;
  parallel_for((count + kChunk - 1) / kChunk, [&](std::size_t chunk) {
    for (std::size_t i = chunk * kChunk; i < std::min(count, (chunk + 1) * kChunk); ++i)
      work(static_cast<std::uint32_t>(i));
  });
}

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
