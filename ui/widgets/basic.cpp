#include "ui/widgets/basic.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "ui/icons.hpp"

namespace carom {
namespace {

constexpr float kTooltipDelay = 0.45F;  // s
constexpr float kLabelShare = 0.37F;

std::string with_true_minus(std::string number) {
  return number.starts_with('-') ? number.replace(0, 1, "−") : number;
}

}  // namespace

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

void bold_text(const Ui& ui, std::string_view words) {
  ImGui::PushFont(ui.fonts.bold);
  text(words, ui.palette.text);
  ImGui::PopFont();
}

std::string wrapped_at_spaces(std::string_view words, float width) {
  std::string lines(words);
  float used = 0;
  for (std::size_t at = 0; at < words.size();) {
    const std::size_t end = std::min(words.find_first_of(" \n", at + 1), words.size());
    const bool follows_break = words[at] == '\n';
    const float own =
        width_of(words.substr(at + (follows_break ? 1 : 0), end - at - (follows_break ? 1 : 0)));
    if (words[at] == ' ' && used > 0 && used + own > width) lines[at] = '\n';
    used = lines[at] == '\n' ? own : used + own;
    at = end;
  }
  return lines;
}

// Dear ImGui would also break after a point, as in "26.6°". It is left only words that are too
// long.
void paragraph(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(wrapped_at_spaces(words, ImGui::GetContentRegionAvail().x), color);
  ImGui::PopTextWrapPos();
}

void note(const Ui& ui, std::string_view words) {
  paragraph(words, ui.palette.dim);
}

float width_of(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void draw_text(const ImVec2& at, ImU32 color, std::string_view words) {
  if (!words.empty())
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(color), words.data(),
                                        words.data() + words.size());
}

void tooltip(const Ui& ui, std::string_view title, std::string_view help) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const bool is_waiting = context.HoveredId != 0 && context.HoveredIdTimer < kTooltipDelay;
  // Once the control has been used, its help would only hide the next one.
  const bool was_used = context.HoveredId != 0 && context.LastActiveId == context.HoveredId &&
                        context.LastActiveIdTimer < context.HoveredIdTimer;
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || is_waiting || was_used ||
      ImGui::IsAnyItemActive())
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(10), ui.px(8)});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ui.px(300));
  bold_text(ui, title);
  if (!help.empty()) text(help, ui.palette.dim);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool section(const Ui& ui, const char* title, bool open_at_first) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddLine({at.x, at.y + ui.px(2)},
                                      {at.x + ImGui::GetContentRegionAvail().x, at.y + ui.px(2)},
                                      ui.palette.border);
  ImGui::Dummy({0, 0});
  ImGui::PushFont(ui.fonts.bold);
  ImGui::PushStyleColor(ImGuiCol_Header, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, 0);  // its own arrow is too heavy
  const ImVec2 line = ImGui::GetCursorScreenPos();
  const float right = line.x + ImGui::GetContentRegionAvail().x;
  const bool is_open =
      ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopStyleColor(2);
  const float top = line.y + ImGui::GetStyle().FramePadding.y;
  draw_text({line.x, top}, ui.palette.text, {title, ImGui::FindRenderedTextEnd(title)});
  ImGui::PopFont();
  draw_text({right - ui.px(12), top}, ui.palette.dim, is_open ? icons::kOpen : icons::kFolded);
  return is_open;
}

float row_label(const Ui& ui, std::string_view label, std::string_view unit) {
  const float width = ImGui::GetContentRegionAvail().x;
  const float column = std::round(std::min(kLabelShare * width, ui.px(150)));
  const float left = ImGui::GetCursorPosX();
  const float unit_room = unit.empty() ? 0 : width_of(unit) + ui.px(4);
  ImGui::AlignTextToFramePadding();
  text(label, ui.palette.text);
  if (!unit.empty()) {
    ImGui::SameLine(0, ui.px(4));
    text(unit, ui.palette.dim);
  }
  if (width_of(label) + unit_room + ui.px(3) > column) {  // a long label gets a line of its own
    ImGui::SetCursorPosX(left + column);
    return width - column;
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + column);
  return width - column;
}

void readout(const Ui& ui, std::string_view label, std::string_view value, std::string_view help) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  text(label, ui.palette.dim);
  tooltip(ui, label, help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right - width_of(value)));
  text(value, ui.palette.text);
}

float share_of(float total, int count) {
  return std::max(
      1.0F, std::floor((total - static_cast<float>(count - 1) * ImGui::GetStyle().ItemSpacing.x) /
                       static_cast<float>(count)));
}

