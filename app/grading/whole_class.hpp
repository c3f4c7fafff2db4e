#pragma once

#include "app/grading/marker.hpp"
#include "core/check/grading/roster.hpp"

namespace carom {

/// Each is run in a copy of its files, several at once.
std::vector<Marks> mark_all(const std::vector<HandIn>& hand_ins, const Marker& marker);

/// Fills in each student who has one submission, which could be no one else's. Returns lines that
/// name the column, and list the others and the submissions left over.
std::string fill_roster(Roster& roster, const std::vector<HandIn>& hand_ins,
                        const Results& results);

/// A page for each.
void write_reports(const Results& results, const FilePath& folder);

}  // namespace carom
