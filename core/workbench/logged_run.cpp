#include "core/workbench/logged_run.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace carom {
namespace {

constexpr std::size_t kLoggedSnapshotBytes = 64 << 20;
constexpr std::size_t kWorkBetweenPolls = 10'000;

Player player_from(const SharedFrame& first) {
  Player player(kLoggedSnapshotBytes);
  player.follow(new_timeline({.now = first}), nullptr);
  return player;
}

SharedFrame played_to(Player& player, double time, const LoggedRun::Poll& poll) {
  while (!player.go_to(time, kWorkBetweenPolls)) poll(player.reached());
  return std::make_shared<const Frame>(player.frame());
}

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
      player_(player_from(origin_.now)),
      player_start_(first_time()),
      now_(played_to(player_, first_time(), [](double /*time*/) {})),
      warnings_(std::move(warnings)) {
  const Scene& scene = origin_.now->scene;
  log_.assign(scene.log.begin() + std::min<std::ptrdiff_t>(scene.log_done, std::ssize(scene.log)),
              scene.log.end());
  for (LogEntry& entry : log_) entry.time = std::max(entry.time, first_time());
  made_ = log_.size();
  if (!origin_.start.log.empty())
    std::erase_if(origin_.start.log.edit(), [&](const LogEntry& entry) {
      return log_.empty() ? entry.time > first_time()
                          : entry.time >= log_[0].time || !origin_.has_left_start();
    });
}

std::size_t LoggedRun::entries_before(double time) const {
  return std::ranges::lower_bound(log_, time, {}, &LogEntry::time) - log_.begin();
}

std::size_t LoggedRun::entries_until(double time) const {
  return std::ranges::upper_bound(log_, time, {}, &LogEntry::time) - log_.begin();
}

const Frame& LoggedRun::frame() {
  if (made_ == log_.size()) return *now_;
  try {
    now_ = std::make_shared<const Frame>(
        logged_frame(*unedited_, std::span(log_).subspan(entries_before(time())), warnings_));
  } catch (const InputError&) {
    log_.resize(made_);
    throw;
  }
  made_ = log_.size();
  player_ = player_from(now_);
  player_start_ = time();
  return *now_;
}

void LoggedRun::go_to(double time, const Poll& poll) {
  if (!(time >= first_time() && time <= kLatestTime))
    throw InputError(at_source("go_to"), Problem::Value,
                     fmt::format("{} is not a time from {} to 1e12", time, first_time()));
  const std::optional<Diagnostic> known = frame().warning;
  if (time == this->time()) return;
  if (time < player_start_) {
    player_ = player_from(with_log(origin_.now, log_));
    player_start_ = first_time();
  }
  now_ = played_to(player_, time, poll);
  unedited_.reset();
  if (now_->warning && now_->warning != known) warnings_.push_back(*now_->warning);
}

void LoggedRun::set(LogEntry entry, const Poll& poll) {
  entry.time = time();
  logged_value(cast(), entry.target, entry.quantity);
  if (entries_until(time()) + origin_.start.log.size() >= kMaxLogEntries)
    throw InputError(
        {}, Problem::Limit,
        fmt::format("the log is at its limit of {} entries", with_commas(kMaxLogEntries)),
        "restart the run, or set things less often");
  if (const std::size_t earlier = entries_before(time());
      !unedited_ && earlier < entries_until(time())) {
    Player again = player_from(with_log(origin_.now, std::span(log_).first(earlier)));
    unedited_ = with_log(played_to(again, time(), poll), {});
  }
  if (!unedited_) unedited_ = with_log(now_, {});
  if (log_.size() > entries_until(time())) {
    log_.resize(made_ = entries_until(time()));
    player_start_ = kNever;  // it has the entries that have gone
  }
  log_.push_back(std::move(entry));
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
