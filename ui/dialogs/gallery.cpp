#include "core/io/scene_files.hpp"
#include "core/sim/simulation.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr float kCardWidth = 250;  // points
constexpr float kPictureShare = 0.6F;
/// A thumbnail shows the scene this many seconds on, or a lesson halfway, or as far as a moment's
/// work gets.
constexpr double kThumbnailTime = 0.7;
constexpr std::size_t kThumbnailWork = 60'000;

constexpr int kThumbnailFrames = 48;
/// The order of a course. Any other topic follows.
constexpr auto kTopics =
    std::to_array<std::string_view>({"Motion", "Energy", "Momentum", "Rotation", "Oscillation",
                                     "Fluids", "Fields", "Heat", "Graphics"});

struct Card {
  std::string name;
  SceneFile scene;
  std::string heading;
};

unsigned make_thumbnail(const Ui& ui, const Card& card) {
  Warnings none;
  SceneFile unmeasured = card.scene;
  unmeasured.measures = {};
  unmeasured.graphs = {};
  const SharedFrame first = open_draft(unmeasured, none).now;
  Simulation simulation(*first);
  const double end =
      card.scene.lesson ? card.scene.lesson->duration.value_or(4) / 2 : kThumbnailTime;
  History history;
  Frame frame = *first;
  for (int i = 1; i <= kThumbnailFrames && simulation.work() < kThumbnailWork; ++i) {
    history.record(frame, {});
    const double time = end * i / kThumbnailFrames;
    frame = simulation.sample(simulation.advance(time, kThumbnailWork) ? time : simulation.time());
  }
  const Vec2 size(ui.px(kCardWidth), ui.px(kCardWidth * kPictureShare));
  return ui.studio.keep(ui.studio.paint(frame, {.camera = first->scene.camera,
                                                .size = size,
                                                .pixels_per_point = 0.6 * ui.scale,
                                                .background = ui.palette.stage,
                                                .history = &history,
                                                .style = ui.bench.tab_of(card.scene.lab).lab->style,
                                                .is_annotated = false}),
                        0);
}

/// Thumbnails are drawn as they come into view, one to a frame.
bool card_button(Ui& ui, const Card& card) {
  const ImVec2 size(ImGui::GetContentRegionAvail().x,
                    ImGui::GetContentRegionAvail().x * kPictureShare);
  const bool is_pressed = ImGui::InvisibleButton(card.scene.title.c_str(),
                                                 {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
  const std::string key = card.name + (ui.preferences.light_theme ? " light" : "");
  if (ui.studio.paint && !ui.thumbnails.contains(key) && ImGui::IsItemVisible() &&
      !std::exchange(ui.is_working, true))
    ui.thumbnails[key] = make_thumbnail(ui, card);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  canvas.AddRectFilled(low, high, ui.palette.field, ui.px(6));
  if (const auto found = ui.thumbnails.find(key); found != ui.thumbnails.end())
    canvas.AddImageRounded(imgui::texture(found->second), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE,
                           ui.px(6));
  if (ImGui::IsItemHovered()) canvas.AddRect(low, high, ui.palette.accent, ui.px(6), 0, ui.px(2));
  bold_text(ui, card.scene.title);

  note(ui, card.scene.description);
  ImGui::Dummy({0, ui.px(6)});
  return is_pressed;
}

/// Those that share a heading. Returns the one that was clicked.
const Card* card_group(Ui& ui, std::span<const Card> cards) {
  const Card* chosen = nullptr;
  text(cards[0].heading, ui.palette.accent);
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
  ImGui::BeginChild(page == 0 ? "Lesson cards" : "Cards",
                    {0, std::max(ImGui::GetIO().DisplaySize.y - ui.px(170), ui.px(40))});
  for (auto first = cards.begin(); first != cards.end();) {
    const auto end = std::find_if(first, cards.end(),
                                  [&](const Card& card) { return card.heading != first->heading; });
    if (first->scene.lesson.has_value() == (page == 0))
      if (const Card* clicked = card_group(ui, {first, end})) chosen = clicked;
    first = end;
  }
  ImGui::EndChild();
  if (chosen != nullptr)
    ui.bench.replace_after_asking(
        built_in_draft(chosen->name), "Load " + chosen->name,
        [&bench = ui.bench] { bench.tab().running = bench.scene().controls.empty(); });
  return dialog_buttons(ui, {"Close"}).has_value() || chosen != nullptr;
}

}  // namespace

Dialog gallery_dialog(Workbench& bench) {
  const std::string_view first = bench.tab().lab->about.name;
  std::vector<Card> cards;
  const std::vector<std::string_view> labs = lab_vocabulary().words;
  for (const std::string_view name : built_in_scene_names()) {
    Card& card = cards.emplace_back(Card{std::string(name), built_in_scene(name)});
    card.scene.lab = lab_name_for(card.scene.lab);
    card.heading = card.scene.lesson ? card.scene.lesson->topic
                                     : std::string(bench.tab_of(card.scene.lab).lab->about.label);
  }
  std::ranges::stable_sort(cards, {}, [&](const Card& card) {
    return std::tuple(std::ranges::find(kTopics, card.heading), card.scene.lab != first,
                      std::ranges::find(labs, card.scene.lab));
  });
  return {"Gallery", 1100, [cards = std::move(cards), page = std::size_t{0}](Ui& ui) mutable {
            return card_pages(ui, cards, page);
          }};
}

}  // namespace carom
