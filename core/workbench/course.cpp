#include "core/workbench/course.hpp"

namespace carom {

Score score_on(const Card& card, const Student& student) {
  return card.scene.lesson ? score_of(*card.scene.lesson, student.progress_in(start_of(card.scene)))
                           : Score();
}

Course::Course(std::vector<SceneFile> scenes) {
  for (SceneFile& scene : scenes) {
    keys_.push_back(scene.lesson ? progress_key(start_of(scene)) : "");
    cards_.push_back({"scene", std::move(scene), std::string(translatable("Set for you"))});
  }
}

Score Course::score_for(const Student& student) const {
  Score total;
  for (const Card& card : cards_) {
    const Score score = score_on(card, student);
    total = {total.points + score.points, total.out_of + score.out_of,
             total.is_finished && score.is_finished};
  }
  return total;
}

const Card& Course::next_for(const Student& student) const {
  const auto open = std::ranges::find_if(
      cards_, [&](const Card& card) { return !score_on(card, student).is_finished; });
  return open != cards_.end() ? *open : cards_.at(0);
}

std::optional<std::size_t> Course::place_of(const Workbench& bench) const {
  if (!bench.shows_lesson()) return std::nullopt;
  const auto found = std::ranges::find(keys_, progress_key(bench.homework().start()));
  return found != keys_.end() ? std::optional(found - keys_.begin()) : std::nullopt;
}

}  // namespace carom
