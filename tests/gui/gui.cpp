#include "tests/gui/gui.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <sstream>

namespace {

struct Widget {
  ImGuiID id;
  ImGuiID seed;        ///< that its label was hashed with
  ImGuiID outer_seed;  ///< that its scope was hashed with
  ImRect box;
  ImGuiWindow* window;
};

/// This frame's widgets. The wrapper below has no other way to reach the test.
std::vector<Widget>& widgets() {
  static std::vector<Widget> all;
  return all;
}

const Widget* find_widget(const std::string& label, const std::string& scope) {
  const Widget* found = nullptr;
  for (const Widget& widget : widgets()) {
    if (!scope.empty() && ImHashStr(scope.c_str(), 0, widget.outer_seed) != widget.seed) continue;
    const bool is_in_popup = (widget.window->RootWindow->Flags & ImGuiWindowFlags_Popup) != 0;
    const ImGuiID seed =
        widget.id == widget.seed ? widget.outer_seed : widget.seed;  // a menu item is its own scope
    for (const char* prefix : {"", "##", "###"})
      if ((*prefix == 0 || !label.starts_with("##")) &&
          ImHashStr((prefix + label).c_str(), 0, seed) == widget.id &&
          (found == nullptr || is_in_popup))
        found = &widget;
  }
  return found;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap sets these names
extern "C" bool __real__ZN5ImGui7ItemAddERK6ImRectjPS1_i(const ImRect&, ImGuiID, const ImRect*,
                                                         int);
extern "C" bool __wrap__ZN5ImGui7ItemAddERK6ImRectjPS1_i(const ImRect& box, ImGuiID id,
                                                         const ImRect* navigation, int flags) {
  ImGuiWindow* window = ImGui::GetCurrentWindowRead();
  const ImVector<ImGuiID>& stack = window->IDStack;
  if (id != 0)
    widgets().push_back({id, stack.back(), stack[std::max(0, stack.Size - 2)], box, window});
  return __real__ZN5ImGui7ItemAddERK6ImRectjPS1_i(box, id, navigation, flags);
}
// NOLINTEND(readability-identifier-naming)

namespace carom {

void Gui::open(const std::string& scene) {
  shell.reset();
  bench = bench_with(scene);
  shell = std::make_unique<Shell>(*bench, preferences, Shell::Output::None);
  settle();
}

void Gui::frame(double scene_seconds) {
  widgets().clear();
  shell->frame(size, 1, 1.0 / 60);
  shell->tick(scene_seconds);
}

void Gui::settle() {
  while (shell->has_input_waiting()) frame();
  for (int i = 0; i < 5; ++i) frame();
}

void Gui::wait(double seconds) {
  for (long i = std::lround(seconds * 60); i > 0; --i) frame(1.0 / 60);
  bench->document().play(0);
}

bool Gui::has(const std::string& label, const std::string& scope) {
  frame();
  return find_widget(label, scope) != nullptr;
}

bool Gui::is_folded(const std::string& title) {
  frame();
  const Widget* widget = find_widget(title, "");
  return widget != nullptr && widget->window->StateStorage.GetInt(widget->id, -1) != 1;
}

Vec2 Gui::find(const std::string& label, const std::string& scope) {
  const Widget* widget = find_widget(label, scope);
  if (widget != nullptr && !widget->window->InnerClipRect.Contains(widget->box.GetCenter()) &&
      widget->window->ScrollMax.y > 0) {
    ImGui::SetScrollFromPosY(widget->window, widget->box.GetCenter().y - widget->window->Pos.y,
                             0.5F);
    settle();
    widget = find_widget(label, scope);
  }
  if (widget == nullptr) throw std::runtime_error("no widget \"" + label + "\" " + scope);
  return {widget->box.GetCenter().x, widget->box.GetCenter().y};
}

std::vector<Vec2> Gui::places() const {
  std::vector<Vec2> all;
  for (const Widget& widget : widgets())
    if (widget.window->OuterRectClipped.Contains(widget.box.GetCenter()))
      all.emplace_back(widget.box.GetCenter().x, widget.box.GetCenter().y);
  return all;
}

void Gui::click_at(const Vec2& point) {
  drag(point, Vec2(0));
}

void Gui::drag(const Vec2& from, const Vec2& by, int button, bool ctrl) {
  hold(from, by, button, ctrl);
  release(button, ctrl);
}

void Gui::hold(const Vec2& from, const Vec2& by, int button, bool ctrl) {
  shell->feed(MouseMove{from});
  shell->feed(MouseButton{button, true, false, ctrl});
  for (int step = 1; step <= 4 && by != Vec2(0); ++step) {
    settle();
    shell->feed(MouseMove{from + by * (step / 4.0)});
  }
}

void Gui::release(int button, bool ctrl) {
  shell->feed(MouseButton{button, false, false, ctrl});
  settle();
}

void Gui::keys(const std::string& names) {
  std::istringstream words(names);
  for (std::string name; words >> name;) shell->feed(KeyPress{parse_key(name).value()});
  settle();
}

void Gui::type(const std::string& text) {
  for (const char letter : text) shell->feed(KeyPress{{static_cast<char32_t>(letter)}});
  settle();
}

void Gui::enter(const std::string& label, const std::string& text, const std::string& scope) {
  click(label, scope);
  type(text);
  keys("Enter");
}

Vec2 Gui::on_screen(const Vec3& point) const {
  return Vec2(shell->view_corner()) +
         Artist().draw(bench->document().frame(), shell->viewpoint()).lens.project(point).value();
}

std::string Gui::notices() const {
  std::string all;
  for (const std::string& notice : shell->notices()) all += notice + "\n";
  return all;
}

}  // namespace carom
