#pragma once

// What a run has gathered since its start. A saved moment carries it, so that a resumed run reports
// what an unbroken one does.

#include <cstdint>
#include <optional>

#include "core/base/vec.hpp"
#include "core/reflect/values.hpp"

namespace carom {

/// How far one of a scene's measures has got.
struct MeasureState {
  std::optional<double> value;
  double sum = 0;     ///< a mean's integral, or the time of a period's first crossing
  double weight = 0;  ///< the mean's seconds, or the count of crossings

  // The rest is a period's. A lobe is the part of a signal between two crossings of 0.
  std::optional<double> crossed_at;  ///< the last crossing, until it proves to be a real one
  SharedList<Vec2> crossings;        ///< the latest counted, each with `height` as it was then
  double lobe = 0;                   ///< the present lobe's extreme so far, with its sign
  double height = 0;                 ///< of the last lobe that was not small
  int small_lobes = 0;               ///< since that one
  bool has_ripples = false;          ///< whether small lobes have come between tall ones
};

struct SavedMeasure : MeasureState {
  std::string name;
  UnknownFields unknown;
};

struct SavedImpactCount {
  std::string name;
  std::int64_t count = 0;
  UnknownFields unknown;
};

struct SavedProgress {
  double dissipated = 0;
  double input = 0;
  double error = 0;
  std::int64_t pair_impacts = 0;
  std::int64_t wall_impacts = 0;
  std::int64_t heap_steps = 0;
  SharedList<SavedImpactCount> impacts;
  SharedList<SavedMeasure> measures;
  UnknownFields unknown;
};

}  // namespace carom
