// Scenes that mix every feature at random. CAROM_MIXED_SCENES=FIRST:LAST tries others.

#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// Each statement draws at most once, since compilers evaluate arguments in different orders.
class SceneMixer {
 public:
  explicit SceneMixer(int seed) : seed_(seed), random_(seed, 0) {}

  /// Objects 0 to 3 are balls and the rest bodies, each in a corner of its own.
  std::string scene() {
    std::string text =
        fmt::format(R"({{"seed": {}, "planar": {}, "parameters": [{{"name": "k", "value": {}}}], )",
                    seed_, is_planar_, number(0.5, 2));
    text += R"("counters": [{"name": "n"}], "box": {"size": )" +
            pick({"[4, 4, 4]", "[4, 4, 4]", R"([8, 8, 8], "walls": "wrap")",
                  R"([4, 4, 4], "walls": "none")"});
    text += R"(}, "contact": {"restitution": )" + pick({"1", "0.7", "0.3", "0"});
    text += R"(, "friction": )" + pick({"0", "0.4"});
    text += R"(, "rolling_friction": )" + pick({"0", "0", "0.02"});
    text += R"(, "exceptions": [)" + maybe(R"({"ends": ["o0", "o5"], "collide": false})") + "]},\n";
    for (int i = 0; i < kObjects; ++i)
      text += (i == 0 ? R"("balls": [)" : i == kBalls ? R"(], "bodies": [)" : "") + object(i);
    text += R"(], "joints": [)";
    for (int i = 0; i < kObjects; ++i) text += maybe(joint(i), 0.3);
    text += "],\n" + surroundings();
    return text + happenings();
  }

 private:
  static constexpr int kBalls = 4;
  static constexpr int kObjects = 9;

  double number(double low, double high) {
    return std::round(1000 * random_.uniform({low, high})) / 1000;
  }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[static_cast<std::size_t>(random_.uniform() *
                                            static_cast<double>(choices.size()))];
  }
  std::string maybe(const std::string& item, double chance = 0.25) {
    return random_.uniform() < chance ? item + ", " : "";
  }
  std::string vector(const Vec3& centre, double reach) {
    const Vec3 v = round(1000.0 * (centre + random_.within(Vec3(reach)))) / 1000.0;
    return fmt::format("[{}, {}, {}]", v.x, v.y, is_planar_ ? 0 : v.z);
  }
  static Vec3 place_of(int object) {
    return {1.2 * (object % 3 - 1), 1.1 * (std::floor(object / 3.0) - 0.8), 0};
  }

  std::string object(int i) {
    std::string text =
        fmt::format(R"({{"name": "o{}", "position": {}, )", i, vector(place_of(i), 0.1));
    text += R"("velocity": )" + vector({}, 3);
    text += fmt::format(R"(, "mass": "={}*k", )", number(0.3, 3));
    text += maybe(R"("locked": true)", 0.05);
    text += maybe(R"("charge": 1)");
    text += maybe(R"("material": {"restitution": 0.5, "friction": 0.2, "static_friction": 0.6})");
    if (i < kBalls) return text + fmt::format("\"radius\": {}}},\n", number(0.1, 0.3));
    text += maybe(R"("tumbles": true, "spin": [0, 0, 200])", 0.8);
    return text + R"("shape": {"type": )" +
           pick(
               {R"("box")", R"("tetrahedron")", R"("cone", "smooth": true)", R"("sphere")",
                R"("cylinder")", R"("cylinder", "bore": 0.08)", R"("capsule")", R"("torus")",
                R"("dumbbell")", R"("rock")",
                R"("compound", "parts": [{"shape": {"type": "box"}}, {"shape": {"type": "capsule"}, "position": [0.2, 0, 0]}])"}) +
           "}},\n";
  }

  /// To the world or an earlier object.
  std::string joint(int i) {
    const int other = static_cast<int>(random_.uniform({-1, static_cast<double>(i)}) + 1) - 1;
    const std::string point = vector(place_of(i) + Vec3(0.3, 0.3, 0), 0.1);
    const std::string span = R"(", "points": [)" + (other < 0 ? point : "null") + ", null]";
    return fmt::format("{{\"ends\": [{}, \"o{}\"], \"type\": \"{}}}\n",
                       other < 0 ? "null" : fmt::format(R"("o{}")", other), i,
                       pick({"rod" + span, "rope" + span, "spring" + span + R"(, "damping": 0.5)",
                             R"(pivot", "point": )" + point, R"(weld")",
                             R"(hinge", "limits": [-30, 40], "point": )" + point,
                             R"(hinge", "motor": {"speed": 90, "torque": 5}, "point": )" + point,
                             R"(slider", "limits": [-0.3, 0.3])"}));
  }

  std::string surroundings() {
    std::string text = R"("forces": [)" + maybe(R"({"type": "gravity"})", 0.7);
    for (const char* force :
         {R"({"type": "drag", "quadratic": 0.2})", R"({"type": "well", "softening": 0.3})",
          R"({"type": "gravitation", "softening": 0.1})",
          R"json({"type": "formula", "force": ["q*vy", "-q*vx + k*sin(3*t)", "0"]})json",
          R"json({"type": "pair", "potential": "q1*q2/(r + 0.1)"})json"})
      text += maybe(force, 0.2);
    text += R"(], "planes": [)" +
            maybe(R"({"point": [0, -1.6, 0], "normal": [0.2, 1, 0], "size": [3, 3]})");
    text += R"(], "make": [)" + maybe(R"({"type": "gas", "count": 15, "radius": 0.08})", 0.4);
    return text +
           maybe(
               R"({"type": "beads", "count": 4, "origin": [-0.5, 1.85, 0], "step": [0.3, 0, 0], "radius": 0.08, "density": 200})",
               0.15) +
           "],\n";
  }

  std::string happenings() {
    std::string text = R"("measures": [{"name": "top", "formula": "kinetic", "take": "max"}],
"prototypes": [{"type": "ball", "name": "drop", "radius": 0.06, "lifetime": 0.4}, {"type": "body", "name": "chip", "tumbles": true, "shape": {"type": "tetrahedron", "height": 0.15}}],
"rules": [)";
    for (
        const char* rule :
        {R"({"type": "timer", "at": 0.1, "every": 0.25, "actions": [{"type": "add", "prototype": "drop", "count": 2, "speed": [0, 2], "distance": [0, 1]}]})",
         R"({"type": "collision", "first": "o4", "actions": [{"type": "split", "target": "o4", "prototype": "chip", "pieces": 3}]})",
         R"({"type": "condition", "if": "t > 0.3", "actions": [{"type": "remove", "target": "o1"}, {"type": "set", "counter": "n", "to": "n + 1"}]})"})
      text += maybe(rule);
    return text + "]}";
  }

  int seed_;
  Random random_;
  bool is_planar_ = random_.uniform() < 0.25;
};

