#pragma once

#include "app/options.hpp"
#include "core/workbench/assignments.hpp"

namespace carom {

/// Loads a scene named on the command line, after --from, --set and --with. Prints the warnings as
/// well as returning them. They and any InputError begin with the scene's name.
Draft load_draft(const std::string& source, const Options& options, Warnings& warnings);

/// Loads an assignment named on the command line, after --set. It reports as `load_draft` does, and
/// so do the next.
Assignment load_assignment_with(const std::string& source, const Options& options);
/// With the tolerances that it leaves to a trial.
Assignment with_tolerances(const std::string& source, const Assignment& assignment);
/// After a whole trial, which refuses an unfair part.
Handout try_assignment(const std::string& source, const Assignment& assignment);
std::vector<Exercise> load_exercises(const std::string& source, const Assignment& assignment,
                                     std::int64_t seed);

}  // namespace carom
