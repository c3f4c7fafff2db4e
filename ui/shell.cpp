#include "ui/shell.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "core/workbench/editing.hpp"
#include "core/workbench/shown_graph.hpp"
#include "ui/backend.hpp"
#include "ui/dialogs/data_dialogs.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/drops.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/dialogs/file_watch.hpp"
#include "ui/dialogs/recovery_dialog.hpp"
#include "ui/dialogs/share_actions.hpp"
#include "ui/gestures.hpp"
#include "ui/keyboard_focus.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/toasts.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/workspace.hpp"

namespace carom {
namespace {

/// Of text, in a screen 720 points high, for the back row.
constexpr float kPresentedScale = 1.5F;
constexpr float kWidestPhone = 600;  // points

void zoom_by(Preferences& preferences, double step) {
  preferences.zoom = std::clamp(std::round((preferences.zoom + step) * 10) / 10,
                                Preferences::kZoom.min, Preferences::kZoom.max);
}

void flip(bool& flag) {
  flag = !flag;
}

}  // namespace

class Shell::Parts {
 public:
  Parts(Workbench& bench, Preferences& preferences, Output output)
      : backend(output),
        files(bench, preferences, dialogs),
        ui{bench, preferences, input, dialogs, files} {
    bench.is_showing = [this](Request request) { return is_showing(request); };
    unasked_ = std::exchange(bench.after_asking,
                             [this](std::string_view lab, const Workbench::Then& then) {
                               files.after_asking({lab}, then);
                             });
  }
  ~Parts() {
    ui.bench.is_showing = [](Request /*request*/) { return false; };
    ui.bench.after_asking = unasked_;
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  void frame(const glm::ivec2& size, float scale, double seconds) {
    if (ui.is_presenting)
      scale = kPresentedScale * std::max(scale, static_cast<float>(size.y) / 720);
    restyle(ImGui::IsMouseDown(0) ? ui.scale : scale * static_cast<float>(ui.preferences.zoom));
    ui.bench.set_snapshot_budget(ui.preferences.timeline_bytes());
    ui.is_phone = static_cast<float>(size.x) < ui.px(kWidestPhone);
    ui.is_working = false;
    ui.control_buttons.clear();
    input.deliver(keyboard(), {[this](Key key) { return focus.route(ui, key); },
                               [this](const KeyPress& press) { return on_key(press); },
                               [this](const FileDrop& drop) { on_drop(drop); }});
    backend.begin_frame(size, seconds);
    focus.begin_frame(ui);
    if (ui.fields.frames_until_focus > 0) --ui.fields.frames_until_focus;
    if (!ImGui::IsMouseDown(0)) ui.fields.gesture_has_edited = false;
    if (input.was_tapped(keys::kEsc) && !dialogs.any() && is_popup_open())
      ImGui::ClosePopupToLevel(0, true);
    if (std::exchange(is_asked_to_quit, false)) give_up_dialogs();
    drops.take_next(ui);
    update_explanation(ui);
    ui.bench.tab().typed.reset();  // its field says so again, if it is still being typed in
    ui.language =
        ui.hosts_lessons || can_be_drawn(ui.bench.language()) ? ui.bench.language() : Language();
    if (!ui.is_presenting && !ui.bench.shows_lesson()) top_bar(ui);
    workspace.show(ui, size);
    std::erase_if(ui.fields.typing, [](const auto& entry) {
      return entry.second.frame != ImGui::GetFrameCount();
    });  // its field is gone
    serve_requests();
    watch.tick(ui);
    dialogs.show(ui);
    toasts.show(ui, workspace.viewport.visible_area());
    focus.end_frame(ui);
    ImGui::Render();
  }

  void on_hold(const KeyHold& hold) {
    if (!hold.is_down || (keyboard() == InputQueue::Keyboard::Lab && !ui.is_navigating))
      ui.bench.hold(hold.key, hold.is_down);
  }

  Backend backend;
  Gestures gestures;
  InputQueue input;
  Dialogs dialogs;
  FileActions files;
  Ui ui;
  Workspace workspace;
  FileWatch watch;
  Drops drops;
  Toasts toasts;
  KeyboardFocus focus;
  std::function<void(HostScreen)> show_in_host;
  bool is_asked_to_quit = false;

 private:
  void give_up_dialogs() {
    dialogs.close_all();
    if (is_popup_open()) ImGui::ClosePopupToLevel(0, true);
    ui.bench.post(Request::Quit);
  }

  bool is_showing(Request request) const {
    const Layout& layout = ui.layout();
    switch (request) {
      case Request::Sidebar:
        return layout.shows_sidebar;
      case Request::Plots:
        return layout.shows_plots;
      case Request::Ledger:
        return layout.shows_ledger;
      case Request::Explain:
        return layout.shows_sidebar && layout.explains();
      default:
        return request == Request::Present && ui.is_presenting;
    }
  }

  void show_page(SidebarPage page) const {
    ui.layout().page = page;
    ui.layout().shows_sidebar = true;
  }

  void restyle(float scale) {
    if (scale != ui.scale || ui.fonts.regular == nullptr) ui.fonts = backend.reload_fonts(scale);
    ui.scale = scale;
    ui.palette = palette_for(ui.preferences.light_theme);
    apply_theme(ui.palette, scale);
  }

  InputQueue::Keyboard keyboard() const {
    if (ui.fields.frames_until_focus > 0) return InputQueue::Keyboard::Held;
    const bool is_taken = dialogs.any() || is_popup_open() || !ui.fields.typing.empty();
    return is_taken ? InputQueue::Keyboard::Widget : InputQueue::Keyboard::Lab;
  }

  bool on_key(const KeyPress& press) {
    if (press.key.code == keys::kEsc && std::exchange(ui.is_presenting, false)) return false;
    if (ui.bench.has_control(press.plain.value_or(press.key))) return false;
    const Key key =
        press.plain && ui.bench.command_for(press.key) == nullptr ? *press.plain : press.key;
    const Command* command = ui.bench.command_for(key);
    if (command == nullptr || dialogs.any() || ui.bench.student.is_graded ||
        workspace.viewport.is_disturbed_by(press.key))
      return false;
    if (!ui.fields.typing.empty() && !ImGui::IsMouseDown(0)) {  // what was typed is committed first
      ImGui::ClearActiveID();
      deferred_ = command;
      return true;
    }
    const std::string name = shown_key(key);
    workspace.viewport.echo = {
        name == command->label ? name : fmt::format("{}  ·  {}", name, command->label),
        ImGui::GetTime()};
    ui.bench.run(*command, press.is_repeat, press.key.shift);
    serve_requests();
    return dialogs.any() || ui.wants_name_focus;
  }

  void on_drop(const FileDrop& drop) {
    if (ui.bench.student.is_graded) return;
    std::optional<int> plate;
    if (ui.scene().mobile)
      plate = workspace.viewport.plate_under_mouse(ui)
                  .value_or(PlateProbe{ui.scene().mobile->selected})
                  .plate;
    drops.add(ui, drop.paths, plate);
  }

  void serve_requests() {
    if (const Command* command = std::exchange(deferred_, nullptr)) ui.bench.run(*command);
    for (const Request request : ui.bench.take_requests())
      if (!dialogs.any()) serve(request);
  }

  void serve(Request request) {
    switch (request) {
      case Request::Quit:
        return files.quit();
      case Request::New:
        return files.new_scene();
      case Request::Open:
        return files.browse_to_open();
      case Request::Recover:
        return offer_all_copies(ui, files.recovery());
      case Request::Save:
        return files.save();
      case Request::SaveAs:
        return files.save_as();
      case Request::SaveStartAs:
        return files.save_start_as();
      case Request::CopyLink:
        return copy_link(ui);
      case Request::SavePage:
        return save_page(ui);
      case Request::Help:
        return dialogs.open(help_dialog());
      case Request::About:
        return dialogs.open(about_dialog());
      case Request::Preferences:
        return dialogs.open(preferences_dialog());
      case Request::Gallery:
        return ui.hosts_lessons ? show_in_host(HostScreen::Gallery)
                                : dialogs.open(gallery_dialog(ui.bench));
      case Request::SetHomework:
        return dialogs.open(homework_dialog());
      case Request::MakeAssignment:
        return dialogs.open(assignment_dialog(ui));
      case Request::WriteLesson:
        ui.is_writing_lesson = true;
        return;
      case Request::NextPanel:
        return focus.go_to_panel(ui, 1);
      case Request::PreviousPanel:
        return focus.go_to_panel(ui, -1);
      case Request::Palette:
        return dialogs.open(palette_dialog());
      case Request::Export:
        return dialogs.open(export_dialog(ui));
      case Request::NormalModes:
        return dialogs.open(modes_dialog(ui.bench));
      case Request::Compare:
        return choose_trajectory(ui);
      case Request::ToggleTheme:
        return flip(ui.preferences.light_theme);
      case Request::Plots:
        return flip(ui.preferences.layout.shows_plots);
      case Request::Ledger:
        return flip(ui.layout().shows_ledger);
      case Request::Sidebar:
        return flip(ui.layout().shows_sidebar);
      case Request::Explain:
        return show_page(is_showing(request) ? SidebarPage::Lab : SidebarPage::Explain);
      case Request::OwnGraphs:
        ui.layout().shows_plots = ui.shows_own_graphs = true;
        return;
      case Request::LessonPage:
        return show_page(SidebarPage::Lesson);
      case Request::Rename:
        ui.wants_name_focus = true;
        return show_page(SidebarPage::Objects);
      case Request::Present:
        ui.shows_caption = true;
        return flip(ui.is_presenting);
      case Request::Enlarge:
        return zoom_by(ui.preferences, 0.1);
      case Request::Shrink:
        return zoom_by(ui.preferences, -0.1);
      case Request::UsualSize:
        return zoom_by(ui.preferences, 1 - ui.preferences.zoom);
      case Request::Copy:
        return copy();
      case Request::Cut:
        copy();
        return delete_selection(ui.bench);
      case Request::Paste:
        return paste();
    }
  }

  void copy() const { ImGui::SetClipboardText(copied_text(ui.bench.document()).c_str()); }

  void paste() {
    const char* text = ImGui::GetClipboardText();
    ui.bench.attempt([&] { paste_text(ui.bench, text != nullptr && *text != 0 ? text : "{}"); });
  }

  const Command* deferred_ = nullptr;
  decltype(Workbench::after_asking) unasked_;  ///< what the workbench does without a window
};

Shell::Shell(Workbench& bench, Preferences& preferences, Output output)
    : parts_(std::make_unique<Parts>(bench, preferences, output)) {}
Shell::~Shell() = default;

void Shell::use_clipboard(Clipboard clipboard) {
  parts_->backend.use_clipboard(std::move(clipboard));
}
void Shell::use_file_chooser(FileChooser chooser) {
  parts_->dialogs.use_chooser(std::move(chooser));
}

void Shell::use_studio(Studio studio) {
  parts_->ui.studio = std::move(studio);
}

void Shell::use_recovery(Recovery& recovery) {
  parts_->files.use_recovery(recovery);
  offer_new_copies(parts_->ui, recovery);
}

void Shell::use_host(std::function<void(HostScreen)> show) {
  parts_->show_in_host = std::move(show);
  parts_->ui.hosts_lessons = true;
}

void Shell::welcome() {
  if (std::exchange(parts_->ui.preferences.has_been_welcomed, true) || parts_->dialogs.any())
    return;
  parts_->ui.hosts_lessons
      ? parts_->show_in_host(HostScreen::Welcome)
      : parts_->dialogs.open(welcome_dialog(Language(parts_->ui.bench.users_language)));
}

void Shell::new_sandbox() {
  parts_->files.new_in_editor();
}

void Shell::use_graph_tool(GraphTool tool, std::size_t graph) {
  Ui& ui = parts_->ui;
  if (tool == GraphTool::Save)
    save_chart(ui, shown_graph(ui.bench, graph, ui.language).chart, std::nullopt, "graph");
  if (tool == GraphTool::Import) import_points(ui, graph);
  if (tool == GraphTool::Fit && can_be_fitted(ui.scene(), graph))
    ui.dialogs.open(fit_dialog(ui.scene(), graph));
}

bool Shell::is_navigating() const {
  return parts_->ui.is_navigating;
}

void Shell::tick(double seconds) {
  parts_->ui.bench.tick(seconds);
  update_explanation(parts_->ui);
}

std::size_t Shell::fingerprint() const {
  std::size_t print = 0;
  const ImDrawData& drawn = *ImGui::GetDrawData();
  for (int i = 0; i < drawn.CmdListsCount; ++i) {
    const ImVector<ImDrawVert>& vertices = drawn.CmdLists[i]->VtxBuffer;
    print = 31 * print +
            std::hash<std::string_view>()({reinterpret_cast<const char*>(vertices.Data),
                                           static_cast<std::size_t>(vertices.size_in_bytes())});
  }
  return print;
}

bool Shell::is_presenting() const {
  return parts_->ui.is_presenting;
}

bool Shell::is_typing() const {
  return ImGui::GetIO().WantTextInput;
}

void Shell::tell(std::string title, std::string message) {
  parts_->dialogs.open(question(std::move(title), std::move(message), {{"Close"}}));
}

void Shell::ask_to_quit() {
  parts_->is_asked_to_quit = true;
}

// A game's keys do not wait for a frame.
void Shell::feed(const InputEvent& event) {
  if (const auto* touch = std::get_if<Touch>(&event))
    for (const InputEvent& meant : parts_->gestures.translate(*touch, parts_->ui)) feed(meant);
  if (const auto* hold = std::get_if<KeyHold>(&event)) parts_->on_hold(*hold);
  if (std::holds_alternative<FocusLoss>(event)) parts_->ui.bench.release_keys();
  parts_->input.push(event);
}
void Shell::frame(const glm::ivec2& size, double scale, double seconds) {
  parts_->frame(size, static_cast<float>(scale), seconds);
}
void Shell::paint() {
  parts_->backend.paint();
}
glm::ivec2 Shell::view_corner() const {
  return parts_->workspace.viewport.area().corner;
}
Viewpoint Shell::viewpoint() const {
  return parts_->workspace.viewport.viewpoint(parts_->ui);
}
std::vector<std::string> Shell::notices() const {
  return parts_->toasts.notices();
}
std::string Shell::dialog_text() const {
  return parts_->dialogs.words();
}
bool Shell::has_input_waiting() const {
  return !parts_->input.empty() || parts_->is_asked_to_quit || parts_->ui.is_working;
}
bool Shell::has_quit() const {
  return parts_->files.has_quit();
}

std::string Shell::title() const {
  const Workbench& bench = parts_->ui.bench;
  return fmt::format("{}{} - {} - Carom", bench.original().has_unsaved_edits() ? "*" : "",
                     name_of(bench.original()), bench.tab().lab->about.label);
}

Cursor Shell::cursor() const {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
      return Cursor::Text;
    case ImGuiMouseCursor_ResizeEW:
      return Cursor::Sideways;
    case ImGuiMouseCursor_ResizeNS:
      return Cursor::UpDown;
    case ImGuiMouseCursor_Hand:
      return Cursor::Hand;
    default:
      return Cursor::Arrow;
  }
}

}  // namespace carom
