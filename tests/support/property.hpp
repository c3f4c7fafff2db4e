#pragma once

#include <functional>
#include <string>

#include "core/base/vec.hpp"

// Property tests over RapidCheck, whose heavy header stays in one file.

namespace carom {

/// Draws values that RapidCheck shrinks when a property fails.
namespace any {
int integer(int low, int high);
bool flag();
double number(double low, double high);
double magnitude(double low, double high);  ///< uniform in its logarithm
Vec3 vector(double reach);
}  // namespace any

/// Fails the current trial unless `value` is at most `limit`.
void require_at_most(double value, double limit, const std::string& what);
void require(bool condition, const std::string& what);

/// Runs `property` with the same seed every time, and fails the test if any trial does.
void for_all(int trials, const std::function<void()>& property);

}  // namespace carom
