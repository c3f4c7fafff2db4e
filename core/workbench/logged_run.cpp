#include "core/workbench/logged_run.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace carom {
namespace {

constexpr std::size_t kLoggedSnapshotBytes = 64 << 20;
constexpr std::size_t kWorkBetweenPolls = 10'000;

SharedFrame with_log(const SharedFrame& frame, std::span<const LogEntry> log) {
  if (log.empty() && frame->scene.log.empty()) return frame;
  Frame copy = *frame;
  copy.scene.log.edit().assign(log.begin(), log.end());
  copy.scene.log_done = 0;
  return std::make_shared<const Frame>(std::move(copy));
}

}  // namespace

// A saved moment's start keeps the entries that led up to it.
LoggedRun::LoggedRun(Draft origin, Warnings warnings)
    : origin_(std::move(origin)),
      time_(first_time()),
      player_(kLoggedSnapshotBytes),
      told_(origin_.now->warning),
      warnings_(std::move(warnings)) {
  const Scene& scene = origin_.now->scene;
  log_.assign(scene.log.begin() + std::min<std::ptrdiff_t>(scene.log_done, std::ssize(scene.log)),
              scene.log.end());
  for (LogEntry& entry : log_) entry.time = std::max(entry.time, first_time());
  checked_ = log_.size();
  player_.follow(new_timeline({.now = with_log(origin_.now, {})}), nullptr);
  if (!origin_.start.log.empty())
    std::erase_if(origin_.start.log.edit(), [&](const LogEntry& entry) {
      return log_.empty() ? entry.time > first_time()
                          : entry.time >= log_[0].time || !origin_.has_left_start();
    });
  frame();
}

std::size_t LoggedRun::entries_before(double time) const {
  return std::ranges::lower_bound(log_, time, {}, &LogEntry::time) - log_.begin();
}

std::size_t LoggedRun::entries_until(double time) const {
  return std::ranges::upper_bound(log_, time, {}, &LogEntry::time) - log_.begin();
}

std::span<const LogEntry> LoggedRun::entries_at(double time) const {
  return std::span(log_).first(entries_until(time)).subspan(entries_before(time));
}

/// Calls `apply(entries, warnings)` for one moment's entries. Those that were tried before have had
/// their warnings, and a fault of theirs is the run's.
template <class Apply>
void LoggedRun::apply_checked(double time, const Apply& apply) {
  const bool is_new = checked_ < log_.size() && time == time_;
  Warnings told_before;
  try {
    apply(entries_at(time), is_new ? warnings_ : told_before);
  } catch (const InputError& error) {
    if (!is_new) throw RunError(error.diagnostic());
    log_.resize(checked_);
    throw;
  }
  if (is_new) checked_ = log_.size();
}

/// Leaves the player at a time, with that time's own entries not yet made.
void LoggedRun::play_to(double time, const Poll& poll) {
  const auto play_through = [&](double end) {
    while (!player_.go_to(end, kWorkBetweenPolls)) poll(player_.reached());
  };
  player_.rewind_toward(time);
  for (std::size_t next = entries_before(player_.time());
       next < log_.size() && log_[next].time < time; next = entries_before(player_.time())) {
    if (player_.time() < log_[next].time) poll(player_.reached());
    play_through(log_[next].time);
    apply_checked(log_[next].time, [&](std::span<const LogEntry> entries, Warnings& warnings) {
      player_.apply_entries(entries, warnings);
    });
  }
  play_through(time);
}

const Simulation& LoggedRun::unedited() {
  play_to(time_, [](double /*time*/) {});
  return player_.simulation();
}

const Frame& LoggedRun::frame() {
  if (now_) return *now_;
  if (entries_at(time_).empty())
    return *(now_ = std::make_shared<const Frame>(unedited().sample(time_)));
  Simulation edited = unedited();
  apply_checked(time_, [&](std::span<const LogEntry> entries, Warnings& warnings) {
    edited.apply_entries(time_, entries, warnings);
  });
  return *(now_ = std::make_shared<const Frame>(edited.sample(time_)));
}

void LoggedRun::sample(ObjectMotions& motions) {
  if (now_ || !entries_at(time_).empty())
    motions.reset(frame().scene);
  else
    unedited().sample(time_, motions);
}

void LoggedRun::go_to(double time, const Poll& poll) {
  if (!(time >= first_time() && time <= kLatestTime))
    throw InputError(at_source("go_to"), Problem::Value,
                     fmt::format("{} is not a time from {} to 1e12", time, first_time()));
  if (checked_ < log_.size() && time <= time_) frame();
  if (time == time_) return;
  play_to(time, poll);
  time_ = time;
  now_.reset();
  if (const std::optional<Diagnostic>& warning = player_.simulation().warning();
      warning != told_ && (told_ = warning))
    warnings_.push_back(*warning);
}

void LoggedRun::set(LogEntry entry) {
  entry.time = time_;
  logged_value(cast(), entry.target, entry.quantity);
  const std::size_t kept = entries_until(time_);
  if (kept + origin_.start.log.size() >= kMaxLogEntries)
    throw InputError(
        {}, Problem::Limit,
        fmt::format("the log is at its limit of {} entries", with_commas(kMaxLogEntries)),
        "restart the run, or set things less often");
  player_.forget_after(time_);
  log_.resize(kept);
  checked_ = std::min(checked_, kept);
  log_.push_back(std::move(entry));
  now_.reset();
}

Draft LoggedRun::history() const {
  Draft draft = origin_;
  draft.now = with_log(origin_.now, log_);
  draft.start.log.edit().insert(draft.start.log.edit().end(), log_.begin(), log_.end());
  draft.opening.log = draft.start.log;
  return draft;
}

Draft LoggedRun::present() {
  frame();
  Draft draft = history();
  draft.now = with_log(now_, std::span(log_).subspan(entries_until(time())));
  return draft;
}

}  // namespace carom
