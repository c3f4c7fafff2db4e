#include "ui/shell.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "ui/backend.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/panels/toasts.hpp"
#include "ui/widgets/file_field.hpp"
#include "ui/workspace.hpp"

namespace carom {
namespace {

bool is_popup_open() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

Dialog help_dialog() {
  return {"Keys and mouse", 1000, [](Ui& ui) {
            ImGui::BeginChild("Page", {0, std::clamp(ImGui::GetIO().DisplaySize.y - ui.px(140),
                                                     ui.px(40), ui.px(560))});
            help_page(ui);
            ImGui::EndChild();
            return dialog_buttons(ui, {"Close"}).has_value();
          }};
}

}  // namespace

class Shell::Parts {
 public:
  Parts(Workbench& bench, Preferences& preferences, Output output)
      : backend(output),
        ui{bench, preferences, input, dialogs},
        files(bench, preferences, dialogs) {}

  void frame(const glm::ivec2& size, float scale, double seconds) {
    restyle(scale);
    input.deliver(keyboard(), {[this](const KeyPress& press) { return on_key(press); },
                               [this](const FileDrop& drop) { on_drop(drop); }});
    backend.begin_frame(size, seconds);
    if (ui.fields.frames_until_focus > 0) --ui.fields.frames_until_focus;
    if (!ImGui::IsMouseDown(0)) ui.fields.gesture_has_edited = false;
    if (input.was_tapped(keys::kEsc) && !dialogs.any() && is_popup_open())
      ImGui::ClosePopupToLevel(0, true);
    menu_bar(ui, workspace.layout, [this](const FilePath& path) { files.open(path); });
    workspace.show(ui, size);
    std::erase_if(ui.fields.typing, [](const auto& entry) {
      return entry.second.frame != ImGui::GetFrameCount();
    });  // its field is gone
    serve_requests();
    dialogs.show(ui);
    toasts.show(ui, workspace.viewport.area());
    ImGui::Render();
  }

  Backend backend;
  InputQueue input;
  Dialogs dialogs;
  Ui ui;
  Workspace workspace;
  FileActions files;
  Toasts toasts;

 private:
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
    const Command* command = ui.bench.command_for(press.key);
    if (command == nullptr || dialogs.any() || (press.key.ctrl && workspace.viewport.is_carrying()))
      return false;
    if (!ui.fields.typing.empty() && !ImGui::IsMouseDown(0)) {  // what was typed is committed first
      ImGui::ClearActiveID();
      deferred_ = command;
      return true;
    }
    workspace.echo = {fmt::format("{}   {}", key_name(press.key), command->label),
                      ImGui::GetTime()};
    ui.bench.run(*command, press.is_repeat, press.key.shift);
    serve_requests();
    return dialogs.any();
  }

  void on_drop(const FileDrop& drop) {
    if (dialogs.any()) return;
    if (!ui.scene().mobile || extension_of(drop.path) == ".json") return files.open(drop.path);
    const int plate = workspace.viewport.plate_under_mouse(ui)
                          .value_or(PlateProbe{ui.scene().mobile->selected})
                          .plate;
    set_file(ui.bench, fmt::format("/mobile/plates/{}/picture", plate), drop.path);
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
      case Request::Save:
        return files.save();
      case Request::SaveAs:
        return files.save_as();
      case Request::SaveStartAs:
        return files.save_start_as();
      case Request::Help:
        return dialogs.open(help_dialog());
      case Request::About:
        return dialogs.open(question(
            "Carom " CAROM_VERSION,
            "A simulation workbench for teaching and learning graphics and physics.", {{"Close"}}));
      case Request::ToggleTheme:
        ui.preferences.light_theme = !ui.preferences.light_theme;
    }
  }

  const Command* deferred_ = nullptr;
};

Shell::Shell(Workbench& bench, Preferences& preferences, Output output)
    : parts_(std::make_unique<Parts>(bench, preferences, output)) {}
Shell::~Shell() = default;

void Shell::use_clipboard(Clipboard clipboard) {
  parts_->backend.use_clipboard(std::move(clipboard));
}
void Shell::feed(const InputEvent& event) {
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
std::vector<Notice> Shell::notices() const {
  return parts_->toasts.notices();
}
bool Shell::has_input_waiting() const {
  return !parts_->input.empty();
}
bool Shell::has_quit() const {
  return parts_->files.has_quit();
}

std::string Shell::title() const {
  const Workbench& bench = parts_->ui.bench;
  return fmt::format("{}{} - {} - Carom", bench.document().has_unsaved_edits() ? "*" : "",
                     name_of(bench.document()), description_of(bench.tab().lab->id).label);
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
