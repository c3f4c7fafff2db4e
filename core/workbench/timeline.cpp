#include "core/workbench/timeline.hpp"

namespace carom {

Segment::Segment(Timeline before, const Draft& draft, Replay replay, std::string name)
    : previous(std::move(before)),
      time(draft.now->scene.time),
      begin(std::move(replay)),
      label(std::move(name)),
      start(draft.start) {}

// A long drag makes a chain that is too deep to free by recursion.
Segment::~Segment() {
  while (previous.use_count() == 1) previous = std::exchange(previous->previous, nullptr);
}

Timeline new_timeline(const Draft& draft) {
  return std::make_shared<const Segment>(
      nullptr, draft, [first = draft.now](const SharedFrame& /*before*/) { return first; }, "");
}

Timeline branched(const Timeline& timeline, const Draft& before, const Change& change,
                  const Draft& after) {
  const Timeline kept = timeline_until(timeline, before.now->scene.time);
  if (!kept->previous && kept->time == after.now->scene.time) return new_timeline(after);
  if (change.continues &&
      kept->time == after.now->scene.time)  // a drag at one moment is worth one frame
    return std::make_shared<const Segment>(
        kept->previous, after, [first = after.now](const SharedFrame& /*before*/) { return first; },
        change.label);
  const auto replay = [start = before.start, change](const SharedFrame& frame) {
    Warnings seen_already;
    return changed({start, start, frame}, change, seen_already).now;
  };
  return std::make_shared<const Segment>(kept, after, replay, change.label);
}

Timeline timeline_until(Timeline timeline, double time) {
  while (timeline->previous && timeline->time > time) timeline = timeline->previous;
  return timeline;
}

std::vector<Timeline> segments_of(Timeline timeline) {
  std::vector<Timeline> all;
  for (; timeline; timeline = timeline->previous) all.push_back(timeline);
  std::ranges::reverse(all);
  return all;
}

double parting_time(const Timeline& a, const Timeline& b) {
  const std::vector<Timeline> ours = segments_of(a);
  const std::vector<Timeline> theirs = segments_of(b);
  const auto [our, their] = std::ranges::mismatch(ours, theirs);
  if (our == ours.begin()) return -kInfinity;
  return std::min(our == ours.end() ? kNever : (*our)->time,
                  their == theirs.end() ? kNever : (*their)->time);
}

}  // namespace carom
