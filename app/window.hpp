#pragma once

#include <map>

#include "render/surface.hpp"
#include "ui/shell.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace carom {

/// A window with a current OpenGL context, whose input comes out as plain events.
class Window {
 public:
  enum class Showing : bool { Shown, Hidden };

  /// Throws RunError if there is no display.
  explicit Window(std::optional<double> scale, Showing showing = Showing::Shown);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// The events so far, waiting up to `patience` seconds for the first.
  std::vector<InputEvent> poll(double patience);
  /// Whether the user has tried to close it since the last call.
  bool take_close_request();

  /// Whether the system has asked for it to be drawn again since the last call.
  bool take_damage() { return std::exchange(is_damaged_, false); }
  void fill_screen(bool fills);
  bool is_minimised() const;
  RenderTarget surface() const;
  /// Pixels to a point.
  double scale() const;
  Clipboard clipboard() const;
  void present(const std::string& title, Cursor cursor);

 private:
  struct Library {
    Library();
    ~Library();  ///< closes the window and frees the cursors too
  };

  static Window& of(GLFWwindow* window);
  void listen();
  void on_character(char32_t code);
  void on_key(int key, int scancode, int action, int mods);

  Library library_;
  GLFWwindow* window_ = nullptr;
  std::optional<double> scale_;
  std::vector<InputEvent> events_;
  std::map<Cursor, GLFWcursor*> cursors_;
  std::string title_;
  Cursor cursor_ = Cursor::Arrow;
  bool key_repeats_ = false;  ///< as of the last key, for the character that follows it
  bool shift_ = false;
  bool is_shortcut_ = false;       ///< likewise; some systems send a character for one too
  std::optional<char32_t> latin_;  ///< likewise, in lower case
  bool is_damaged_ = true;
  std::optional<glm::ivec4> windowed_;  ///< its place and size, while it fills the screen
};

}  // namespace carom
