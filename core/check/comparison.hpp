#pragma once

#include "core/check/finding.hpp"
#include "core/check/states.hpp"
#include "core/check/submission.hpp"
#include "core/view/artist.hpp"

namespace carom {

/// Where another program first goes wrong.
struct Difference {
  double time = 0;
  std::size_t sample = 0;
  ObjectRef object = kNoObject;
  std::size_t line = 0;
  KinematicState expected;
  KinematicState found;
  std::string what;     ///< "is 0.02 m from its place"
  std::string event;    ///< the one just before
  std::string mistake;  ///< empty if no usual one fits
};

struct Judgement {
  Verdict verdict = Verdict::Pass;
  std::string reason;  ///< for the last two
  std::optional<Difference> difference;
  std::size_t samples = 0;
  double duration = 0;
  double worst = 0;  ///< the largest distance off, in the intervals that agree
  // The least with which it would have passed, leaving its collisions aside.
  double least_tolerance = 0;
  double least_energy_tolerance = 0;
  bool lacks_turning = false;  ///< a body turns, and the file does not say how
};

/// A trajectory, and how it fares against a scene.
struct Comparison {
  std::string name;
  Scene start;
  Submission submission;
  Judgement judgement;
  std::optional<Scene> before_difference;  ///< with the other program's last good sample
};

/// One sentence.
std::string summary_of(const Comparison& comparison);
/// With expected against found, the event before, the mistake and the rules; but no plots.
Finding finding_of(const Comparison& comparison);
/// The object's path round its first difference, beside the reference's.
std::vector<Chart> plots_of(const Comparison& comparison);

std::string gradebook_heading();
std::string gradebook_row(std::string_view name, const Finding& finding);
std::string gradebook_row(const Comparison& comparison);

/// Where the trajectory has each object at the scene's time, if it reaches that far.
std::vector<Ghost> ghosts_at(const Comparison& comparison, const Scene& scene);

}  // namespace carom
