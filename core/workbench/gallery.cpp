#include "core/workbench/gallery.hpp"

#include "core/io/scene_files.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

/// A thumbnail shows the scene this many seconds on, or a lesson halfway, or as far as a moment's
/// work gets.
constexpr double kThumbnailTime = 0.7;
constexpr std::size_t kThumbnailWork = 60'000;
constexpr int kThumbnailFrames = 48;

/// The order of a course. Any other topic follows.
constexpr std::array kTopics{translatable("Motion"),      translatable("Energy"),
                             translatable("Momentum"),    translatable("Rotation"),
                             translatable("Oscillation"), translatable("Materials"),
                             translatable("Fluids"),      translatable("Fields"),
                             translatable("Heat"),        translatable("Graphics")};

}  // namespace

std::vector<Card> built_in_cards(Workbench& bench) {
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
    return std::tuple(!card.scene.lesson, std::ranges::find(kTopics, card.heading),
                      card.scene.lab != first, std::ranges::find(labs, card.scene.lab));
  });
  return cards;
}

Picture thumbnail_of(const Card& card, Viewpoint viewpoint, const Painter& paint) {
  Warnings none;
  SceneFile unmeasured = card.scene;
  const std::optional<Lesson> lesson = std::exchange(unmeasured.lesson, std::nullopt);
  unmeasured.measures = {};
  unmeasured.graphs = {};
  const SharedFrame first = open_draft(unmeasured, none).now;
  Simulation simulation(*first);
  const bool is_predicted = lesson && std::ranges::any_of(lesson->questions, &Question::predict);
  const double seconds = lesson ? lesson->duration.value_or(4) / 2 : kThumbnailTime;
  History history;
  Frame frame = *first;
  for (int i = 1; i <= kThumbnailFrames && !is_predicted && simulation.work() < kThumbnailWork;
       ++i) {
    history.record(frame, {});
    const double time = first->scene.time + seconds * i / kThumbnailFrames;
    frame = simulation.sample(simulation.advance(time, kThumbnailWork) ? time : simulation.time());
  }
  viewpoint.camera = first->scene.camera;
  viewpoint.history = &history;
  viewpoint.style = style_of(first->scene.lab);
  viewpoint.is_annotated = false;
  return paint(frame, viewpoint);
}

void open_card(Workbench& bench, const Card& card) {
  Warnings none;
  bench.replace_after_asking(open_draft(card.scene, none), "Load " + card.name, [&bench] {
    if (bench.scene().controls.empty() && !bench.scene().look.stopped) bench.start_unasked();
  });
}

}  // namespace carom
