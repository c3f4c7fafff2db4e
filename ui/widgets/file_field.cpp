#include "ui/widgets/file_field.hpp"

#include "core/base/words.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {

void set_file(Workbench& bench, const std::string& pointer, const FilePath& path) {
  const View old = bench.document().editable(pointer).value();
  std::any value = default_of(*old.type).copy();
  Ref{old.type, old.type->held_by(value)}.text() = path.string();
  bench.edit({"Change " + lower_case(old.field->label), {Edit::set(pointer, value)}});
}

void file_field(Ui& ui, const std::string& pointer, const FieldInfo& info, const std::string& path,
                float width) {
  const bool is_picture = info.style == Style::PictureFile;
  const FilePath file(path);
  const float clear_width = ImGui::GetFrameHeight() + ui.px(10);
  if (button(ui, "", info.label, std::max(1.0F, width - clear_width))) {
    const std::vector<std::string> extensions =
        is_picture ? std::vector<std::string>{".png", ".jpg", ".jpeg"}
                   : std::vector<std::string>{".obj"};
    ui.dialogs.choose_file(
        {is_picture ? "Choose a picture" : "Choose a mesh", false, extensions,
         (path.empty() ? ui.bench.document().file().value_or("") : file).parent_path() / "",
         [&bench = ui.bench, pointer](const FilePath& chosen) {
           set_file(bench, pointer, chosen);
         }});
  }
  ImGui::PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  draw_text({ImGui::GetItemRectMin().x + ui.px(7),
             ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
            ui.palette.text, path.empty() ? "Choose…" : printable(file.filename().string()));
  ImGui::PopClipRect();
  tooltip(ui, path.empty() ? std::string(info.label) : printable(path, 300), info.help);
  ImGui::SameLine();
  ImGui::BeginDisabled(path.empty());
  if (icon_button(ui, icons::kTrash, "Clear", "Go back to the default."))
    set_file(ui.bench, pointer, {});
  ImGui::EndDisabled();
}

}  // namespace carom