/// Runs for half a second, and returns the last frame.
Frame run_soundly(const Frame& first) {
  constexpr std::size_t kMostWork = 30'000'000;
  // Both are shares of the energy that has been in play.
  constexpr double kMostError = 0.002;
  constexpr double kMostApproximateError = 0.02;
  constexpr double kMostOverlap = 0.05;
  Simulation simulation(first);
  const double end = first.scene.time + 0.5;
  if (!simulation.advance(end, kMostWork))
    throw std::runtime_error(fmt::format("it hangs at {} s", simulation.time()));
  Frame frame = simulation.sample(end);
  const double in_play = first.totals.kinetic + frame.totals.kinetic + frame.tally.dissipated +
                         std::abs(frame.tally.input);
  EXPECT_LT(std::abs(frame.energy_error()),
            (frame.is_approximate() ? kMostApproximateError : kMostError) * in_play);
  EXPECT_GE(frame.tally.dissipated, 0);
  EXPECT_LT(deepest_overlap(frame.scene), kMostOverlap);
  for (std::size_t i = 0; i < object_count(frame.scene); ++i)
    EXPECT_LE(largest(abs(object_at(frame.scene, i).position)),
              frame.scene.box.walls == Walls::None ? 100 : frame.scene.box.size.x / 2)
        << i;
  return frame;
}

TEST(MixedScenes, EachRunsSoundlyAndGoesOnFromItsSave) {
  const char* asked = std::getenv("CAROM_MIXED_SCENES");
  const std::string range = asked != nullptr ? asked : "3:16";
  for (int seed = std::stoi(range); seed <= std::stoi(range.substr(range.find(':') + 1)); ++seed) {
    const std::string scene = SceneMixer(seed).scene();
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, scene));
    EXPECT_NO_THROW({
      Draft draft = draft_of(scene);
      draft.now = std::make_shared<const Frame>(run_soundly(*draft.now));
      const Frame reopened = *draft_of(scene_text(view_of(to_file(draft)))).now;
      EXPECT_EQ(object_count(reopened.scene), object_count(draft.now->scene));
      EXPECT_NEAR(reopened.totals.energy(), draft.now->totals.energy(),
                  1e-3 * (1 + reopened.totals.kinetic));
      run_soundly(reopened);
    });
  }
}

}  // namespace
}  // namespace carom
