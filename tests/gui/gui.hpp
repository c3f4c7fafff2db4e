#pragma once

#include "tests/support/scenes.hpp"
#include "ui/shell.hpp"

namespace carom {

/// Drives the whole interface without drawing it. A widget is named by its label, and where labels
/// repeat, also by the pointer of the field that it edits.
class Gui : public testing::Test {
 protected:
  void open(const std::string& scene);
  /// A scene with these members, seen from +z.
  void open_stopped(const std::string& members) {
    open(R"({"camera": {"eye": [0, 0, 4], "target": [0, 0, 0]}, )" + members + "}");
    click("Stop");
  }
  /// Runs frames until all input has been taken. No scene time passes.
  void settle();
  /// Runs frames while `seconds` pass.
  void wait(double seconds);
  /// Runs frames until a progress bar has gone, and the dialog that follows it is laid out.
  void wait_for_work() {
    while (has("Cancel")) frame();
    settle();
  }

  bool has(const std::string& label, const std::string& scope = "");
  /// Whether there is a closed section with this title.
  bool is_folded(const std::string& title);
  /// The middle of a widget, after scrolling it into view.
  Vec2 find(const std::string& label, const std::string& scope = "");
  /// The middles of all widgets in view.
  std::vector<Vec2> places() const;
  void click(const std::string& label, const std::string& scope = "") {
    click_at(find(label, scope));
  }
  void click_at(const Vec2& point);
  void drag(const Vec2& from, const Vec2& by, int button = 0, bool ctrl = false);
  /// The two halves of a drag.
  void hold(const Vec2& from, const Vec2& by, int button = 0, bool ctrl = false);
  void release(int button = 0, bool ctrl = false);
  /// From one point of the world to another.
  void drag_point(const Vec3& from, const Vec3& to) {
    drag(on_screen(from), on_screen(to) - on_screen(from));
  }
  /// Presses keys given by name, with spaces between them.
  void keys(const std::string& names);
  void type(const std::string& text);
  /// Clicks a field, types and presses Enter.
  void enter(const std::string& label, const std::string& text, const std::string& scope = "");

  /// Clicks the items of a menu in turn.
  void choose(std::initializer_list<const char*> path) {
    for (const char* item : path) click(item);
  }
  /// Types a path into the file browser, and waits for what follows.
  void name_file(const FilePath& path) {
    type(path.string());
    keys("Enter");
  }

  /// Where a point of the world shows in the window.
  Vec2 on_screen(const Vec3& point) const;
  std::string notices() const;
  const Scene& scene() const { return bench->scene(); }

  glm::ivec2 size{1280, 720};
  Preferences preferences;
  std::unique_ptr<Workbench> bench;
  std::unique_ptr<Shell> shell;

 private:
  void frame(double scene_seconds = 0);
};

}  // namespace carom
