#include "core/workbench/runner.hpp"

#include <fmt/core.h>

#include <chrono>

#include "core/sim/simulation.hpp"

namespace carom {
namespace {

using Clock = std::chrono::steady_clock;

/// How long a threaded runner works before it shows what it has.
constexpr std::chrono::milliseconds kSlice{25};
constexpr std::size_t kWorkBetweenChecks = 2000;
/// The most scene time that `play` lets pile up, as a multiple of its last request.
constexpr double kMostBacklog = 4;

}  // namespace

Runner::Runner(Mode mode, SharedFrame first) : mode_(mode) {
  start_from(std::move(first));
  if (mode_ == Mode::Inline) return;
  thread_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (true) {
      wake_.wait(lock, [this] { return stopping_ || orders_.pending; });
      if (stopping_) return;
      serve(lock);
    }
  });
}

Runner::~Runner() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

SharedFrame Runner::frame() const {
  const std::scoped_lock lock(mutex_);
  return frame_;
}

bool Runner::is_busy() const {
  const std::scoped_lock lock(mutex_);
  return serving_ || orders_.pending;
}

void Runner::start_from(SharedFrame first) {
  const std::scoped_lock lock(mutex_);
  orders_ = {.first = first, .due = first->scene.time};
  frame_ = std::move(first);
}

void Runner::restyle(SharedFrame styled) {
  std::unique_lock lock(mutex_);
  const bool is_behind = serving_ || styled->scene.time != frame_->scene.time;
  frame_ = orders_.styled = std::move(styled);
  if (is_behind) dispatch(lock);
}

void Runner::run_to(double time) {
  std::unique_lock lock(mutex_);
  orders_.due = std::max(orders_.due, time);
  orders_.wished = 0;
  dispatch(lock);
}

void Runner::step(double seconds) {
  std::unique_lock lock(mutex_);
  orders_.due = std::max(orders_.due, frame_->scene.time) + seconds;
  dispatch(lock);
}

void Runner::play(double seconds) {
  std::unique_lock lock(mutex_);
  orders_.wished = std::min(orders_.wished + seconds, kMostBacklog * seconds);
  dispatch(lock);
}

void Runner::dispatch(std::unique_lock<std::mutex>& lock) {
  orders_.pending = true;
  if (mode_ == Mode::Inline)
    serve(lock);
  else
    wake_.notify_one();
}

void Runner::serve(std::unique_lock<std::mutex>& lock) {
  const Orders orders = std::exchange(orders_, {.due = orders_.due});
  if (!frame_->fault.empty()) {
    if (orders.first) orders_.first = orders.first;
    return;
  }
  serving_ = true;
  const SharedFrame shown = frame_;
  lock.unlock();
  SharedFrame frame = simulate(orders, *shown);
  lock.lock();
  serving_ = false;
  if (orders_.first || orders_.styled)
    return;  // an edit came meanwhile, so this frame is out of date
  frame_ = std::move(frame);
  orders_.pending = orders_.pending || (frame_->scene.time < orders_.due && frame_->fault.empty());
}

SharedFrame Runner::simulate(const Orders& orders, const Frame& shown) {
  try {
    return std::make_shared<const Frame>(carry_out(orders));
  } catch (const std::exception& error) {
    Frame last = shown;
    last.fault = dynamic_cast<const std::bad_alloc*>(&error) != nullptr
                     ? "there is not enough memory; use fewer objects"
                     : error.what();
    last.fault = fmt::format("at {:.6g} s: {}",
                             simulation_ ? simulation_->time() : shown.scene.time, last.fault);
    return std::make_shared<const Frame>(std::move(last));
  }
}

Frame Runner::carry_out(const Orders& orders) {
  if (orders.first) {
    simulation_.reset();
    simulation_ = std::make_unique<Simulation>(*orders.first);
    clock_ = orders.first->scene.time;
  }
  if (orders.styled) simulation_->restyle(orders.styled->scene);
  const double target = std::max(clock_, orders.due) + orders.wished;
  const Clock::time_point deadline =
      mode_ == Mode::Inline ? Clock::time_point::max() : Clock::now() + kSlice;
  bool reached = false;
  do reached = simulation_->advance(target, kWorkBetweenChecks);
  while (!reached && Clock::now() < deadline);
  clock_ = reached ? target : std::max(clock_, simulation_->time());
  return simulation_->sample(clock_);
}

}  // namespace carom
