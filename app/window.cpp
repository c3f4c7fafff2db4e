#include "app/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <span>

namespace carom {
namespace {

constexpr std::array<std::pair<int, char32_t>, 15> kNamedKeys{
    {{GLFW_KEY_TAB, keys::kTab},
     {GLFW_KEY_ESCAPE, keys::kEsc},
     {GLFW_KEY_LEFT, keys::kLeft},
     {GLFW_KEY_RIGHT, keys::kRight},
     {GLFW_KEY_UP, keys::kUp},
     {GLFW_KEY_DOWN, keys::kDown},
     {GLFW_KEY_PAGE_UP, keys::kPageUp},
     {GLFW_KEY_PAGE_DOWN, keys::kPageDown},
     {GLFW_KEY_HOME, keys::kHome},
     {GLFW_KEY_END, keys::kEnd},
     {GLFW_KEY_INSERT, keys::kInsert},
     {GLFW_KEY_DELETE, keys::kDelete},
     {GLFW_KEY_ENTER, keys::kEnter},
     {GLFW_KEY_KP_ENTER, keys::kEnter},
     {GLFW_KEY_BACKSPACE, keys::kBackspace}}};

std::optional<char32_t> named_key(int key) {
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return keys::function(key - GLFW_KEY_F1 + 1);
  for (const auto& [theirs, ours] : kNamedKeys)
    if (theirs == key) return ours;
  return std::nullopt;
}

/// The letter on the key in the user's layout; where that is not Latin, the one in its US place.
std::optional<char32_t> shortcut_key(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  if (name != nullptr && name[0] >= 'a' && name[0] <= 'z' && name[1] == 0) return name[0];
  if (key == GLFW_KEY_KP_ADD || key == GLFW_KEY_KP_SUBTRACT)
    return key == GLFW_KEY_KP_ADD ? '+' : '-';
  if (name != nullptr && (key < GLFW_KEY_0 || key > GLFW_KEY_9) &&
      std::string_view("+=-,").find(name[0]) != std::string_view::npos)
    return name[0];
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return key - GLFW_KEY_A + 'a';
  return key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? std::optional<char32_t>(key) : std::nullopt;
}

[[noreturn]] void fail(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw RunError({}, Problem::System,
                 fmt::format("{} ({}).\nEvery verb, such as carom run or carom render, works "
                             "without a display. See carom --help.",
                             what, cause != nullptr ? cause : "no reason given"));
}

bool is_on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return std::string_view(glfwGetVersionString()).find("Wayland") !=
         std::string_view::npos;  // each build has one platform
#endif
}

/// Only where a screen is measured in pixels does GLFW scale a new window to its monitor.
bool measures_in_pixels() {
#ifdef __APPLE__
  return false;
#else
  return !is_on_wayland();
#endif
}

/// In the units of a new window's size, which GLFW may go on to scale.
glm::ivec2 space_on_screen(bool is_scaled) {
  glm::ivec2 space(1 << 16);
  float scale = 1;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &space.x, &space.y);
    if (is_scaled) glfwGetMonitorContentScale(monitor, &scale, nullptr);
  }
  return max(glm::ivec2(Vec2(space) / std::max<double>(scale, 1)), 320);
}

GLFWmonitor* monitor_at(const glm::ivec2& point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec2 corner;
    glm::ivec2 size;
    glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &size.x, &size.y);
    if (point == clamp(point, corner, corner + size)) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

Window::Library::Library() {
  if (glfwInit() == GLFW_FALSE) fail("there is no display to open the workbench on");
}

Window::Library::~Library() {
  glfwTerminate();
}

Window::Window(std::optional<double> scale, Showing showing) : scale_(scale) {
  glfwWindowHint(GLFW_VISIBLE, showing == Showing::Shown ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_AUTO_ICONIFY,
                 GLFW_FALSE);  // a projector keeps the scene while notes have the focus
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "carom");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "carom");
#endif

  glfwWindowHint(GLFW_SCALE_TO_MONITOR, scale ? GLFW_FALSE : GLFW_TRUE);
  const glm::ivec2 wanted(Vec2(1280, 720) * scale.value_or(1));
  const glm::ivec2 size = min(wanted, space_on_screen(!scale && measures_in_pixels()));
  glfwWindowHint(GLFW_MAXIMIZED,
                 size != wanted ? GLFW_TRUE : GLFW_FALSE);  // or its frame would not fit
  window_ = glfwCreateWindow(size.x, size.y, "Carom", nullptr, nullptr);
  if (window_ == nullptr) fail("the display gave no window with OpenGL 3.3");
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(is_on_wayland() ? 0 : 1);  // there a hidden window would wait for ever
  load_opengl(glfwGetProcAddress);
  cursors_ = {{Cursor::Arrow, nullptr},
              {Cursor::Text, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR)},
              {Cursor::Sideways, glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR)},
              {Cursor::UpDown, glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR)},
              {Cursor::Hand, glfwCreateStandardCursor(GLFW_HAND_CURSOR)}};
  listen();
}