bool button(const Ui& ui, std::string_view face, std::string_view label, float width, bool is_lit) {
  if (is_lit) {
    ImGui::PushStyleColor(ImGuiCol_Button, ui.palette.accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, faded(ui.palette.accent, 0.88F));
    ImGui::PushStyleColor(ImGuiCol_Text, ui.palette.on_accent);
  }
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0 : ui.px(10), padding.y});
  const bool is_pressed = ImGui::Button(fmt::format("{}###{}", face, label).c_str(), {width, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(is_lit ? 3 : 0);
  return is_pressed;
}

bool icon_button(const Ui& ui, const char* icon, std::string_view label, std::string_view help,
                 bool is_lit) {
  ImGui::PushStyleColor(ImGuiCol_Text, is_lit ? ui.palette.accent : ui.palette.text);
  const bool is_pressed = button(ui, icon, label, ImGui::GetFrameHeight() + ui.px(4));
  ImGui::PopStyleColor();
  tooltip(ui, label, help);
  return is_pressed;
}

bool drop_down(const Ui& ui, std::string_view label, const std::vector<Choice>& choices,
               std::size_t& chosen, float width) {
  const std::size_t before = chosen;
  ImGui::SetNextItemWidth(width);
  if (!ImGui::BeginCombo(fmt::format("##{}", label).c_str(),
                         std::string(choices[chosen].label).c_str(), ImGuiComboFlags_HeightLarge)) {
    tooltip(ui, choices[chosen].label, choices[chosen].help);
    return false;
  }
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (ImGui::Selectable(std::string(choices[i].label).c_str(), i == before)) chosen = i;
    tooltip(ui, choices[i].label, choices[i].help);
  }
  ImGui::EndCombo();
  return chosen != before;
}

bool choice_widget(const Ui& ui, std::string_view label, const std::vector<Choice>& choices,
                   std::size_t& chosen, float width) {
  const float gap = ui.px(2);
  float spare = width + gap;
  for (const Choice& choice : choices) spare -= width_of(choice.label) + gap;
  spare /= static_cast<float>(choices.size());
  if (spare < ui.px(7)) return drop_down(ui, label, choices, chosen, width);
  const std::size_t before = chosen;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    if (button(ui, choices[i].label, choices[i].label, width_of(choices[i].label) + spare,
               i == before))
      chosen = i;
    tooltip(ui, choices[i].label, choices[i].help);
  }
  return chosen != before;
}

bool page_tab(const Ui& ui, std::string_view label, const ImVec2& size, bool is_current) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const bool is_pressed = ImGui::InvisibleButton(std::string(label).c_str(),
                                                 {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
  if (is_current)
    ImGui::GetWindowDrawList()->AddRectFilled({at.x + ui.px(4), at.y + size.y - ui.px(2)},
                                              {at.x + size.x - ui.px(4), at.y + size.y},
                                              ui.palette.accent);
  ImGui::PushFont(ui.fonts.bold);
  draw_text({std::round(at.x + (size.x - width_of(label)) / 2),
             std::round(at.y + (size.y - ImGui::GetTextLineHeight()) / 2)},
            is_current || ImGui::IsItemHovered() ? ui.palette.text : ui.palette.dim, label);
  ImGui::PopFont();
  return is_pressed;
}

bool list_row(const Ui& ui, std::string_view face, bool is_selected, ImU32 dot,
              ImGuiSelectableFlags flags) {
  ImVec2 at = ImGui::GetCursorScreenPos();
  const bool is_clicked = ImGui::Selectable(fmt::format("##{}", face).c_str(), is_selected, flags);
  if (dot != 0)
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {at.x + ui.px(9), at.y + ImGui::GetTextLineHeight() / 2}, ui.px(5), dot);
  at.x += ui.px(dot != 0 ? 22 : 4);
  draw_text(at, ui.palette.text, face);
  return is_clicked;
}

std::string shown_vector(const Vec3& vector, int decimals) {
  const auto part = [&](double x) {
    const double unit = std::pow(10, decimals);
    return std::abs(x) >= 1000 ? shown_number(x, 3)
                               : with_true_minus(fmt::format(
                                     "{:.{}f}", std::round(x * unit) / unit + 0.0, decimals));
  };
  return fmt::format("{}, {}, {}", part(vector.x), part(vector.y), part(vector.z));
}

Vec2 draw_label(const Ui& ui, const Vec2& corner, std::string_view words, ImU32 color) {
  const Vec2 size = imgui::vec(ImGui::CalcTextSize(words.data(), words.data() + words.size()));
  const Vec2 margin(ui.px(8), ui.px(5));
  ImGui::GetWindowDrawList()->AddRectFilled(imgui::vec(corner - margin),
                                            imgui::vec(corner + size + margin),
                                            faded(ui.palette.panel, 0.9F), ui.px(6));
  draw_text(imgui::vec(round(corner)), color != 0 ? color : ui.palette.text, words);
  return size + 2.0 * margin;
}

}  // namespace carom
