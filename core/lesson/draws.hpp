#pragma once

#include "core/scene/parameters.hpp"

namespace carom {

bool has_draws(const Scene& scene);

/// Of slips that would give every student one number, or a choice that cannot be made.
void warn_of_homework(const Scene& scene, Warnings& warnings);

/// The values of the parameters that are drawn, which are the same on every machine. `round` counts
/// the times that the student has started over. With no student there are none.
Constants draws_for(const Scene& scene, std::string_view student, int round = 0);

/// Every combination, if there are at most `count`. Otherwise so many: first those at the ends of
/// the ranges, and then some students'.
std::vector<Constants> sample_draws(const Scene& scene, std::size_t count);

}  // namespace carom
