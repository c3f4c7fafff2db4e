#pragma once

#include <set>

#include "core/check/grading/fairness.hpp"

namespace carom {

/// The headings in rules.md, and the names on its paragraphs, that bear on an assignment.
using Topics = std::set<std::string, std::less<>>;

void add_topics(const Exercise& exercise, const PartAdvice& advice, Topics& topics);

/// Those parts of rules.md.
std::string rules_on(Topics topics);

}  // namespace carom
