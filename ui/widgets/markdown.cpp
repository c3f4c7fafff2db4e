#include "ui/widgets/markdown.hpp"

#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// The pieces between the separators that no backslash precedes, without their markup.
std::vector<std::string> plain_pieces(std::string_view text, char separator) {
  std::vector<std::string> pieces(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == separator)
      pieces.emplace_back();
    else if (text[i] != '`' && text[i] != '*')
      pieces.back() += text[i] == '\\' && i + 1 < text.size() ? text[++i]
                       : text[i] == '\n'                      ? ' '
                                                              : text[i];
  }
  return pieces;
}

std::string_view take_until(std::string_view& rest, std::string_view end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(std::min(rest.size(), taken.size() + end.size()));
  return taken;
}

void markdown_table(const Ui& ui, std::string_view rows) {
  const auto cells_of = [](std::string_view row) {
    return plain_pieces(row.substr(1, row.size() - 2), '|');
  };
  const std::vector<std::string> headings = cells_of(take_until(rows, "\n"));
  take_until(rows, "\n");
  ImGui::PushID(rows.data());
  if (ImGui::BeginTable("Table", static_cast<int>(headings.size()),
                        ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchSame)) {
    const auto add_row = [&](const std::vector<std::string>& cells, ImU32 color) {
      for (const std::string& cell : cells) {
        ImGui::TableNextColumn();
        paragraph(trimmed(cell), color);
      }
    };
    add_row(headings, ui.palette.dim);
    while (!rows.empty()) add_row(cells_of(take_until(rows, "\n")), ui.palette.text);
    ImGui::EndTable();
  }
  ImGui::PopID();
}

}  // namespace

void markdown_view(const Ui& ui, std::string_view markdown) {
  while (!markdown.empty()) {
    std::string_view block = trimmed(take_until(markdown, "\n\n"));
    if (block.starts_with('#')) {
      ImGui::Spacing();
      bold_text(ui, plain_pieces(block.substr(block.find(' ') + 1), '\0')[0]);
    } else if (block.starts_with('|')) {
      markdown_table(ui, block);
    } else if (block.starts_with("```") || block.starts_with("- ")) {
      const bool is_code = block.starts_with("```");
      while (!block.empty())
        if (const std::string_view line = take_until(block, "\n"); !line.starts_with("```"))
          paragraph(plain_pieces(line, '\0')[0], is_code ? ui.palette.dim : ui.palette.text);
    } else {
      paragraph(plain_pieces(block, '\0')[0], ui.palette.text);
    }
  }
}

}  // namespace carom
