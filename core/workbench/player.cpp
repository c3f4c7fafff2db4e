#include "core/workbench/player.hpp"

#include <fmt/format.h>

#include <cassert>
#include <tuple>

namespace carom {
namespace {

/// A snapshot is taken after this much work at least, in microseconds, and after enough that
/// copying is a small part of the whole.
constexpr std::uint64_t kMinWorkBetweenSnapshots = 10'000;
constexpr std::uint64_t kBytesCopiedPerWork = 100;
constexpr std::size_t kMaxSnapshots = 1000;

}  // namespace

void Player::follow(const Timeline& timeline, const SharedFrame& first) {
  std::vector<Timeline> segments = segments_of(timeline);
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(segments, segments_).in1 - segments.begin());
  segments_ = std::move(segments);
  std::erase_if(snapshots_, [&](const Snapshot& snapshot) {
    return snapshot.segment >= shared || snapshot.segment < segment_at(snapshot.time);
  });
  if (segment_ >= shared || !is_paused_ || clock_ > end_of_segment()) simulation_.reset();
  if (!first) return;
  begin_segment(segments_.size() - 1, first);
  if (looks_) looks_ = first;
  if (segment_ > 0) keep_snapshot();
}

void Player::restyle(const SharedFrame& styled) {
  looks_ = styled;
  if (simulation_) simulation_->restyle(styled->scene);
}

std::size_t Player::segment_at(double time) const {
  const auto after = std::ranges::upper_bound(segments_, time, {}, &Segment::time);
  return after == segments_.begin() ? 0 : after - segments_.begin() - 1;
}

void Player::begin_segment(std::size_t segment, const SharedFrame& first) {
  simulation_.emplace(*first);
  segment_ = segment;
  clock_ = first->scene.time;
  is_paused_ = true;
  work_ += simulation_->bytes() / kBytesCopiedPerWork;
}

void Player::rewind_toward(double time) {
  const auto after = std::ranges::upper_bound(snapshots_, time, {}, &Snapshot::time);
  const Snapshot* best = after == snapshots_.begin() ? nullptr : &*(after - 1);
  const bool is_usable =
      simulation_ && clock_ <= time && (is_paused_ || goal_ <= time || simulation_->time() < time);
  if (is_usable &&
      (best == nullptr || std::tie(best->segment, best->time) <= std::tie(segment_, clock_)))
    return;
  if (best == nullptr) {
    begin_segment(0, segments_[0]->begin(nullptr));
  } else {
    simulation_ = *best->simulation;
    segment_ = best->segment;
    clock_ = best->time;
    is_paused_ = true;
  }
  work_ = 0;
  if (looks_) simulation_->restyle(looks_->scene);
}

bool Player::go_to(double time, std::size_t work) {
  rewind_toward(time);
  const double until = goal_ = std::min(time, end_of_segment());
  const std::uint64_t before = simulation_->work();
  try {
    is_paused_ = simulation_->advance(until, work);
  } catch (const RunError& error) {
    const double reached =
        std::exchange(simulation_, std::nullopt)->time();  // it is left half done
    throw RunError(error.diagnostic().within(fmt::format("at {:.6g} s", reached)));
  } catch (...) {
    simulation_.reset();
    throw;
  }
  work_ += simulation_->work() - before;
  if (is_paused_) clock_ = until;
  const bool meets_edit = is_paused_ && until == end_of_segment();
  if (meets_edit) {
    begin_segment(segment_ + 1,
                  segments_[segment_ + 1]->begin(std::make_shared<const Frame>(frame())));
    if (looks_) simulation_->restyle(looks_->scene);
  }
  const std::size_t bytes = simulation_->bytes();
  if (work_ > kMinWorkBetweenSnapshots + bytes / kBytesCopiedPerWork && bytes <= budget_) {
    if (!is_paused_) pause();
    keep_snapshot();
  }
  return is_paused_ && !meets_edit && clock_ == time;
}

void Player::apply_entries(std::span<const LogEntry> entries, Warnings& warnings) {
  assert(is_paused_);
  const std::uint64_t before = simulation_->work();
  simulation_->apply_entries(clock_, entries, warnings);
  work_ += simulation_->work() - before;
  clock_ = goal_ = std::nextafter(clock_, kNever);
  is_paused_ = false;
}

void Player::forget_after(double time) {
  while (!snapshots_.empty() && snapshots_.back().time > time) snapshots_.pop_back();
  if (!is_paused_ || clock_ > time) simulation_.reset();
}

// Scene time is the solver's plus an origin, so the next number up surely covers what is committed.
double Player::pause() {
  if (is_paused_) return clock_;
  clock_ = std::clamp(std::nextafter(simulation_->time(), kNever), clock_, goal_);
  is_paused_ = simulation_->advance(clock_);
  return clock_;
}

/// To make room, drops the snapshot whose loss leaves the least to replay.
void Player::keep_snapshot() {
  if (simulation_->bytes() > budget_) return;
  const auto place = std::ranges::upper_bound(
      snapshots_, std::pair(segment_, clock_), {},
      [](const Snapshot& each) { return std::pair(each.segment, each.time); });
  if (place != snapshots_.end()) place->work -= std::min(place->work, work_);
  snapshots_.insert(place, {segment_, clock_, std::exchange(work_, 0),
                            std::make_shared<const Simulation>(*simulation_)});
  while (snapshots_.size() > 1 &&
         (snapshots_.size() > kMaxSnapshots || snapshot_bytes() > budget_)) {
    std::size_t least = 0;
    const auto gap = [&](std::size_t i) { return snapshots_[i].work + snapshots_[i + 1].work; };
    for (std::size_t i = 1; i + 1 < snapshots_.size(); ++i)
      if (gap(i) < gap(least)) least = i;
    snapshots_[least + 1].work = gap(least);
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(least));
  }
}

std::size_t Player::snapshot_bytes() const {
  std::size_t bytes = 0;
  for (const Snapshot& snapshot : snapshots_) bytes += snapshot.simulation->bytes();
  return bytes;
}

std::optional<double> Player::next_impact(double seconds, std::size_t work) const {
  Simulation probe = *simulation_;
  const double limit = std::min(clock_ + seconds, end_of_segment());
  for (bool is_over = false; probe.work() - simulation_->work() < work;
       is_over = probe.advance(limit, 1)) {
    if (const std::optional<double> time = probe.impact_after(clock_))
      return std::min(*time, limit);
    if (is_over) return limit == end_of_segment() ? std::optional(limit) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace carom
