#include "ui/theme.hpp"

#include "core/view/artist.hpp"
#include "core/view/fonts.hpp"
#include "ui/imgui_versions.hpp"

namespace carom {

namespace {

constexpr float kTextSize = 16;
constexpr float kSmallTextSize = 13.5F;

constexpr ImU32 rgb(unsigned hex) {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU, 255);
}

ImFont* add_font(std::size_t file, float size, const ImWchar* ranges, bool is_merged) {
  const std::string_view bytes = font_files()[file].bytes;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = is_merged;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                    static_cast<int>(bytes.size()),
                                                    std::round(size), &config, ranges);
}

void set_sizes(ImGuiStyle& style) {
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {6, 3};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 10;
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = style.TabRounding = 4;
  style.PopupRounding = 6;
  style.DisabledAlpha = 0.4F;
}

void set_colors(ImGuiStyle& style, const Palette& palette) {
  const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set(palette.text, {ImGuiCol_Text});
  set(palette.dim,
      {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(palette.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  set(palette.chrome, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  set(palette.field, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(palette.hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                        ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
  set(palette.border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
  set(palette.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(faded(palette.accent, 0.35F),
      {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
  set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_NavHighlight});
  set(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Palette palette_for(bool light) {
  if (light)
    return {rgb(0xFFFFFF), rgb(0xFFFFFF), rgb(0xECEFF3),       rgb(0xDCE1E9), rgb(0xD5DAE2),
            rgb(0x1B212B), rgb(0x5A6474), rgb(0x2463D1),       rgb(0xFFFFFF), rgb(0x9A6200),
            rgb(0xC22F2F), rgb(0x17703A), {0.915, 0.93, 0.955}};
  return {rgb(0x15181D), rgb(0x1A1D24), rgb(0x292E38), rgb(0x38404E), rgb(0x2F3540),
          rgb(0xE8EBF0), rgb(0x9CA6B6), rgb(0x62A0FF), rgb(0x0C1526), rgb(0xF0B849),
          rgb(0xFF7B72), rgb(0x6FD68E), kDarkStage};
}

void apply_theme(const Palette& palette, float scale) {
  ImGuiStyle style;
  set_sizes(style);
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};
  set_colors(style, palette);
  ImGui::GetStyle() = style;
}

Fonts load_fonts(float scale) {
  // Latin, Greek, Cyrillic, punctuation, super- and subscripts, ℓ, arrows and mathematics.
  static constexpr std::array<ImWchar, 19> kText{
      0x20,   0x24F,  0x370,  0x4FF,  0x1D40, 0x1D40, 0x1E00, 0x1EFF, 0x2010, 0x209F,
      0x2113, 0x2113, 0x2190, 0x2199, 0x2202, 0x2265, 0xFFFD, 0xFFFD, 0};
  static constexpr std::array<ImWchar, 7> kTitle{0x20, 0x17F, 0x391, 0x3CE, 0x401, 0x451, 0};
  static constexpr std::array<ImWchar, 3> kIcons{0xF000, 0xF1FF, 0};
  ImGui::GetIO().Fonts->Clear();
  Fonts fonts;
  fonts.regular = add_font(0, kTextSize * scale, kText.data(), false);
  if (font_files().size() > 2) add_font(2, 0.82F * kTextSize * scale, kIcons.data(), true);
  fonts.bold = add_font(1, kTextSize * scale, kText.data(), false);
  fonts.small = add_font(0, kSmallTextSize * scale, kText.data(), false);
  fonts.title = add_font(1, 2.4F * kTextSize * scale, kTitle.data(), false);
  imgui::build_fonts();
  return fonts;
}

bool can_be_drawn(const Language& language) {
  return language.code() != "zh" && language.code() != "ar";
}

ImU32 faded(ImU32 color, float opacity) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * opacity) << IM_COL32_A_SHIFT;
}

ImU32 packed(const Color& color) {
  const glm::vec3 c = color;
  return ImGui::ColorConvertFloat4ToU32({c.r, c.g, c.b, 1});
}

Color unpacked(ImU32 color) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
  return {parts.x, parts.y, parts.z};
}

}  // namespace carom
