#include "core/sim/analysis/normal_modes.hpp"

#include "tests/support/scenes.hpp"

namespace carom {
namespace {

ModeSearch searched(const std::string& scene) {
  ModeSearch search(run(scene, 0).scene);
  while (search.advance() < 1) {
  }
  return search;
}

std::string under_gravity(const std::string& members) {
  return R"({"box": {"walls": "none"}, "forces": [{"type": "gravity"}], )" + members + "}";
}

/// In rad/s.
void expect_rates(const std::string& scene, const std::vector<double>& rates) {
  SCOPED_TRACE(scene);
  const ModeSearch search = searched(scene);
  ASSERT_EQ(search.modes().size(), rates.size());
  for (std::size_t i = 0; i < rates.size(); ++i)
    EXPECT_NEAR(2 * kPi * search.modes()[i].frequency / rates[i], 1, 1e-5) << i;
}

TEST(NormalModes, OfBeadsOnAStringFollowASine) {
  std::vector<double> rates;
  for (int n = 1; n <= 9; ++n) rates.insert(rates.end(), 2, 20 * std::sin(n * kPi / 20));
  expect_rates("waves", rates);
}

TEST(NormalModes, OfADoublePendulumAreFoundFromWhereverItIs) {
  const std::string scene = under_gravity(
      R"("planar": true, "balls": [{"name": "a", "position": [0.6, -0.8, 0]}, {"name": "b", "position": [1.6, -0.8, 0]}],
    "joints": [{"type": "rod", "ends": [null, "a"], "points": [[0, 0, 0], null]}, {"type": "rod", "ends": ["a", "b"]}])");
  expect_rates(scene, {std::sqrt(9.8 * (2 - std::sqrt(2))), std::sqrt(9.8 * (2 + std::sqrt(2)))});
  const ModeSearch search = searched(scene);
  EXPECT_NEAR(search.modes()[0].shape[1][0].x / search.modes()[0].shape[0][0].x, 1 + std::sqrt(2),
              1e-4);
  EXPECT_EQ(search.free_motions(), 2);
}

TEST(NormalModes, MayDifferAHundredfoldRollOnASurfaceOrBeUnstable) {
  expect_rates(under_gravity(R"("planar": true, "balls": [{"name": "b", "position": [0, -1, 0]}],
    "joints": [{"type": "spring", "ends": [null, "b"], "points": [[0, 0, 0], null], "stiffness": 98000, "damping": 20}])"),
               {std::sqrt(9.8 / 1.0001), std::sqrt(98'000)});
  expect_rates(
      under_gravity(
          R"j("contact": {"friction": 1}, "balls": [{"radius": 0.1, "position": [0, -0.9, 0]}],
    "surfaces": [{"profile": ["sin(s)", "-cos(s)"], "range": [0, 1], "sweep": "revolve"}])j"),
      {std::sqrt(7 / 0.9), std::sqrt(7 / 0.9)});
  expect_rates(
      under_gravity(
          R"("planar": true, "balls": [{"name": "b", "position": [0, 1, 0]}], "joints": [{"type": "rod", "ends": [null, "b"], "points": [[0, 0, 0], null]}])"),
      {-std::sqrt(9.8)});
  expect_rates("floating",
               {std::sqrt(9.8 * (0.64 / 1.8 - 0.075) * 12 / 0.73), std::sqrt(9.8 / 0.15)});
  expect_rates(
      under_gravity(
          R"("planes": [{}], "bodies": [{"name": "b", "shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}, "position": [0, 0.1, 0]}], "planar": true,
    "joints": [{"type": "spring", "ends": [null, "b"], "points": [[-1, 0.1, 0], null], "stiffness": 25, "relaxed": 0.9}])"),
      {5});
  expect_rates("torsion", {std::sqrt(6 / (0.64 + 0.0036))});
}

TEST(NormalModes, AreRefusedWhereNothingRestsOrTheSwingsAreNotSteady) {
  EXPECT_THROW(searched(under_gravity(R"("balls": [{}])")), InputError);
  EXPECT_THROW(searched("kapitza"), InputError);
  EXPECT_THROW(
      searched(
          R"({"balls": [{}], "forces": [{"type": "formula", "force": ["-9*x + 2*vy", "-9*y - 2*vx", "-9*z"]}]})"),
      InputError);
}

}  // namespace
}  // namespace carom