Window& Window::of(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int mods) {
    of(window).on_key(key, scancode, action, mods);
  });
  glfwSetCharCallback(window_,
                      [](GLFWwindow* window, unsigned code) { of(window).on_character(code); });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    glm::ivec2 points;
    glfwGetWindowSize(window, &points.x, &points.y);
    of(window).events_.emplace_back(
        MouseMove{Vec2(x, y) * Vec2(of(window).surface().size) / Vec2(max(points, 1))});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int mods) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
      of(window).events_.emplace_back(
          MouseButton{button, action == GLFW_PRESS, (mods & GLFW_MOD_SHIFT) != 0,
                      (mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*x*/, double y) {
    of(window).events_.emplace_back(Wheel{y});
  });
  glfwSetWindowFocusCallback(window_, [](GLFWwindow* window, int has_focus) {
    if (has_focus == GLFW_FALSE) of(window).events_.emplace_back(FocusLoss());
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { of(window).is_damaged_ = true; });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    of(window).events_.emplace_back(FileDrop{{paths, paths + count}});
  });
}

void Window::on_character(char32_t code) {
  if (std::exchange(is_shortcut_, false)) return;
  KeyPress press{{code, code == keys::kSpace && shift_}, key_repeats_};
  const auto is_letter = [](char32_t each) {
    return (each | 0x20U) >= 'a' && (each | 0x20U) <= 'z';
  };
  if (latin_ && (code > '~' || is_letter(code)))
    press.plain = Key{shift_ && is_letter(*latin_) ? *latin_ - 'a' + 'A' : *latin_};
  events_.emplace_back(press);
}

// Keys that type something arrive as characters instead, so they work on any layout.
void Window::on_key(int key, int scancode, int action, int mods) {
  const std::optional<char32_t> held = key == GLFW_KEY_SPACE ? keys::kSpace
                                       : named_key(key)      ? named_key(key)
                                                             : shortcut_key(key, scancode);
  if (held &&
      (action == GLFW_RELEASE ||
       (action == GLFW_PRESS && (mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER | GLFW_MOD_ALT)) == 0)))
    events_.emplace_back(KeyHold{{*held}, action == GLFW_PRESS});
  if (action == GLFW_RELEASE) return;
  key_repeats_ = action == GLFW_REPEAT;
  shift_ = (mods & GLFW_MOD_SHIFT) != 0;
  const bool ctrl = (mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 &&
                    (mods & GLFW_MOD_ALT) == 0;  // Ctrl+Alt is AltGr
  is_shortcut_ = ctrl;
  latin_ = key == GLFW_KEY_GRAVE_ACCENT ? '`' : shortcut_key(key, scancode);
  std::optional<char32_t> code = named_key(key);
  if (!code && ctrl) code = latin_;
  if (code)
    events_.emplace_back(
        KeyPress{{*code, shift_ && *code != '=' && *code != '+', ctrl}, key_repeats_});
}

std::vector<InputEvent> Window::poll(double patience) {
  if (patience > 0)
    glfwWaitEventsTimeout(patience);
  else
    glfwPollEvents();
  return std::exchange(events_, {});
}

bool Window::take_close_request() {
  const bool is_asked = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return is_asked;
}

void Window::fill_screen(bool fills) {
  if (fills == windowed_.has_value()) return;
  if (const std::optional<glm::ivec4> old = std::exchange(windowed_, std::nullopt))
    return glfwSetWindowMonitor(window_, nullptr, old->x, old->y, old->z, old->w, GLFW_DONT_CARE);
  glm::ivec4& place = windowed_.emplace();
  glfwGetWindowPos(window_, &place.x, &place.y);
  glfwGetWindowSize(window_, &place.z, &place.w);
  GLFWmonitor* monitor = monitor_at({place.x + place.z / 2, place.y + place.w / 2});
  if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr)
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

bool Window::is_minimised() const {
  return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE;
}

RenderTarget Window::surface() const {
  RenderTarget surface;
  glfwGetFramebufferSize(window_, &surface.size.x, &surface.size.y);
  return surface;
}

double Window::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale_.value_or(std::clamp(std::round(scale * 4.0) / 4, 1.0, 4.0));
}

Clipboard Window::clipboard() const {
  return {[window = window_] { return glfwGetClipboardString(window); },
          [window = window_](const char* text) { glfwSetClipboardString(window, text); }};
}

void Window::present(const std::string& title, Cursor cursor) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
  if (std::exchange(cursor_, cursor) != cursor) glfwSetCursor(window_, cursors_[cursor]);
  glfwSwapBuffers(window_);
}

}  // namespace carom
