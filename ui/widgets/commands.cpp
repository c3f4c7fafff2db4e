#include "ui/widgets/commands.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/platform.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// A page takes Alt for Ctrl in any shortcut, and names it so in these.
bool is_kept_by_browsers(Key key) {
  const std::u32string_view kept = key.shift ? U"bjo" : U"lnqrtw,123456789";
  return key.ctrl && kept.find(key.code) != std::u32string_view::npos;
}

bool is_checked(const Ui& ui, const Command& command) {
  return command.checked && command.checked(ui.bench);
}

/// Wraps a widget, which returns whether it was pressed, in what every command's widget needs.
template <class Widget>
void offer(Ui& ui, std::string_view id, const Widget& widget) {
  const Command& command = ui.bench.command(id);
  ImGui::BeginDisabled(!ui.bench.is_enabled(command));
  const bool is_pressed = widget(command);
  ImGui::EndDisabled();
  tooltip(ui,
          command.keys.empty() ? command.label
                               : fmt::format("{}  ({})", command.label, keys_text(command)),
          command.help);
  if (is_pressed) ui.bench.run(command, false, ImGui::GetIO().KeyShift);
}

/// Drawn inside the right end of the last item.
void draw_keycap(const Ui& ui, std::string_view name, bool is_lit) {
  const ImVec2 high(ImGui::GetItemRectMax().x - ui.px(4), ImGui::GetItemRectMax().y - ui.px(3));
  const ImVec2 low(high.x - std::max(width_of(name) + ui.px(8), ui.px(18)),
                   ImGui::GetItemRectMin().y + ui.px(3));
  const ImU32 ink = is_lit ? ui.palette.on_accent : ui.palette.dim;
  ImGui::GetWindowDrawList()->AddRect(low, high, ImGui::GetColorU32(faded(ink, 0.45F)), ui.px(3));
  draw_text({std::round((low.x + high.x - width_of(name)) / 2), low.y + ui.px(1)}, ink, name);
}

}  // namespace

std::string shown_key(Key key) {
  if (is_in_browser() && is_kept_by_browsers(key)) return "Alt" + key_name(key).substr(4);
  return key == Key{'l'} ? "ℓ" : key_name(key);
}

std::string keys_text(const Command& command) {
  std::vector<std::string> names;
  for (const Key key : command.keys)
    if (key.ctrl || key.code != command.keys[0].code || names.empty())
      names.push_back(shown_key(key));  // its help explains Shift
  return list_alternatives({names.begin(), names.end()});
}

void command_button(Ui& ui, std::string_view id, float width, std::string_view face) {
  offer(ui, id, [&](const Command& command) {
    const std::string shown = ui.language.translated(face.empty() ? command.label : face);
    const bool is_arrow = !command.keys.empty() && command.keys[0].code >= keys::kLeft &&
                          command.keys[0].code <= keys::kDown;
    const std::string key = command.keys.empty() || is_arrow
                                ? ""
                                : shown_key(command.keys[0]);  // an arrow is its own face
    const float needed = width_of(shown) + std::max(width_of(key), ui.px(10)) + ui.px(23);
    const bool is_lit = is_checked(ui, command);
    if (key.empty() || (width > 0 && width < needed))
      return button(ui, shown, command.label, width, is_lit);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const bool is_pressed =
        button(ui, "", command.label, width > 0 ? width : needed + ui.px(6), is_lit);
    draw_text({at.x + ui.px(8), at.y + ImGui::GetStyle().FramePadding.y},
              is_lit ? ui.palette.on_accent : ui.palette.text, shown);
    draw_keycap(ui, key, is_lit);
    return is_pressed;
  });
}

void command_row(Ui& ui, std::initializer_list<std::string_view> ids) {
  const float width = share_of(ImGui::GetContentRegionAvail().x, static_cast<int>(ids.size()));
  for (const std::string_view& id : ids) {
    if (&id != ids.begin()) ImGui::SameLine();
    command_button(ui, id, width);
  }
}

void command_faces(Ui& ui,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> buttons,
                   float total) {
  const float width = share_of(total > 0 ? total : ImGui::GetContentRegionAvail().x,
                               static_cast<int>(buttons.size()));
  for (const auto& each : buttons) {
    if (&each != buttons.begin()) ImGui::SameLine();
    command_button(ui, each.first, width, each.second);
  }
}

void command_icon(Ui& ui, std::string_view id, const char* icon) {
  offer(ui, id, [&](const Command& command) {
    return button(ui, icon, command.label, ImGui::GetFrameHeight() + ui.px(4),
                  is_checked(ui, command));
  });
}

void command_tool(Ui& ui, std::string_view id, const char* icon, float width, bool is_lit) {
  offer(ui, id, [&](const Command& command) {
    const std::string words = ui.language.translated(command.label);
    const std::string face = *icon == 0 ? words : fmt::format("{}  {}", icon, words);
    return button(ui, face, command.label,
                  width > 0 ? std::max(width, width_of(face) + ui.px(12)) : 0,
                  is_lit || is_checked(ui, command));
  });
}

bool tile(const Ui& ui, const char* icon, std::string_view name, std::string_view label,
          bool is_lit) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? faded(ui.palette.accent, 0.2F) : 0);
  const bool is_pressed = ImGui::Button(fmt::format("###{}", label).c_str(), {width, ui.px(46)});
  ImGui::PopStyleColor();
  const auto centred = [&](std::string_view words, float top, ImU32 color) {
    draw_text({std::round(at.x + (width - width_of(words)) / 2), at.y + ui.px(top)},
              is_lit ? ui.palette.accent : color, words);
  };
  centred(icon, 7, ui.palette.text);
  ImGui::PushFont(ui.fonts.small);
  centred(name, 27, ui.palette.dim);
  ImGui::PopFont();
  return is_pressed;
}

void command_tile(Ui& ui, std::string_view id, const char* icon, std::string_view name) {
  offer(ui, id, [&](const Command& command) {
    return tile(ui, icon, name, command.label, is_checked(ui, command));
  });
}

void command_menu_items(Ui& ui, std::initializer_list<std::string_view> ids) {
  for (const std::string_view id : ids) id.empty() ? ImGui::Separator() : command_menu_item(ui, id);
}

void command_checkbox(Ui& ui, std::string_view id) {
  offer(ui, id, [&](const Command& command) {
    bool checked = is_checked(ui, command);
    return ImGui::Checkbox(command.label.c_str(), &checked);
  });
}

void command_menu_item(Ui& ui, std::string_view id, std::string_view suffix) {
  offer(ui, id, [&](const Command& command) {
    const std::string key = command.keys.empty() ? "" : shown_key(command.keys[0]);
    return ImGui::MenuItem(fmt::format("{}{}###{}", command.label, suffix, command.label).c_str(),
                           key.c_str(), is_checked(ui, command));
  });
}

}  // namespace carom
