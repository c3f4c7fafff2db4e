#include "core/workbench/gallery.hpp"

#include "core/lesson/typeset.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr float kCardWidth = 250;  // points
constexpr float kPictureShare = 0.6F;

/// All of it is a button. Thumbnails are drawn as they come into view, one to a frame.
bool card_button(Ui& ui, const Card& card) {
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + width, low.y + width * kPictureShare);
  ImGui::Dummy({width, width * kPictureShare});
  const std::string key = card.name + (ui.preferences.light_theme ? " light" : "");
  if (ui.studio.paint && !ui.thumbnails.contains(key) && ImGui::IsItemVisible() &&
      !std::exchange(ui.is_working, true))
    ui.thumbnails[key] =
        ui.studio.keep(thumbnail_of(card,
                                    {.size = {ui.px(kCardWidth), ui.px(kCardWidth * kPictureShare)},
                                     .pixels_per_point = 0.6 * ui.scale,
                                     .background = ui.palette.stage},
                                    ui.studio.paint),
                       0);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, ui.palette.field, ui.px(6));
  if (const auto found = ui.thumbnails.find(key); found != ui.thumbnails.end())
    canvas.AddImageRounded(imgui::texture(found->second), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE,
                           ui.px(6));
  bold_text(ui, card.scene.title);
  note(ui, plain_words(typeset(card.scene.description, card.scene.parameters, ui.language)));
  const float bottom = ImGui::GetItemRectMax().y;
  ImGui::SetCursorScreenPos(low);
  const bool is_pressed = ImGui::InvisibleButton(card.scene.title.c_str(), {width, bottom - low.y});
  if (ImGui::IsItemHovered()) canvas.AddRect(low, high, ui.palette.accent, ui.px(6), 0, ui.px(2));
  ImGui::Dummy({0, ui.px(6)});
  return is_pressed;
}

/// Those that share a heading. Returns the one that was clicked.
const Card* card_group(Ui& ui, std::span<const Card> cards) {
  const Card* chosen = nullptr;
  text(ui.language.translated(cards[0].heading), ui.palette.accent);
  const int columns =
      std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / ui.px(kCardWidth)));
  if (!ImGui::BeginTable(cards[0].heading.c_str(), columns, ImGuiTableFlags_SizingStretchSame))
    return chosen;
  for (const Card& card : cards) {
    ImGui::TableNextColumn();
    if (card_button(ui, card)) chosen = &card;
  }
  ImGui::EndTable();
  return chosen;
}

bool card_pages(Ui& ui, const std::vector<Card>& cards, std::size_t& page) {
  choice_widget(ui, "Page",
                {{"", "Lessons", "Experiments with sliders, graphs and questions."},
                 {"", "Scenes", "What each lab can do."}},
                page, ui.px(240));
  const Card* chosen = nullptr;
  imgui::begin_child(page == 0 ? "Lesson cards" : "Cards",
                     {0, std::max(ImGui::GetIO().DisplaySize.y - ui.px(170), ui.px(40))});
  for (auto first = cards.begin(); first != cards.end();) {
    const auto end = std::find_if(first, cards.end(),
                                  [&](const Card& card) { return card.heading != first->heading; });
    if (first->scene.lesson.has_value() == (page == 0))
      if (const Card* clicked = card_group(ui, {first, end})) chosen = clicked;
    first = end;
  }
  ImGui::EndChild();
  if (chosen != nullptr) open_card(ui.bench, *chosen);
  return dialog_buttons(ui, {"Close"}).has_value() || chosen != nullptr;
}

}  // namespace

Dialog gallery_dialog(Workbench& bench) {
  return {"Gallery", 1100, [cards = built_in_cards(bench), page = std::size_t{0}](Ui& ui) mutable {
            return card_pages(ui, cards, page);
          }};
}

}  // namespace carom
