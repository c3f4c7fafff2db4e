#include "tests/support/property.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace carom {

int any::integer(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

bool any::flag() {
  return integer(0, 1) == 1;
}

double any::number(double low, double high) {
  return low + (high - low) * integer(0, 1 << 20) / (1 << 20);
}

double any::magnitude(double low, double high) {
  return std::exp(number(std::log(low), std::log(high)));
}

Vec3 any::vector(double reach) {
  return {number(-reach, reach), number(-reach, reach), number(-reach, reach)};
}

void require(bool condition, const std::string& what) {
  if (!condition) RC_FAIL(what);
}

void require_at_most(double value, double limit, const std::string& what) {
  if (!(value <= limit)) RC_FAIL(fmt::format("{} is {}, over {}", what, value, limit));
}

void for_all(int trials, const std::function<void()>& property) {
  rc::detail::TestParams params;
  params.seed = 1 + testing::GTEST_FLAG(random_seed);  // --gtest_random_seed=N tries other cases

#ifdef __SANITIZE_ADDRESS__
  trials = trials / 8 + 1;  // each takes a hundred times as long
#endif
  params.maxSuccess = trials;
  params.disableShrinking = !testing::GTEST_FLAG(break_on_failure);  // shrinking takes minutes
  const rc::detail::TestResult result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str().substr(
      report.str().size() - std::min<std::size_t>(report.str().size(), 3000));
}

}  // namespace carom
