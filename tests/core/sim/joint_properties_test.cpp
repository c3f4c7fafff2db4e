#include <gtest/gtest.h>

#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string json_of(const Vec3& v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

/// A tree of any joints that lose nothing, which hangs from the world.
std::string any_mechanism() {
  constexpr std::array kKinds{"rod", "spring", "pivot", "hinge", "weld"};
  std::string bodies;
  std::string joints;
  for (int i = 0, count = any::integer(1, 5); i < count; ++i) {
    const Vec3 place = Vec3(0.6 * (i + 1), 0, 0) + any::vector(0.2);
    bodies += fmt::format(
        R"({{"shape": {{"type": "box", "depth": 0.3}}, "tumbles": true, "position": {}, "rotation": {}, "mass": {}}},)",
        json_of(place), json_of(any::vector(180)), any::magnitude(0.3, 3));
    const std::string kind = kKinds.at(any::integer(0, i == 0 ? 3 : 4));
    const std::string point = json_of(place + Vec3(-0.3, 0.1, 0.1) + any::vector(0.05));
    joints += fmt::format(
        R"({{"type": "{}", "ends": [{}, "#{}"], {}{}}},)", kind,
        i == 0 ? "null" : fmt::format(R"("#{}")", any::integer(0, i - 1)), i,
        kind == "rod" || kind == "spring" ? fmt::format(R"("points": [null, {}])", point)
                                          : R"("point": )" + point,
        kind == "hinge" ? R"(, "axis": )" + json_of(Vec3(0, 0, 1) + any::vector(0.7)) : "");
  }
  return falling(fmt::format(R"("contact": {{"pairs": false}}, "bodies": [{}], "joints": [{}])",
                             bodies, joints));
}

TEST(JointProperties, AnyMechanismKeepsItsEnergy) {
  for_all(12, [] {
    const std::string scene = any_mechanism();
    Simulation simulation(*draft_of(scene).now);
    double peak = 0;
    double worst = 0;
    for (int i = 1; i <= 20; ++i) {
      simulation.advance(0.1 * i);
      const Frame frame = simulation.sample(0.1 * i);
      peak = std::max(peak, frame.totals.kinetic);
      worst = std::max(worst, std::abs(frame.energy_error()) + frame.tally.dissipated);
    }
    require_at_most(worst, 2e-7 * peak, "the energy error of " + scene);
  });
}

TEST(JointProperties, OneThatIsSavedUnderWayReopensSilentlyAndGoesOnAlike) {
  for_all(12, [] {
    const auto bench = bench_with(any_mechanism());
    bench->document().seek(0.37);
    const std::string saved = scene_text(view_of(bench->document().as_file()));
    require(warnings_of(saved).empty(), warnings_of(saved));
    bench->document().seek(0.6);
    const Scene reopened = run(saved, 0.23).scene;
    for (std::size_t i = 0; i < reopened.bodies.size(); ++i)
      require_at_most(distance(reopened.bodies[i].position, bench->scene().bodies[i].position),
                      1e-7, "the change of place in " + saved);
  });
}

TEST(JointProperties, RewindingGivesTheSameBits) {
  for_all(5, [] {
    const auto bench = bench_with(any_mechanism());
    bench->document().seek(0.41);
    const std::string first = text_of(bench->scene());
    for (const double time : {0.9, 0.13, 0.41}) bench->document().seek(time);
    require(text_of(bench->scene()) == first, "the same scene");
  });
}

}  // namespace
}  // namespace carom
