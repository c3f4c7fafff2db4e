#include "ui/dialogs/download_name.hpp"

#include "ui/dialogs/file_format.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

FilePath download_path(std::string name, const std::vector<std::string>& extensions) {
  std::ranges::replace(name, '/', '-');
  if (std::ranges::count(extensions, extension_of(name)) == 0) name += extensions[0];
  return home_folder() / name;
}

}  // namespace

Dialog download_name_dialog(FileQuery query) {
  std::string title = query.title;
  std::string suggested = query.suggestion.filename().string();
  return {
      std::move(title), 440,
      [query = std::move(query), name = std::move(suggested), wants_focus = true](Ui& ui) mutable {
        const float width = row_label(ui, "Name");
        if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus, false)) focus_next_field(ui);
        live_text_field("File name", name, width, ImGuiInputTextFlags_AutoSelectAll);
        format_row(ui, query.extensions, name);
        const std::string problem = format_problem(query.extensions, name);
        if (!problem.empty()) text(problem, ui.palette.error);
        const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Cancel", "Download"});
        if (pressed != 1U) return pressed.has_value();
        const std::string typed = printable(trimmed(name), 200);
        wants_focus = typed.empty() || !problem.empty();
        if (!wants_focus) query.on_chosen(download_path(typed, query.extensions));
        return !wants_focus;
      }};
}

}  // namespace carom
