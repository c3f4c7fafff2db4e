#include "core/workbench/runner.hpp"

#include <fmt/format.h>

#include "core/io/platform.hpp"
#include "core/workbench/player.hpp"

namespace carom {
namespace {

/// How long a runner works before it shows what it has, in seconds. One with a thread of its own
/// goes on until the window is likely to ask again, so that slow frames do not leave it idle.
constexpr Interval kSlice{0.025, 0.15};
constexpr std::size_t kWorkBetweenChecks = 2000;
/// The most scene time that `play` lets pile up, as a multiple of its last request.
constexpr double kMaxBacklog = 4;
/// How far to look for the next impact.
constexpr double kSearchSeconds = 600;
constexpr std::size_t kSearchWork = 2'000'000;
/// The same, where the window waits for it.
constexpr std::size_t kSlicedSearchWork = 200'000;
/// A jump is traced at about the rate that frames are shown, within these bounds.
constexpr double kTraceRate = 60;          // 1/s
constexpr double kShortestTraced = 0.025;  // s
constexpr std::size_t kMaxTraced = 240;
constexpr std::size_t kMaxTracedBytes = std::size_t{32} << 20U;

}  // namespace

Runner::Runner(const Settings& settings, const Timeline& timeline, SharedFrame first)
    : mode_(settings.mode),
      traces_(settings.traces),
      on_progress_(settings.on_progress),
      player_(std::make_unique<Player>(settings.snapshot_bytes)) {
  start_from(timeline, std::move(first));
  if (mode_ != Mode::Threaded) return;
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

double Runner::solver_seconds() const {
  const std::scoped_lock lock(mutex_);
  return solver_seconds_;
}

bool Runner::take_turn() {
  std::unique_lock lock(mutex_);
  if (mode_ != Mode::Sliced || !orders_.pending) return false;
  serve(lock);
  return true;
}

void Runner::start_from(const Timeline& timeline, SharedFrame first) {
  const std::scoped_lock lock(mutex_);
  orders_ = {timeline, first, orders_.styled ? first : nullptr, first->scene.time};
  frame_ = std::move(first);
  is_overtaken_ = true;
  passed_.clear();
}

void Runner::return_to(const Timeline& timeline, SharedFrame frame) {
  const std::scoped_lock lock(mutex_);
  orders_ = {timeline, nullptr, frame, frame->scene.time};
  frame_ = std::move(frame);
  is_overtaken_ = true;
  passed_.clear();
}

void Runner::restyle(SharedFrame styled) {
  std::unique_lock lock(mutex_);
  const bool is_behind = serving_ || styled->scene.time != frame_->scene.time;
  frame_ = orders_.styled = std::move(styled);
  if (is_behind) dispatch(lock);
}

void Runner::trace_after(double time) {
  const std::scoped_lock lock(mutex_);
  if (traces_) orders_.traced_after = time;
}

std::vector<SharedFrame> Runner::take_passed() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(passed_, {});
}

void Runner::seek(double time) {
  std::unique_lock lock(mutex_);
  orders_.due = time;
  orders_.is_sought = true;
  orders_.wished = 0;
  orders_.impacts = 0;
  dispatch(lock);
}

void Runner::step(double seconds) {
  std::unique_lock lock(mutex_);
  orders_.due += seconds;
  dispatch(lock);
}

void Runner::play(double seconds) {
  std::unique_lock lock(mutex_);
  orders_.wished = std::min(orders_.wished + seconds, kMaxBacklog * seconds);
  const double now = steady_seconds();
  if (mode_ == Mode::Threaded) orders_.slice = now - std::exchange(last_play_, now);
  dispatch(lock);
}

void Runner::step_to_impact() {
  std::unique_lock lock(mutex_);
  ++orders_.impacts;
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
  const SharedFrame shown = frame_;
  if (shown->fault && orders_.due >= shown->scene.time) {
    orders_ = {orders_.timeline, orders_.first, orders_.styled, shown->scene.time};
    return;
  }
  const Orders orders =
      std::exchange(orders_, {.due = orders_.due, .traced_after = orders_.traced_after});
  serving_ = true;
  is_overtaken_ = false;
  lock.unlock();
  const double began = steady_seconds();
  SharedFrame frame = simulate(orders, *shown);
  lock.lock();
  solver_seconds_ += steady_seconds() - began;
  serving_ = false;
  const std::vector<SharedFrame> traced = std::exchange(traced_, {});
  if (is_overtaken_) return;
  passed_.insert(passed_.end(), traced.begin(), traced.end());
  const bool is_there = frame && (frame->scene.time >= orders.due || frame->fault);
  if (is_there && !orders_.is_sought) orders_.due = frame->scene.time + (orders_.due - orders.due);
  orders_.pending = orders_.pending || !is_there;
  if (!is_there) orders_.impacts += orders.impacts;
  if (frame && !orders_.styled) frame_ = std::move(frame);
}

SharedFrame Runner::simulate(const Orders& orders, const Frame& shown) {
  try {
    return carry_out(orders, shown);
  } catch (const std::exception& error) {
    Frame last = shown;
    last.fault = diagnostic_of(error);
    return std::make_shared<const Frame>(std::move(last));
  }
}

double Runner::deadline_for(const Orders& orders) const {
  return mode_ == Mode::Inline
             ? kNever
             : steady_seconds() + std::clamp(orders.slice, kSlice.low, kSlice.high);
}

/// Returns false if the wall clock reached the deadline first.
bool Runner::go_to(double time, double deadline) {
  while (!player_->go_to(time, kWorkBetweenChecks)) {
    if (on_progress_) on_progress_(player_->reached());
    if (steady_seconds() > deadline) return false;
  }
  return true;
}

/// Goes most of the way along a jump, keeping frames. Returns false as `go_to` does.
bool Runner::trace(Interval jump, const Scene& scene, double deadline) {
  if (!(jump.high - jump.low > kShortestTraced)) return true;
  const double count =
      std::min(std::ceil((jump.high - jump.low) * kTraceRate),
               static_cast<double>(std::min(kMaxTraced, kMaxTracedBytes / bytes_of(scene))));
  for (int i = 1; i < count; ++i) {
    if (!go_to(glm::mix(jump.low, jump.high, i / count), deadline)) return false;
    traced_.push_back(std::make_shared<const Frame>(player_->frame()));
    if (steady_seconds() > deadline) return false;
  }
  return true;
}

SharedFrame Runner::carry_out(const Orders& orders, const Frame& shown) {
  if (orders.timeline) player_->follow(orders.timeline, orders.first);
  if (orders.styled) player_->restyle(orders.styled);
  const double deadline = deadline_for(orders);
  // While it plays, the frames in between are worth their cost only if something shows them.
  const bool shows_past = !shown.scene.graphs.empty() || shown.scene.look.trails;
  const bool is_there = trace({std::max(shown.scene.time, orders.traced_after),
                               orders.due + (shows_past ? orders.wished : 0)},
                              shown.scene, deadline) &&
                        go_to(orders.due + orders.wished, deadline);
  if (!is_there && (player_->pause() < std::min(orders.due, shown.scene.time) ||
                    !player_->go_to(player_->time(), 0)))
    return nullptr;
  std::optional<double> next = 0;
  for (int i = 0; is_there && i < orders.impacts; ++i) {
    next = player_->next_impact(kSearchSeconds,
                                mode_ == Mode::Sliced ? kSlicedSearchWork : kSearchWork);
    if (!next) break;
    trace({std::max(player_->time(), orders.traced_after), *next}, shown.scene, kNever);
    go_to(*next, kNever);
  }
  Frame frame = player_->frame();
  if (!next) frame.warning = Diagnostic{.cause = "No collision is near, so time has not moved."};
  return std::make_shared<const Frame>(std::move(frame));
}

}  // namespace carom
