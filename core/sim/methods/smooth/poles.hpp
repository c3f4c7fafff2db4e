#pragma once

#include <functional>

namespace carom {

/// Whether `size` grows without bound somewhere between 0 and 1, and does not merely jump or peak.
/// A golden section search closes in on its greatest value, which at a pole keeps rising.
bool has_pole(const std::function<double(double share)>& size);

}  // namespace carom
