#include <fmt/format.h>

#include <chrono>

#include "app/headless_context.hpp"
#include "app/screen.hpp"
#include "core/base/words.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"
#include "core/view/meshes.hpp"
#include "core/workbench/lab.hpp"
#include "core/workbench/outline.hpp"
#include "render/program.hpp"
#include "render/renderer.hpp"
#include "tests/bench/table.hpp"
#include "tests/bench/workloads.hpp"
#include "ui/shell.hpp"

namespace carom {
namespace {

constexpr int kFrames = 3;

struct Easel {
  HeadlessContext context;
  Offscreen target{{1280, 720}};
  Artist artist;
  Renderer renderer;
  Programs programs;
  Frame frame = opening_frame(dilute_scene());

  Easel() {
    frame.scene.box.walls = Walls::None;
    frame.scene.lighting.shadows = false;
  }
  DrawList list() { return artist.draw(frame, {{{0, 0, -3}, {}, 0, 65}, {1280, 720}}); }
};

/// As a course's program would: a mesh of 16 × 12 lit at its corners, with a matrix set for each
/// call.
void draw_one_by_one(Easel& easel, const glm::mat4& view_projection) {
  const Mesh mesh = sphere_mesh(16, 12);
  const GlBuffer buffer;
  const GlVertexArray vertices;
  glBindVertexArray(vertices.name());
  upload(buffer, std::span(mesh), GL_STATIC_DRAW);
  lay_out(buffer, 0, {3, 3, 2}, Rate::PerVertex);
  easel.programs.use("mesh", "#define DIRECTIONAL\n#define GOURAUD\n")
      .set("view_projection", std::span(&view_projection, 1));
  clear(easel.target.surface(), {});
  glViewport(0, 0, 1280, 720);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  for (const Ball& ball : easel.frame.scene.balls) {
    const glm::mat4 model = placement(Mat3(ball.radius), ball.position - Vec3(0, 0, -3));
    for (GLuint column = 0; column < 4; ++column)
      glVertexAttrib4fv(3 + column, &model[static_cast<int>(column)].x);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(mesh.size()));
  }
  glDisable(GL_CULL_FACE);
}

std::vector<Entrant> drawing_entrants() {
  const auto easel = std::make_shared<Easel>();
  const auto timed = [](const std::function<void()>& draw) {
    return [draw](std::string& /*remark*/) {
      return 1e3 / kFrames * cpu_seconds([&] {
               for (int frame = 0; frame < kFrames; ++frame, glFinish()) draw();
             });
    };
  };
  return {{"Carom", timed([easel] {
             easel->renderer.draw(easel->list(), kFastQuality, easel->target.surface());
           })},
          {"a call for each mesh",
           timed([easel, matrix = glm::mat4(easel->list().lens.view_projection())] {
             draw_one_by_one(*easel, matrix);
           })}};
}

/// The panels' share of a frame, without drawing, while a pile runs slower than real time.
double longest_frame(std::string& remark) {
  Warnings none;
  Workbench bench(all_labs(), {Runner::Mode::Threaded});
  bench.open(open_draft({pile_scene(4)}, none), std::nullopt);
  Preferences preferences;
  Shell shell(bench, preferences, Shell::Output::None);
  const auto frame = [&] {
    shell.frame({1280, 720}, 1, 1.0 / 60);
    shell.tick(1.0 / 60);
  };
  frame();
  double longest = 0;
  for (int i = 0; i < 180; ++i, std::this_thread::sleep_for(std::chrono::milliseconds(16)))
    longest = std::max(longest, wall_seconds(frame));
  shell.feed(KeyPress{{keys::function(5)}});
  int frames = 0;
  for (; bench.tab().running; ++frames) frame();
  remark = fmt::format("at {:.2f}× real time; a key took {}", bench.scene().time / 3,
                       counted(frames, "frame"));
  return 1e3 * longest;
}

/// The panels' usual frame, without drawing, with the tree open at the last of a million balls.
double tree_frame(std::string& remark) {
  constexpr int kTimedFrames = 30;
  Warnings none;
  Workbench bench(all_labs(), {});
  bench.open(open_draft({gas_scene(1'000'000, 0.05)}, none), std::nullopt);
  Preferences preferences;
  Shell shell(bench, preferences, Shell::Output::None);
  const auto frames = [&](int count) {
    return 1e3 / count * wall_seconds([&] {
             for (int i = 0; i < count; ++i) shell.frame({1280, 720}, 1, 1.0 / 60);
           });
  };
  frames(1);
  preferences.layout.page = SidebarPage::Objects;
  bench.document().selection.select(bench.scene().balls.back().id);
  const double first = frames(1);
  remark = fmt::format("{:.0f} ms to open, {:.0f} ms to search", first,
                       1e3 * wall_seconds([&] { outline_of(bench.document(), "ball 4242"); }));
  return frames(kTimedFrames);
}

/// Whole frames of the window while each lab's own scene runs, as a software renderer draws them.
std::vector<Entrant> frame_rate_entrants() {
  std::vector<Entrant> entrants;
  for (const Lab& lab : all_labs())
    entrants.push_back(
        {std::string(lab.about.label), [name = lab.about.name](std::string& /*remark*/) {
           constexpr int kTimedFrames = 60;
           const HeadlessContext context;
           const Offscreen target({1280, 720});
           Screen screen;
           Workbench bench(all_labs(), {Runner::Mode::Threaded});
           bench.show(name);
           bench.tab().running = true;
           for (const char32_t key : {keys::kSpace, keys::kLeft}) bench.hold({key}, true);
           Preferences preferences;
           Shell shell(bench, preferences, Shell::Output::OpenGl);
           const auto frames = [&](int count) {
             for (int i = 0; i < count; ++i, glFinish()) {
               shell.frame({1280, 720}, 1, 1.0 / 30);
               shell.tick(1.0 / 30);
               screen.draw(bench.document().frame(), shell, kFastQuality, target.surface());
             }
           };
           frames(5);
           return kTimedFrames / wall_seconds([&] { frames(kTimedFrames); });
         }});
  return entrants;
}

/// The time that heap1000's first second takes: with no window, in a window whose picture costs
/// nothing, as with a graphics card, and in one that is drawn in software.
std::vector<Entrant> landing_entrants() {
  const Scene scene = heap_scene();
  const auto alone = [=](std::string& /*remark*/) {
    Simulation simulation(opening_frame(scene));
    return wall_seconds([&] { simulation.advance(1); });
  };
  const auto in_window = [=](Shell::Output output) {
    return [=](std::string& remark) {
      constexpr std::chrono::microseconds kFrameTime{16'667};
      const HeadlessContext context;
      const Offscreen target({1280, 720});
      Screen screen;
      Warnings none;
      Workbench bench(all_labs(), {Runner::Mode::Threaded});
      bench.open(open_draft({scene}, none), std::nullopt);
      Preferences preferences;
      Shell shell(bench, preferences, output);
      const auto frame = [&](double seconds) {
        const auto next = std::chrono::steady_clock::now() + kFrameTime;
        shell.frame({1280, 720}, 1, 1.0 / 60);
        shell.tick(seconds);
        if (output == Shell::Output::OpenGl)
          screen.draw(bench.document().frame(), shell, kFastQuality, target.surface());
        glFinish();
        std::this_thread::sleep_until(next);
      };
      frame(0);
      int frames = 0;
      const double seconds = wall_seconds([&] {
        for (; bench.scene().time < 1; ++frames) frame(0.1);  // so that real time is no limit
      });
      remark = fmt::format("{:.0f} frames a second", frames / seconds);
      return seconds;
    };
  };
  return {{"no window", alone},
          {"window, not drawn", in_window(Shell::Output::None)},
          {"window, drawn in software", in_window(Shell::Output::OpenGl)}};
}

/// The most frames that a game takes to show a key, at 30 frames a second.
double key_delay(std::string& /*remark*/) {
  Workbench bench(all_labs(), {Runner::Mode::Threaded});
  bench.show("asteroids");
  bench.hold({keys::kSpace}, true);
  const auto spin = [&] {
    bench.tick(1.0 / 30);
    const Scene& scene = bench.scene();
    const std::vector<std::size_t> ships = members_named(scene, "ship");
    const double found = ships.empty() ? 0 : object_at(scene, ships[0]).spin.z;
    std::this_thread::sleep_for(std::chrono::milliseconds(33));
    return found;
  };
  int most = 0;
  for (int press = 0; press < 30; ++press) {
    const bool is_down = press % 2 == 0;
    bench.hold({keys::kLeft}, is_down);
    int frames = 1;
    while ((spin() > 1) != is_down && frames < 30) ++frames;
    most = std::max(most, frames);
  }
  return most;
}

}  // namespace

std::vector<Contest> window_contests() {
  return {{"frames at 1280×720", "a second", frame_rate_entrants},
          {"a key in Asteroids", "frames",
           [] {
             return std::vector<Entrant>{{"Carom", key_delay}};
           }},
          {"tree of a million balls", "ms a frame",
           [] {
             return std::vector<Entrant>{{"Carom", tree_frame}};
           }},
          {"window, heap1000 landing", "s for its first second", landing_entrants},
          {"drawing 10,000 balls", "CPU ms", drawing_entrants},
          {"window, 20,000 balls piling up", "ms, the longest frame", [] {
             return std::vector<Entrant>{{"Carom", longest_frame}};
           }}};
}

}  // namespace carom
