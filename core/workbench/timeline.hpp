#pragma once

#include <functional>

#include "core/workbench/draft.hpp"

namespace carom {

/// A segment of a run between two edits. The last one stands for the whole timeline.
struct Segment {
  using Replay = std::function<SharedFrame(const SharedFrame& before)>;

  Segment(std::shared_ptr<const Segment> before, const Draft& draft, Replay replay,
          std::string name);
  ~Segment();
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;

  mutable std::shared_ptr<const Segment> previous;  ///< changed only by a destructor
  double time = 0;                                  ///< that it begins at
  /// Its first frame, from the last one of the segment before. The first segment needs none.
  Replay begin;
  std::string label;  ///< of the edit
  Scene start;        ///< the document's, while this segment lasted
};

using Timeline = std::shared_ptr<const Segment>;

/// A timeline that begins at the draft's present moment.
Timeline new_timeline(const Draft& draft);
/// Goes on from the draft's present moment with a change, which gave `after`.
Timeline branched(const Timeline& timeline, const Draft& before, const Change& change,
                  const Draft& after);
/// The timeline without the edits that come after `time`.
Timeline timeline_until(Timeline timeline, double time);
/// From the first to the last.
std::vector<Timeline> segments_of(Timeline timeline);

/// The first moment at which two timelines may differ.
double parting_time(const Timeline& a, const Timeline& b);

}  // namespace carom
