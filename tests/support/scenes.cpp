#include "tests/support/scenes.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>

#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

Draft load(const std::string& scene, Warnings& warnings) {
  return open_draft(is_built_in(scene) ? built_in_scene(scene) : read_scene(scene, warnings),
                    warnings);
}

}  // namespace

Draft draft_of(const std::string& json) {
  Warnings warnings;
  return load(json, warnings);
}

Frame run(const std::string& scene, double seconds) {
  return run(*draft_of(scene).now, seconds);
}

Frame run(const Frame& from, double seconds) {
  Simulation simulation(from);
  simulation.advance(from.scene.time + seconds);
  return simulation.sample(from.scene.time + seconds);
}

std::string error_of(const std::string& json) {
  try {
    draft_of(json);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string warnings_of(const std::string& json) {
  Warnings warnings;
  load(json, warnings);
  std::string all;
  for (const Diagnostic& warning : warnings) all += message_of(warning) + "\n";
  return all;
}

std::unique_ptr<Workbench> bench_with(const std::string& scene) {
  auto bench = std::make_unique<Workbench>(all_labs(), Runner::Settings{Runner::Mode::Inline});
  bench->open(draft_of(scene), std::nullopt);
  return bench;
}

void press(Workbench& bench, const std::string& names) {
  std::istringstream words(names);
  for (std::string name; words >> name;) EXPECT_TRUE(bench.press(parse_key(name).value())) << name;
}

std::string text_of(const Scene& scene) {
  return scene_text(view_of(scene));
}

testing::AssertionResult near(const Vec3& found, const Vec3& expected, double tolerance) {
  if (all(lessThanEqual(abs(found - expected), Vec3(tolerance))))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "found " << found.x << ", " << found.y << ", " << found.z << "; expected " << expected.x
         << ", " << expected.y << ", " << expected.z;
}

testing::AssertionResult mentions(const std::string& text,
                                  std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words)
    if (text.find(word) == std::string::npos)
      return testing::AssertionFailure() << '"' << text << "\" lacks \"" << word << '"';
  return testing::AssertionSuccess();
}

double worst_overlap(const Scene& scene) {
  double worst = 0;
  for (const Ball& a : scene.balls) {
    for (const Ball* b = scene.balls.begin(); b != &a; ++b) {
      Vec3 apart = abs(a.position - b->position);
      if (scene.box.walls == Walls::Wrap) apart = min(apart, scene.box.size - apart);
      worst =
          std::max(worst, (a.radius + b->radius - length(apart)) / std::min(a.radius, b->radius));
    }
  }
  return worst;
}

double deepest_overlap(const Scene& scene) {
  const auto width_of = [](const Placed& object) {
    return object.collider.size() * (object.collider.is_ball() ? 2 : 1);
  };
  const MaterialTable materials(scene);
  const std::vector<std::uint32_t> structures = structures_of(scene);
  double deepest = 0;
  for (std::uint32_t i = 0; i < object_count(scene); ++i) {
    for (std::uint32_t j = 0; j < i; ++j) {
      if (!is_present(scene, i) || !is_present(scene, j) || structures[i] == structures[j] ||
          !(is_dynamic(scene, i) || is_dynamic(scene, j)) || !materials.between(i, j).collides)
        continue;
      const Placed a = placed(scene, i);
      Placed b = placed(scene, j);
      b.pose.position = a.pose.position + span_between(scene, i, j);
      deepest =
          std::max(deepest, -nearest_contact(a, b, 0).gap / std::min(width_of(a), width_of(b)));
    }
  }
  return deepest;
}

double worst_outside(const Scene& scene) {
  double worst = 0;
  for (const Ball& ball : scene.balls)
    worst = std::max(worst, largest(abs(ball.position) - scene.box.size / 2.0) +
                                (scene.box.walls == Walls::Solid ? ball.radius : 0));
  return worst;
}

double top_speed(const Scene& scene) {
  double top = 0;
  for (const Ball& ball : scene.balls) top = std::max(top, length(ball.velocity));
  return top;
}

}  // namespace carom
